import type { Stage } from '../../engine/stage.ts';
import { engineeringRules } from '../shared/engineering.ts';

export const join: Stage = {
  name: 'join',
  label: 'Join',
  description:
    'Joins tests and code that were written in parallel; added by itself after such a block',
  category: 'engineering',
  inputs: [],
  outputs: ['repairs'],
  verdicts: [],
  skipIf: ({ pendingTests, pendingCode }) =>
    !pendingTests && !pendingCode && 'there is nothing to join',
  async run(context) {
    const { pendingTests, pendingCode } = context.state;
    await context.joinPendingWork({
      role: {
        summary: "You are a senior software engineer. Merge the code with QA's tests.",
        instructions: engineeringRules,
      },
      stage: 'senior_engineer',
      access: 'code',
      reads: ['design', 'sources'],
      subject: 'Merge the code with the tests',
      assignment: '',
    });
    return { note: pendingTests && pendingCode ? 'joined the tests and the code' : '' };
  },
};
