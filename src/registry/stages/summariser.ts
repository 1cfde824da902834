import type { Role, Stage } from '../../engine/stage.ts';
import { writeDocument } from '../shared/documents.ts';

const role: Role = {
  summary:
    'You are the engineer presenting a finished change. Write a short account of it for the person who will merge it.',
  instructions: `They have not followed the work and have two minutes. In a few short paragraphs of Markdown, with no title, say:
- what the change does, and how to use or try it;
- the decisions and assumptions that they might have made differently;
- what is unfinished, risky or worth a close look, open findings included.
Describe only what the diff shows. Give no test counts, costs or verdict: the engine puts the measured ones beside your text.`,
};

export const summariser: Stage = {
  name: 'summariser',
  label: 'Summary',
  description: 'Writes the account of the change for the report; its figures come from the engine',
  category: 'infrastructure',
  inputs: [],
  outputs: ['summary'],
  verdicts: [],
  run: (context) =>
    writeDocument(context, 'summary', {
      role,
      reads: ['prd', 'diff', 'summaries', 'test-report', 'findings'],
      assignment: 'Write the account.',
    }),
};
