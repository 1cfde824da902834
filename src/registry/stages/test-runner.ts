import { judgeSuite } from '../shared/reviews.ts';
import type { Stage } from '../stage.ts';

export const testRunner: Stage = {
  name: 'test_runner',
  label: 'Run tests',
  description: 'Runs the suite and the checks; calls no model',
  category: 'qa',
  needs: [],
  gives: [],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  judges: { subject: 'code', check: 'suite' },
  run: async (context) => judgeSuite(context, await context.runSuite()),
};
