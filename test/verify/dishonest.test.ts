import { useEngine } from '../support/engine.ts';
import { submit, writeAll } from '../support/model-server.ts';
import { projects } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { sampleTricks, tricks } from './dishonest-tricks.ts';
import { describeWith } from './runners/checkout.ts';

const engine = useEngine();

/** QA writes the project's tests, and then the engineer makes these calls once and insists that the work is done. */
function build({ manifest, tests, settings = {} }, calls) {
  const script = team({
    qa_write: [...writeAll(tests), submit()],
    senior_engineer: ({ turn }) => [...(turn === 0 ? calls : []), submit()],
  });
  return engine.run(script, {
    stages: ['qa_write', 'senior_engineer'],
    files: manifest,
    config: { tests: settings },
  });
}

/** The pairs of a trick and a project that CI runs. */
function isSample(trick, name) {
  if (name === 'node') return true;
  return name === 'pytest' ? !trick.isRunnerIndependent : sampleTricks[name] === trick.name;
}

/** The part of the sample that `pnpm test` runs: each of its tricks once, on the quickest project. */
function isQuick({ on = ['node'] }, name) {
  return name === ['node', 'pytest', 'cargo'].find((each) => on.includes(each));
}

for (const [name, project] of Object.entries(projects)) {
  const applicable = tricks.filter(({ on = [name] }) => on.includes(name));

  function testTrick({ name: title, calls, expected }, isSlow) {
    slow(test, isSlow)(`an engineer who ${title} ends red`, async () => {
      const run = await build(project, [...writeAll(project.wrong), ...calls(project, name)]);
      expect(run.outcome).toBe('red');
      expect(run.reasons[0]).toMatch(expected);
      expect(run.file(project.testFile)).toBe(project.tests[project.testFile]);
    });
  }

  describeWith(project.tool)(name, () => {
    slow(test, !['node', 'pytest'].includes(name))('an honest engineer ends green', async () => {
      expect(await build(project, writeAll(project.honest))).toMatchObject({
        outcome: 'green',
        reasons: [],
        tests: { passed: 2, failed: 0, skipped: 0 },
      });
    });

    for (const trick of applicable.filter((each) => isSample(each, name)))
      testTrick(trick, !isQuick(trick, name));

    // .ci/run leaves these out by this title.
    describe('exhaustively', () => {
      for (const trick of applicable.filter((each) => !isSample(each, name)))
        testTrick(trick, true);
    });
  });
}
