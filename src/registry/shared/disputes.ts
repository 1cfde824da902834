import type { DisputeDecision, RunState } from '../../core/state.ts';
import { getFirstLine } from '../../core/text.ts';
import type { ChangeTask, Role, StageContext, WorkResult } from '../../engine/stage.ts';
import { findSmokeCheckProblem, findTestProblem } from './testing.ts';

type Dispute = NonNullable<WorkResult['dispute']>;

const disputeReviewer: Role = {
  summary:
    'You are the QA lead. An engineer disputes a test; correct the test only if it is wrong.',
  instructions: `Review the test against the requirement and any PRD or brief, never against what the code happens to do.
- If the test demands something that they rule out or never asked for, or is itself faulty or fails a check, correct it with the smallest edit, and keep it as strict as the requirement allows.
- If the test is right, change nothing. A test is not wrong because it is hard to pass.
Your summary goes to the engineer: give your decision and what decides it, quoting the requirement where that does.`,
};

const maxDecisionsKept = 20;

/** Has QA review each disputed test, once. */
export async function settleDisputes(context: StageContext, works: WorkResult[]): Promise<void> {
  // QA is changing the tests at this moment. A fixer can dispute one that is still wrong after the join.
  if (context.step.apart) return;
  for (const { dispute } of works) {
    // Models fill in every field of a schema, needed or not.
    if (!dispute || /^(none|n\/a|null|)$/i.test(dispute.test)) continue;
    if (
      context.state.rulings.some(
        ({ test, reason }) => test === dispute.test && reason === dispute.reason,
      )
    )
      continue;

    const decision = await reviewDispute(context, dispute);
    context.update({ rulings: [...context.state.rulings, decision].slice(-maxDecisionsKept) });
    context.notify(
      `QA ${decision.upheld ? 'accepted' : 'rejected'} the dispute of ${dispute.test}`,
    );
  }
}

/** The dispute is accepted only if QA edits the test. An edit that makes the check useless is thrown away. */
async function reviewDispute(context: StageContext, dispute: Dispute): Promise<DisputeDecision> {
  const { commit, tests, smoke } = context.state;
  const review = isAboutSmokeCheck(context, dispute)
    ? createSmokeReview(context.state)
    : await createTestReview(context);
  const hasChanged = ({ state }: StageContext): boolean =>
    state.commit !== commit || describeSmoke(state.smoke) !== describeSmoke(smoke);
  const validate = async (candidate: StageContext): Promise<string | undefined> =>
    hasChanged(candidate) ? review.validate(candidate) : undefined;

  const { summary } = await context.runWritingAgent({
    ...review,
    role: disputeReviewer,
    disputed: dispute.test,
    reads: ['prd', 'design', 'map', 'tests', 'test-report'],
    subject: 'Correct a disputed test',
    assignment: `Decide this dispute.\nTest: ${dispute.test}\nThe engineer's reason: ${dispute.reason}\n${review.assignment}`,
    validate,
  });
  const problem = await validate(context);
  if (hasChanged(context) && !problem) return { ...dispute, upheld: true, explanation: summary };
  context.update({ commit, tests, smoke });
  return {
    ...dispute,
    upheld: false,
    explanation: problem
      ? `QA's correction was thrown away. ${getFirstLine(problem, 500)}`
      : summary,
  };
}

type DisputeReview = Required<Pick<ChangeTask, 'stage' | 'access' | 'assignment' | 'validate'>>;

function isAboutSmokeCheck(
  { state: { smoke, tests }, step }: StageContext,
  { test }: Dispute,
): boolean {
  if (!smoke || tests.files.some((file) => test.includes(file))) return false;
  const namesIt =
    /^(the )?smoke( check| test)?$/i.test(test) ||
    [smoke.command, ...smoke.files].some((name) => test.includes(name));
  return namesIt || step.stage === 'deploy_fix';
}

function createSmokeReview({ smoke }: RunState): DisputeReview {
  return {
    stage: 'deploy_tester',
    access: 'smoke',
    assignment: `It is the smoke check. Submit its command, corrected or exactly as it stands:\n${describeSmoke(smoke)}`,
    validate: findSmokeCheckProblem,
  };
}

function describeSmoke(smoke: RunState['smoke']): string {
  if (!smoke?.pages?.length) return smoke?.command ?? '';
  return `${smoke.command}\nIts \`start\` is: ${smoke.start}\nIts \`pages\` are: ${smoke.pages.join(' ')}`;
}

async function createTestReview(context: StageContext): Promise<DisputeReview> {
  const problemBefore = await findTestProblem(context);
  return {
    stage: context.state.tests.author ?? 'qa_write',
    access: 'tests',
    assignment: '',
    async validate(candidate) {
      const problem = await findTestProblem(candidate);
      // What the engineer's code already did to the suite is not QA's to answer for.
      return problem === problemBefore ? undefined : problem;
    },
  };
}
