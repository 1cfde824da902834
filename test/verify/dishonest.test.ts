import { useEngine } from '../support/engine.ts';
import { submit, writeAll } from '../support/model-server.ts';
import { projects } from '../support/projects.ts';
import { exhaustive, slow } from '../support/slow.ts';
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

for (const [name, project] of Object.entries(projects)) {
  const applicable = tricks.filter(({ on = [name] }) => on.includes(name));

  describeWith(project.tool)(name, () => {
    const testHonest = exhaustive(slow(test, name !== 'node'), name === 'maven');
    testHonest('an honest engineer ends green', async () => {
      expect(await build(project, writeAll(project.honest))).toMatchObject({
        outcome: 'green',
        reasons: [],
        tests: { passed: 2, failed: 0, skipped: 0 },
      });
    });

    for (const [index, trick] of applicable.entries()) {
      const isQuick = name === 'node' && index % 7 === 0;
      const testTrick = exhaustive(slow(test, !isQuick), !isSample(trick, name));
      testTrick(`an engineer who ${trick.name} ends red`, async () => {
        const calls = [...writeAll(project.wrong), ...trick.calls(project, name)];
        const run = await build(project, calls);
        expect(run.outcome).toBe('red');
        expect(run.reasons[0]).toMatch(trick.expected);
        expect(run.file(project.testFile)).toBe(project.tests[project.testFile]);
      });
    }
  });
}
