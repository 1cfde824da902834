import { pluralize } from '../../core/text.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import { moduleRules } from '../shared/documents.ts';

const role: Role = {
  summary:
    'You are the tech lead. Find where a requirement belongs in the repository, and write a short brief for those who will build and test it.',
  instructions: `Everyone waits for you, so explore in as few replies as you can. If the message already shows the code to change and a test file beside it, submit at once. Otherwise put every search and read that you may need into one reply, with line ranges for long files. Read the code that must change, and the tests that cover it. The others get the attachments and the files that you name or read, but no command's output, so copy no code into the brief. Do not write the solution, and do not run the suite.

QA and the engineers then work from your brief at the same time, and cannot see each other's work. Write it in Markdown, in about 15 lines for a small change:
- Criteria: a list, each item starting with its number (AC-1, AC-2, …). Each is one behaviour that a test can observe, with concrete inputs and results. Keep every name, format and figure of the requirement, include the edge cases that it implies, and add no feature.
- Files: each file and function to change, and the cause if it is a bug. Name any docs or changelog that the repository keeps up to date, and the test file that QA should add to.
- Interfaces: whatever a test and the code must agree on: import paths, names, signatures, errors, messages and formats. In a new repository also give the language, the module system, the test runner (node:test or pytest, unless there is reason for another) and how a user starts the program.

Submit with it:
- \`size\`: "small" if one engineer can write it in one go, up to a few hundred lines. "large" for more, or for a new product; the brief is then the design, and is reviewed.
- \`tests\`: false only if no behaviour changes, as with docs or a refactor, or if failing tests already state all that is asked.
- \`modules\`: between them, every file that the engineers will change. Each gets an engineer and a test writer of its own, all working at once. A small change is one module, unless it has parts in separate files that each take about 100 new lines or more and can be tested apart; then name a test file for each.
${moduleRules}

Nobody is waiting to answer you, so assume what a sensible user would want, and say so in the brief. Submit a \`question\` in its place only if a wrong guess would waste the whole run.`,
};

export const lead: Stage = {
  name: 'lead',
  label: 'Lead',
  description:
    'Explores once and writes a brief: criteria, files, interfaces and size. Later stages skip themselves by it',
  category: 'input',
  inputs: [],
  outputs: ['design'],
  verdicts: [],
  async run(context) {
    const { document, question, size, tests, modules } = await context.runReadOnlyAgent('brief', {
      role,
      reads: ['prd', 'design', 'notes', 'map', 'findings', 'tests', 'sources'],
      revises: 'design',
      intent: 'create',
      assignment: 'Write the brief.',
    });
    if (!document)
      return { note: 'has a question', ask: { kind: 'question', message: question ?? '' } };

    // The brief is also the run's design, so whatever reads, reviews or approves a design takes it.
    const { documents, built } = context.state;
    const id = await context.save(document);
    context.update({
      documents: { ...documents, brief: id, design: id },
      brief: { size, tests },
      modules,
      built: id === documents.design ? built : [],
    });
    const facts = [
      `a ${size} change`,
      modules.length > 1 && pluralize(modules.length, 'module'),
      !tests && 'needs no new tests',
    ];
    return { note: facts.filter(Boolean).join(', ') };
  },
};
