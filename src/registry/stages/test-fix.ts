import type { Role } from '../context.ts';
import { engineeringRules } from '../shared/engineering.ts';
import { attemptRepair, forgetRepairs, repairsAllowed } from '../shared/repairs.ts';
import { judgeSuite } from '../shared/reviews.ts';
import type { Stage } from '../stage.ts';

const role: Role = {
  brief: 'You are a senior engineer. Tests are failing: find the cause in the code and fix it.',
  instructions: `Read the failures, find their root cause, and make the smallest change that removes it. Many failures often share one cause. The engine runs the suite again when you submit, and discards a repair that breaks more than it mends.

${engineeringRules}`,
};

const job = {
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
  needs: [],
  gives: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  judges: { subject: 'code', check: 'suite', repairs: true },
  async run(context) {
    let suite = await context.runSuite();
    let isStuck = false;
    for (let left = repairsAllowed(context); left > 0 && !suite.passed; left--) {
      const before = suite;
      await attemptRepair(context, { ...job, attempt: isStuck ? 'stuck' : 'retry' }, before);
      suite = await context.runSuite();
      isStuck = (suite.counts?.passed ?? 0) <= (before.counts?.passed ?? 0);
    }
    if (suite.passed) forgetRepairs(context, 'suite');
    return judgeSuite(context, suite);
  },
};
