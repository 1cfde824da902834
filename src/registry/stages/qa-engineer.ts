import { formatScore } from '../../core/text.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import {
  findTestProblem,
  runQaTests,
  skipWithoutNewTests,
  testingRules,
  writeTests,
} from '../shared/testing.ts';

const role: Role = {
  summary:
    'You are a senior test engineer. Write tests that hold existing code to its requirement.',
  instructions: `Read the code to learn how to call it, and the requirement to learn what it should do. Where they differ the test follows the requirement and fails: that is a bug found, and an engineer will fix it. Add what the existing tests leave uncovered, and never weaken one. The engine runs the suite when you submit.

${testingRules}`,
};

export const qaEngineer: Stage = {
  name: 'qa_engineer',
  label: 'QA engineer',
  description: 'Writes tests for code that exists, from the PRD, and runs them',
  category: 'qa',
  inputs: [],
  outputs: ['tests'],
  verdicts: [],
  skipIf: skipWithoutNewTests,
  async run(context) {
    await writeTests(context, { role, validate: findTestProblem });
    const { counts } = await runQaTests(context);
    return { note: counts ? `${formatScore(counts)} tests pass` : 'supplied no tests' };
  },
};
