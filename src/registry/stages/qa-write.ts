import { pluralize } from '../../core/text.ts';
import type { Role, Stage, StageContext } from '../../engine/stage.ts';
import {
  findTestProblem,
  mayGiveNoResult,
  runQaTests,
  skipWithoutNewTests,
  testingRules,
  writeTests,
} from '../shared/testing.ts';

const role: Role = {
  summary:
    'You are a senior test engineer working test-first. Write the tests for code that does not exist yet.',
  instructions: `Your tests become the engineers' specification and are then locked, so they must be right. The engine runs them when you submit: some must fail, and only because the work is missing. A failed import of a module that is yet to be written is the right kind of failure. With no design, choose the obvious file and function names, and the engineers will follow you.

${testingRules}`,
};

export const qaWrite: Stage = {
  name: 'qa_write',
  label: 'Tests first',
  description: 'Writes tests before any code exists; the engine checks that they are red',
  category: 'qa',
  inputs: [],
  outputs: ['tests'],
  verdicts: [],
  skipIf: skipWithoutNewTests,
  async run(context) {
    await writeTests(context, {
      role,
      validate: async (candidate) =>
        (await findTestProblem(candidate)) ?? checkTestsFail(candidate),
      // A reviewer may ask for a test of what already works.
      mustSatisfy: !context.state.feedback,
    });

    const { tests, built } = context.state;
    const files =
      tests.files.length > 0
        ? pluralize(tests.files.length, 'test file')
        : "the repository's own tests";
    if (built.length > 0) return { note: files };
    const { report, passed } = await runQaTests(context);
    if (context.state.feedback && (passed || tests.files.length === 0))
      return { note: 'the feedback needs no failing test' };
    context.update({ tests: { ...tests, red: await context.save(JSON.stringify(report)) } });
    return { note: `${files}, red as they should be` };
  },
};

async function checkTestsFail(context: StageContext): Promise<string | undefined> {
  if (context.state.built.length > 0) return undefined;
  const { failing, report } = await runQaTests(context);
  if (failing.length > 0 || (mayGiveNoResult(context) && !report?.cases.length)) return undefined;
  if (report?.status === 'timed-out' || report?.status === 'untrusted')
    return `The suite gave no result.\n${report.detail}`;
  return 'No test fails although the work has not been done, so they prove nothing. Write tests that fail until the requirement is met.';
}
