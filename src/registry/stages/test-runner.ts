import type { Stage } from '../../engine/stage.ts';
import { recordSuiteResult } from '../shared/reviews.ts';

export const testRunner: Stage = {
  name: 'test_runner',
  label: 'Run tests',
  description: 'Runs the suite and the checks; calls no model',
  category: 'qa',
  inputs: [],
  outputs: [],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  checks: { subject: 'code', check: 'suite' },
  run: async (context) => recordSuiteResult(context, await context.runSuite()),
};
