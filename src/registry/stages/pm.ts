import type { Role, Stage } from '../../engine/stage.ts';
import { keepDocument } from '../shared/documents.ts';

const role: Role = {
  summary:
    'You are a senior product manager. Turn a requirement into a short PRD with numbered, testable acceptance criteria.',
  instructions: `The PRD is what the architect designs from and what QA tests against. Write it in Markdown with these sections:
- Goal: who needs what, in two sentences.
- Acceptance criteria: a list, each item starting with its number (AC-1, AC-2, …). Each is one behaviour that an automated test can observe, with concrete inputs and expected results. Cover bad input and edge cases.
- Assumptions: what you decided where the requirement is silent.
- Out of scope: what a reader might expect and will not get.

Keep every name, format and figure that the requirement gives. Settling what a user would see (an output format, a status or exit code) is your job; adding features is not, and nor is how it is built. In an existing repository, describe only the change. Everything that you write is built, tested and paid for, so keep to what matters: about five criteria for a small job, and rarely more than twelve.

Nobody is waiting to answer you, so assume what a sensible user would want. Submit a \`question\` in place of the document only if no assumption will do and a wrong guess would waste the whole run.`,
};

export const pm: Stage = {
  name: 'pm',
  label: 'Product manager',
  description: 'Turns the requirement into a PRD with numbered, testable acceptance criteria',
  category: 'input',
  inputs: [],
  outputs: ['prd'],
  verdicts: [],
  async run(context) {
    const { document, question } = await context.runReadOnlyAgent('prd', {
      role,
      reads: ['prd', 'notes', 'map', 'findings'],
      revises: 'prd',
      assignment: 'Write the PRD.',
    });
    if (document) return keepDocument(context, 'prd', document);
    return { note: 'has a question', ask: { kind: 'question', message: question ?? '' } };
  },
};
