import type { Role, Stage } from '../../engine/stage.ts';
import { writeDocument } from '../shared/documents.ts';
import { skipWithoutNewTests } from '../shared/testing.ts';

const role: Role = {
  summary: 'You are a QA lead. Write a short test plan that covers every acceptance criterion.',
  instructions: `Those who write the tests will follow your plan case by case. Write it in Markdown, grouped by module where there is a design, with one to three lines for each criterion: its number, the inputs or action, and the exact results expected.
- Cover every criterion, with its boundaries and error paths. Choose the few cases that would catch a plausible mistake, including inputs that a hard-coded answer would miss.
- Take expected results from the requirement, the PRD and the design's interfaces, never from existing code. Test only through public interfaces, and add no case that serves no criterion.
- Plan only what can run unattended, in seconds, with no network. If a criterion cannot be tested so, say that.
Write no test code, and do not repeat the PRD.`,
};

export const qaPlanner: Stage = {
  name: 'qa_planner',
  label: 'QA planner',
  description: 'Writes a test plan that covers every acceptance criterion',
  category: 'qa',
  inputs: [],
  outputs: ['test-plan'],
  verdicts: [],
  skipIf: skipWithoutNewTests,
  run: (context) =>
    writeDocument(context, 'test-plan', {
      role,
      reads: ['prd', 'design', 'test-plan', 'notes', 'map', 'findings'],
      assignment: 'Write the test plan.',
    }),
};
