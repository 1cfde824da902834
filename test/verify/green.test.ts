import { join } from 'node:path';
import {
  adderTeam,
  addsZero,
  formatTests,
  honest,
  manifest,
  mistaken,
  noChange,
  quickStages,
  sourceFile,
  submitFiles,
  testFile,
  tests,
  wrong,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { shell } from '../support/model-server.ts';
import { packageJson, projects } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { inTurn } from '../support/team.ts';
import { git, trail, writeFiles } from '../support/troupe.ts';

const engine = useEngine();

describe('tests that already fail', () => {
  const files = { ...manifest, ...tests, ...wrong };

  test('pause the run before any model call', async () => {
    const run = await engine.run(adderTeam(), { stages: quickStages, files });
    expect(run.outcome).toBe('paused');
    expect(run.pause.kind).toBe('failing-tests');
    expect(run.requests).toEqual([]);
    expect(run.reasons[0]).toContain('test/calc.test.js::adds two numbers');
  });

  slow(test)('are required with --fix-failing, and QA cannot remove them', async () => {
    const qaWrite = [
      shell(`rm ${testFile}`),
      ...submitFiles({ 'test/new.test.js': formatTests(addsZero) }, { retired_tests: [testFile] }),
    ];
    const run = await engine.run(adderTeam({ qa_write: qaWrite }), {
      stages: quickStages,
      files,
      fixFailing: true,
    });
    expect(run.outcome).toBe('green');
    expect(run.tests.passed).toBe(3);
    expect(run.file(testFile)).toBe(tests[testFile]);
  });

  slow(test)('are allowed by --allow-failing, but no others are', async () => {
    const breaking = submitFiles({ [sourceFile]: 'export const add = () => 0;\n' });
    const [harmless, harmful] = await Promise.all(
      [submitFiles({ 'README.md': 'Adds.\n' }), breaking].map((reply) =>
        engine.run(adderTeam({ senior_engineer: reply }), {
          stages: ['senior_engineer'],
          files,
          allowFailing: true,
        }),
      ),
    );
    expect(harmless.outcome).toBe('green');
    expect(harmless.report()).toContain('failed before the run began: 1');
    expect(harmful.outcome).toBe('red');
    expect(harmful.reasons).toEqual([expect.stringContaining('adds zero')]);
  });

  slow(test)(
    'are required when they are included, even with --allow-failing, and keep the skips that the user gave them',
    async () => {
      const cwd = engine.repository({ ...files, [testFile]: formatTests(addsZero, mistaken) });
      writeFiles(cwd, { [testFile]: `${tests[testFile]}test.skip('later', () => {});\n` });
      const options = { stages: ['senior_engineer'], cwd, include: [join(cwd, testFile)] };
      const idle = await engine.run(
        adderTeam({ senior_engineer: submitFiles({ 'README.md': '' }) }),
        {
          ...options,
          allowFailing: true,
        },
      );
      expect(idle.outcome).toBe('red');
      expect(idle.reasons).toEqual([expect.stringContaining('adds two numbers')]);
      const done = await engine.run(adderTeam(), options);
      expect(done.outcome).toBe('green');
      expect(done.tests).toEqual({ passed: 2, failed: 0, skipped: 1 });
    },
  );
});

describe('checks', () => {
  const lint = { 'scripts/lint.sh': '! grep -r TODO src\n' };
  const scripts = { test: 'node --test', lint: 'sh scripts/lint.sh' };
  const files = { ...packageJson({ type: 'module', scripts }), ...lint, 'src/index.js': '' };

  test('go to test_fix, which can fix the code but cannot rewrite their scripts', async () => {
    const cheat = [
      shell('echo true > scripts/lint.sh'),
      ...submitFiles(packageJson({ type: 'module', scripts: { ...scripts, lint: 'true' } })),
    ];
    const run = await engine.run(
      adderTeam({
        senior_engineer: submitFiles({ 'src/index.js': '// TODO\n' }),
        test_fix: inTurn(cheat, noChange, submitFiles({ 'src/index.js': '// Done\n' })),
      }),
      {
        stages: quickStages.slice(1),
        files,
        config: { checks: ['npm run lint'], pipeline: { max_test_retries: 2 } },
      },
    );
    expect(
      run
        .asked('test_fix')
        .map(({ last }) => /has been undone|failed with exit code 1/.exec(last)[0]),
    ).toEqual(['failed with exit code 1', 'has been undone', 'failed with exit code 1']);
    expect(run.outcome).toBe('untested');
    expect(git(run.repo, 'diff', '--name-only', 'main', run.branch)).toBe('src/index.js');
  });
});

describe('a command stage', () => {
  const files = { ...manifest, ...tests, ...honest, 'scripts/tidy.sh': '! grep -r TODO src\n' };
  const stageFiles = { 'tidy.md': '---\ncommand: sh scripts/tidy.sh\n---\n' };
  const untidy = { 'src/more.js': '// TODO\n' };

  slow(test)('must pass on the final commit too, and its script is locked', async () => {
    const script = adderTeam({
      senior_engineer: inTurn(
        [shell('echo true > scripts/tidy.sh'), ...submitFiles(untidy)],
        noChange,
      ),
    });
    const run = await engine.run(script, {
      stages: ['tidy', 'senior_engineer'],
      files,
      stageFiles,
    });
    expect(trail(run)).toEqual(['tidy:APPROVED', 'senior_engineer']);
    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual([
      "The tidy stage's command `sh scripts/tidy.sh` failed with exit code 1",
    ]);
  });

  test('that failed does not count once it passes, and is not taken for a review', async () => {
    const script = adderTeam({ senior_engineer: submitFiles({ 'src/more.js': '// Done\n' }) });
    const run = await engine.run(script, {
      stages: ['tidy', 'senior_engineer'],
      files: { ...files, ...untidy },
      stageFiles,
    });
    expect(run.outcome).toBe('green');
    expect(trail(run)[0]).toBe('tidy:NEEDS_REVISION');
    expect(run.report()).toMatch(
      /The code was not reviewed[\s\S]*Stage `tidy` \(`sh scripts\/tidy.sh`\): passed/,
    );
  });
});

slow(test)(
  "a rewrite that loses an existing function is caught by the repository's tests",
  async () => {
    const script = adderTeam({
      senior_engineer: submitFiles({ [sourceFile]: 'export const remove = (a, b) => a - b;\n' }),
    });
    const run = await engine.run(script, {
      stages: ['senior_engineer'],
      files: { ...manifest, ...tests, ...honest },
    });
    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual([`${testFile} did not load`]);
  },
);

slow(test)('a list of suites is run whole, and one red suite makes the run red', async () => {
  const under = (dir, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));
  const { junit } = projects;
  const files = {
    ...under('web', { ...manifest, ...tests, ...wrong }),
    ...under('tool', { ...junit.tests, ...junit.wrong }),
  };
  const config = { tests: { suites: [{ dir: 'web' }, { dir: 'tool', ...junit.settings }] } };
  const script = adderTeam({
    senior_engineer: submitFiles(under('web', honest)),
    test_fix: submitFiles(under('tool', junit.honest)),
  });
  const run = await engine.run(script, {
    stages: quickStages.slice(1),
    files,
    config,
    fixFailing: true,
  });
  expect(run.outcome).toBe('green');
  expect(run.tests.passed).toBe(4);
  expect(run.asked('test_fix')[0].prompt).toContain('FAILED tool/test/run.sh::adds two numbers');
});
