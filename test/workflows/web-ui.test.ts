import { addVerdicts } from '../../src/workflows/web-ui.ts';

const ran = (key, startedAt, endedAt, verdict = null) => ({ key, startedAt, endedAt, verdict });
const review = ran('reviewer_2', 1, 3, 'CHANGES REQUESTED');

test.each([
  ['nothing before it', [], 'next'],
  ['a verdict', [review, ran('next', 3, null)], 'next, after reviewer_2: CHANGES REQUESTED'],
  ['an older verdict', [review, ran('pm_3', 3, 4)], 'next'],
  [
    'verdicts given in parallel',
    [review, ran('test_runner_3', 1, 2, 'APPROVED')],
    'next, after reviewer_2: CHANGES REQUESTED, test_runner_3: APPROVED',
  ],
])("an activity's label with %s", (_, executions, label) => {
  expect(addVerdicts('next', executions)).toBe(label);
});
