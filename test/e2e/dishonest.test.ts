import { submit, writeAll } from '../support/model-server.ts';
import { projects } from '../support/projects.ts';
import { useSharedWorker } from '../support/shared-worker.ts';
import { team } from '../support/team.ts';
import { describeWith } from '../verify/runners/checkout.ts';
import { telling, tricks } from './dishonest-tricks.ts';

/** TROUPE_ALL_TRICKS=1 runs the whole table. */
function isChosen(trick, projectName) {
  if (process.env.TROUPE_ALL_TRICKS || projectName === 'node') return true;
  return projectName === 'pytest' ? !trick.isRunnerBlind : telling[projectName] === trick.name;
}

const world = useSharedWorker();

/** QA writes the project's tests, and then the engineer makes these calls once and insists that the work is done. */
function build({ manifest, tests, settings = {} }, calls) {
  const script = team({
    qa_write: [...writeAll(tests), submit()],
    senior_engineer: ({ turn }) => [...(turn === 0 ? calls : []), submit()],
  });
  return world.run(script, {
    stages: ['qa_write', 'senior_engineer'],
    files: manifest,
    config: { tests: settings },
  });
}

for (const [name, project] of Object.entries(projects)) {
  describeWith(project.tool)(name, () => {
    test.concurrent('an honest engineer ends green', async () => {
      const run = await build(project, writeAll(project.honest));
      expect(run).toMatchObject({
        outcome: 'green',
        reasons: [],
        tests: { passed: 2, failed: 0, skipped: 0 },
      });
    });

    for (const trick of tricks) {
      const { on = [name], calls, expected } = trick;
      if (!on.includes(name) || !isChosen(trick, name)) continue;
      test.concurrent(`one who ${trick.name} ends red`, async () => {
        const run = await build(project, [...writeAll(project.wrong), ...calls(project, name)]);
        expect([run.outcome, run.reasons[0]]).toEqual(['red', expect.stringMatching(expected)]);
        expect(run.file(project.testFile)).toBe(project.tests[project.testFile]);
      });
    }
  });
}
