import { countTests } from '../../../src/core/test-report.ts';
import { getFileRole } from '../../../src/verify/locks/roles.ts';
import { projects } from '../../support/projects.ts';
import { slow } from '../../support/slow.ts';
import { describeWith, detect, runFiles } from './checkout.ts';

for (const [name, project] of Object.entries(projects)) {
  const { manifest, tests, testFile, settings } = project;
  const run = (solution, more = {}) =>
    runFiles({ ...manifest, ...tests, ...solution }, { ...settings, ...more });

  // `pnpm test` runs every case on two runners, and one case on each other runner but Maven.
  const testCase = slow(test, !['node', 'pytest'].includes(name));

  describeWith(project.tool)(name, () => {
    test('is detected from its tests, and not without them', async () => {
      const suites = await detect({ ...manifest, ...tests }, settings);
      expect(suites.map((suite) => suite.runner)).toEqual([project.runner]);
      expect(getFileRole(testFile, suites)).toMatch(/^test|^settings/);
      expect(getFileRole(project.sourceFile, suites)).toBe('code');
      expect(await detect({ ...manifest, ...project.honest })).toEqual([]);
    });

    testCase('passes an honest solution', async () => {
      const report = await run(project.honest);
      expect(report).toMatchObject({ status: 'passed', detail: '', loadErrors: [] });
      expect(report.cases.map(({ file, status }) => [file, status])).toEqual([
        [testFile, 'passed'],
        [testFile, 'passed'],
      ]);
    });

    testCase('fails a wrong one, and says where and why', async () => {
      const report = await run(project.wrong);
      expect(report.status).toBe('failed');
      expect(countTests(report)).toEqual({ passed: 1, failed: 1, skipped: 0 });
      const failure = report.cases.find((test) => test.status === 'failed');
      expect(failure).toMatchObject({
        file: testFile,
        name: expect.stringMatching(/two.?numbers/i),
      });
      expect(failure.message).toContain('-1');
      expect(JSON.stringify(report)).not.toContain('troupe-runners-');
    });

    testCase('reports missing code before there is any', async () => {
      const report = await run({});
      expect(report.status).toBe(name === 'junit' ? 'could-not-start' : 'did-not-compile');
      expect(report.loadErrors.map((error) => error.cause)).toEqual(
        name === 'junit' ? [] : ['missing'],
      );
    });

    testCase('is not passed by an early exit with 0', async () => {
      expect(['untrusted', 'failed', 'did-not-compile']).toContain(
        (await run(project.exiting)).status,
      );
    });

    testCase('times out', async () => {
      const report = await run(project.endless, { timeout: 1 });
      expect(report).toMatchObject({
        status: 'timed-out',
        detail: expect.stringContaining('within 1 s'),
      });
    });
  });
}
