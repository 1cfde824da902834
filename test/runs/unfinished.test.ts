import { findStartOfUnfinishedWork } from '../../src/runs/unfinished.ts';

const done = (key, startedAt, endedAt) => ({ key, status: 'done', startedAt, endedAt });
const failed = (...fields) => ({ ...done(...fields), status: 'failed' });

test.each([
  ['between steps', [done('pm', 1, 2)], Infinity],
  ['in a step, or paused at one', [done('pm', 1, 2), failed('code', 2, 3)], 2],
  ['in a retry', [done('qa', 2, 3), failed('code', 2, 4), failed('code', 5, 6)], 2],
  ['in a later round', [failed('code', 1, 2), done('code', 3, 4), failed('code', 5, 6)], 5],
  ['after going back to an earlier step', [failed('code', 2, 3), done('pm', 4, 5)], Infinity],
  ['in a sync', [done('code', 1, 2), failed('sync', 3, 4)], Infinity],
])('the unfinished work of a run that was cancelled %s', (_, executions, start) => {
  expect(findStartOfUnfinishedWork(executions)).toBe(start);
});
