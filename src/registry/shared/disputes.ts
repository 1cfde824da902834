import { headline } from '../../text.ts';
import type { ChangeTask, Role, StageContext, Work } from '../context.ts';
import type { Ruling, RunState } from '../state.ts';
import { faultInSmokeCheck, faultInTests } from './testing.ts';

type Dispute = NonNullable<Work['dispute']>;

const arbiter: Role = {
  brief:
    'You are the QA lead. An engineer disputes a test; correct the test only if it contradicts the requirement.',
  instructions: `Judge the test against the requirement and the PRD, never against what the code happens to do.
- If the test demands something that they rule out or never asked for, or is itself faulty, correct it with the smallest edit, and keep it as strict as the requirement allows.
- If the test is right, change nothing. A test is not wrong because it is hard to pass.
Your summary goes to the engineer: give the ruling, and the words of the requirement that decide it.`,
};

const rulingsKept = 20;

/** Has QA rule on each disputed test, once. */
export async function settleDisputes(context: StageContext, works: Work[]): Promise<void> {
  for (const { dispute } of works) {
    // Models fill in every field of a form, needed or not.
    if (!dispute || /^(none|n\/a|null|)$/i.test(dispute.test)) continue;
    if (
      context.state.rulings.some(
        ({ test, reason }) => test === dispute.test && reason === dispute.reason,
      )
    )
      continue;

    const ruling = await rule(context, dispute);
    context.update({ rulings: [...context.state.rulings, ruling].slice(-rulingsKept) });
    context.notify(`QA ${ruling.upheld ? 'upheld' : 'rejected'} the dispute of ${dispute.test}`);
  }
}

/** A dispute is upheld by an edit, so the ruling cannot differ from the deed. An edit that guts the check is thrown away. */
async function rule(context: StageContext, dispute: Dispute): Promise<Ruling> {
  const { commit, tests, smoke } = context.state;
  const hearing = concernsSmoke(context, dispute)
    ? smokeHearing(context.state)
    : await testHearing(context);
  const hasChanged = ({ state }: StageContext): boolean =>
    state.commit !== commit || state.smoke?.command !== smoke?.command;
  const vet = async (candidate: StageContext): Promise<string | undefined> =>
    hasChanged(candidate) ? hearing.vet(candidate) : undefined;

  const { summary } = await context.change({
    ...hearing,
    role: arbiter,
    disputed: dispute.test,
    reads: ['prd', 'design', 'map', 'tests', 'test-report'],
    subject: 'Correct a disputed test',
    assignment: `Rule on this dispute.\nTest: ${dispute.test}\nThe engineer's reason: ${dispute.reason}\n${hearing.assignment}`,
    vet,
  });
  const fault = await vet(context);
  if (hasChanged(context) && !fault) return { ...dispute, upheld: true, explanation: summary };
  context.update({ commit, tests, smoke });
  return {
    ...dispute,
    upheld: false,
    explanation: fault ? `QA's correction was thrown away. ${headline(fault, 500)}` : summary,
  };
}

type Hearing = Required<Pick<ChangeTask, 'stage' | 'access' | 'assignment' | 'vet'>>;

function concernsSmoke(
  { state: { smoke, tests }, place }: StageContext,
  { test }: Dispute,
): boolean {
  if (!smoke || tests.files.some((file) => test.includes(file))) return false;
  const namesIt =
    /^(the )?smoke( check| test)?$/i.test(test) ||
    [smoke.command, ...smoke.files].some((name) => test.includes(name));
  return namesIt || place.stage === 'deploy_fix';
}

function smokeHearing({ smoke }: RunState): Hearing {
  return {
    stage: 'deploy_tester',
    access: 'smoke',
    assignment: `It is the smoke check. Submit its command, corrected or exactly as it stands:\n${smoke?.command}`,
    vet: faultInSmokeCheck,
  };
}

async function testHearing(context: StageContext): Promise<Hearing> {
  const faultBefore = await faultInTests(context);
  return {
    stage: context.state.tests.author ?? 'qa_write',
    access: 'tests',
    assignment: '',
    async vet(candidate) {
      const fault = await faultInTests(candidate);
      // What the engineer's code already did to the suite is not QA's to answer for.
      return fault === faultBefore ? undefined : fault;
    },
  };
}
