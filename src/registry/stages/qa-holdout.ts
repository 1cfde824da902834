import type { RunState } from '../../core/state.ts';
import type { Role, Stage, StageContext } from '../../engine/stage.ts';
import type { SuiteResult } from '../../verify/results.ts';
import { attemptRepair, forgetRepairs, suiteRepair } from '../shared/repairs.ts';
import { recordFindings, recordSuiteResult } from '../shared/reviews.ts';
import {
  findTestProblem,
  runQaTests,
  runTestsAfterChange,
  testingRules,
} from '../shared/testing.ts';

const role: Role = {
  summary:
    'You are a senior test engineer. The author of the code has seen the tests, so write more that they have not.',
  instructions: `Code can be bent to pass the tests that its author saw. Test the same criteria again with other inputs, chosen so that code which only recognises the old ones fails. Do not read the code under test, add no new demand, and leave the existing tests as they are. One or two tests for each criterion are enough.

${testingRules}`,
};

const maxRounds = 2;

export const qaHoldout: Stage = {
  name: 'qa_holdout',
  label: 'Unseen tests',
  description:
    "Skipped unless the code's author has seen the tests; else tests the same criteria with other inputs, at most twice",
  category: 'qa',
  inputs: [],
  outputs: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  checks: { subject: 'code', check: 'suite', repairs: true },
  skipIf: (state) => !hasSeenAllTests(state) && 'the code was not fitted to the tests',
  async run(context) {
    let suite = await runTestsAfterChange(context);
    while (
      suite.passed &&
      hasSeenAllTests(context.state) &&
      (context.state.holdouts ?? 0) < maxRounds
    ) {
      suite = await addUnseenTests(context, suite);
      for (let left = context.step.maxTestRetries; left > 0 && !suite.passed; left--)
        suite = await attemptRepair(context, { ...suiteRepair, stage: 'test_fix' }, suite);
      if (suite.passed) forgetRepairs(context, 'suite');
    }

    const text =
      'The code passes only tests that its author has seen, so it may be fitted to their inputs';
    const isFitted = suite.passed && hasSeenAllTests(context.state);
    recordFindings(context, 'qa_holdout', 'code', isFitted ? [{ severity: 'blocking', text }] : []);
    const output = recordSuiteResult(context, suite);
    return isFitted ? { verdict: 'NEEDS_REVISION', note: text } : output;
  },
};

/** True after a repair that saw failing tests, or where the user's own tests were all that was asked for. */
function hasSeenAllTests({ sawTests, tests }: RunState): boolean {
  return sawTests ?? (tests.author === null && (tests.files.length > 0 || tests.failing === 'fix'));
}

async function addUnseenTests(context: StageContext, before: SuiteResult): Promise<SuiteResult> {
  const known = new Set(before.report?.cases.map(({ id }) => id));
  const { commit } = context.state;
  /** A runner that names no tests shows only that files were changed. */
  async function hasNewTests(candidate: StageContext): Promise<boolean> {
    const { report, passed } = await runQaTests(candidate);
    const isNew =
      known.size === 0 || !passed || report?.cases.some(({ id }) => !known.has(id)) === true;
    return isNew && candidate.state.commit !== commit;
  }

  await context.runWritingAgent({
    role,
    access: 'tests',
    intent: 'create',
    reads: ['prd', 'design', 'tests'],
    subject: 'Test the same behaviour with other inputs',
    assignment: 'Write the further tests.',
    validate: async (candidate) =>
      (await findTestProblem(candidate)) ??
      ((await hasNewTests(candidate))
        ? undefined
        : 'No new test ran. Add tests with names of their own.'),
  });
  context.update({
    holdouts: (context.state.holdouts ?? 0) + 1,
    sawTests: !(await hasNewTests(context)),
  });
  return runTestsAfterChange(context);
}
