import { isBlocking } from '../../core/state.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import { engineeringRules } from '../shared/engineering.ts';
import { attemptRepair, forgetRepairs, getMaxRepairs } from '../shared/repairs.ts';
import { recordSuiteResult } from '../shared/reviews.ts';
import { isSuiteRunLater } from '../shared/testing.ts';

const role: Role = {
  summary: 'You are a senior engineer. Tests are failing: find the cause in the code and fix it.',
  instructions: `Read the failures, find their root cause, and make the smallest change that removes it. Many failures often share one cause. The engine runs the suite again when you submit, and discards a repair that breaks more than it fixes.

${engineeringRules}`,
};

const task = {
  check: 'suite',
  role,
  subject: 'Fix failing tests',
  goal: 'Make the suite pass.',
} as const;

export const testFix: Stage = {
  name: 'test_fix',
  label: 'Test and fix',
  description: 'Runs the suite and repairs the code until it is green',
  category: 'qa',
  inputs: [],
  outputs: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  checks: { subject: 'code', check: 'suite', repairs: true },
  async run(context) {
    const { reviews, commit } = context.state;
    const hasFailedWhole = reviews.suite?.judged === commit && isBlocking(reviews.suite);
    let suite = await (isSuiteRunLater(context) && !hasFailedWhole
      ? context.runAffectedTests()
      : context.runSuite());

    for (let left = getMaxRepairs(context, 'suite'); left > 0 && !suite.passed; left--)
      suite = await attemptRepair(context, task, suite);
    if (suite.passed) forgetRepairs(context, 'suite');
    return recordSuiteResult(context, suite);
  },
};
