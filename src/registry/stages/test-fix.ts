import { isBlocking } from '../../core/state.ts';
import type { Stage } from '../../engine/stage.ts';
import { attemptRepair, forgetRepairs, getMaxRepairs, suiteRepair } from '../shared/repairs.ts';
import { recordSuiteResult } from '../shared/reviews.ts';
import { isSuiteRunLater } from '../shared/testing.ts';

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
    let [suite] = await (isSuiteRunLater(context) && !hasFailedWhole
      ? Promise.all([context.runAffectedTests(), context.runOldTests()])
      : Promise.all([context.runSuite()]));

    for (let left = getMaxRepairs(context, 'suite'); left > 0 && !suite.passed; left--)
      suite = await attemptRepair(context, suiteRepair, suite);
    if (suite.passed) forgetRepairs(context, 'suite');
    return recordSuiteResult(context, suite);
  },
};
