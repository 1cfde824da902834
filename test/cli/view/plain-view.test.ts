import { openRunView } from '../../../src/cli/view/run-view.ts';
import { counts, execution, plan, recorder, statusOf, usageOf } from './support.ts';

function linesOf(act) {
  const stream = recorder();
  const view = openRunView({ stream, plan });
  act(view);
  view.close();
  return stream.text
    .trimEnd()
    .split('\n')
    .filter((line) => line !== 'Run todo-3f2a: A todo list');
}

test('each start and end is printed once, whatever is repeated, stale or run together', () => {
  const pm = execution('pm_1', 'done', { note: '7 criteria', usage: usageOf(2) });
  const review = execution('reviewer_3', 'done', {
    iteration: 2,
    verdict: 'CHANGES REQUESTED',
    note: '1 finding',
  });
  const lines = linesOf((view) => {
    view.status(statusOf(1, [execution('pm_1', 'running')]));
    view.status(statusOf(1, [execution('pm_1', 'running')]));
    view.status(
      statusOf(5, [pm, review, execution('summariser_4', 'skipped', { note: 'turned off' })]),
    );
    view.status(statusOf(3, [pm, execution('reviewer_3', 'running')]));
  });
  expect(lines).toEqual([
    '[pm] started',
    '[pm] done in 12s (2 calls, 3.0k tokens, $0.20): 7 criteria',
    '[reviewer] round 2 of 3 started',
    '[reviewer] round 2 of 3 done in 12s: CHANGES REQUESTED, 1 finding',
    '[summariser] skipped: turned off',
  ]);
});

test('stages that ended before a resume are not said to start', () => {
  const stages = [
    execution('pm_1', 'done', { startedAt: 0, endedAt: 1 }),
    execution('junior_engineer_2', 'running'),
  ];
  expect(linesOf((view) => view.status(statusOf(9, stages)))).toEqual([
    '[pm] done earlier',
    '[junior_engineer] started',
  ]);
});

test('a long run that drops its oldest stages repeats and loses none', () => {
  const round = (iteration) => execution('reviewer_3', 'skipped', { iteration });
  const lines = linesOf((view) => {
    view.status(statusOf(1, [round(1), round(2)]));
    view.status(statusOf(2, [round(2), round(3)]));
  });
  expect(lines).toEqual([1, 2, 3].map((number) => `[reviewer] round ${number} of 3 skipped`));
});

test('events that arrive before the status follow the start of their stage', () => {
  const lines = linesOf((view) => {
    view.status(statusOf(1, []));
    view.progress({ key: 'test_fix_5', kind: 'tests', counts: counts(14, 7) });
    view.status(statusOf(2, [execution('test_fix_5', 'running')]));
    view.progress({ key: 'test_fix_5', kind: 'notice', text: 'Rate limited;\n\x1b[2Jwaiting 2 s' });
    view.progress({
      key: 'test_fix_5',
      kind: 'task',
      task: 'main',
      state: 'working',
      doing: 'writing a.js',
    });
    for (const task of ['main', 'store'])
      view.progress({ key: 'test_fix_5', kind: 'task', task, state: 'finished', doing: '' });
    view.progress({ key: 'finish', kind: 'tests', counts: counts(21, 0) });
    view.status(statusOf(3, [execution('test_fix_5', 'done')], { tests: counts(21, 0) }));
  });
  expect(lines).toEqual([
    '[test_fix] started',
    '[test_fix] tests: 14/21 passed',
    '[test_fix] Rate limited; waiting 2 s',
    '[test_fix] store finished',
    '[test_fix] done in 12s',
    '[finish] tests: 21/21 passed',
  ]);
});

test('a run on another machine, which sends no events, still shows each new test count', () => {
  const lines = linesOf((view) =>
    [14, 14, 21].forEach((passed, revision) =>
      view.status(statusOf(revision, [], { tests: counts(passed, 21 - passed) })),
    ),
  );
  expect(lines).toEqual(['Tests: 14/21 passed', 'Tests: 21/21 passed']);
});
