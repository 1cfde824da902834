import { isDesignTheBrief } from '../../core/state.ts';
import type { Stage } from '../../engine/stage.ts';
import { recordFindings } from '../shared/reviews.ts';

export const approval: Stage = {
  name: 'approval',
  label: 'Approval',
  description: 'Waits for a person; a rejection goes to the last author, and then it asks again',
  category: 'review',
  inputs: [],
  outputs: [],
  verdicts: ['APPROVED'],
  async run(context) {
    const { reply, state } = context;
    const subject = state.lastAuthor?.artifact ?? 'requirement';
    const name = subject === 'design' && isDesignTheBrief(state) ? 'brief' : subject;
    if (!reply) {
      const document = subject in state.documents ? name : 'diff';
      return {
        note: 'waits for a person',
        ask: { kind: 'approval', message: `Do you approve the ${name}?`, document },
      };
    }
    if (reply.kind === 'approve') {
      recordFindings(context, 'approval', subject, []);
      return { verdict: 'APPROVED', note: `a person approved the ${name}` };
    }
    recordFindings(context, 'approval', subject, [{ severity: 'blocking', text: reply.text }]);
    return { verdict: 'NEEDS_REVISION', note: reply.text, sendBackTo: state.lastAuthor?.stage };
  },
  stopIf: (state) => !state.lastAuthor && Boolean(state.reviews.approval?.findings.length),
  stopMessage: 'The run was rejected before anything had been written.',
};
