import type { Role, StageContext, Work } from '../context.ts';

const arbiter: Role = {
  brief: 'You are the QA lead. An engineer disputes a test; correct the test only if it contradicts the requirement.',
  instructions: `Judge the test against the requirement and the PRD, never against what the code happens to do.
- If the test demands something that they rule out or never asked for, or is itself faulty, correct it with the smallest edit, and keep it as strict as the requirement allows.
- If the test is right, change nothing. A test is not wrong because it is hard to pass.
Your summary goes to the engineer: give the ruling, and the words of the requirement that decide it.`,
};

const rulingsKept = 20;

/** Has QA rule on each disputed test. A dispute is upheld by an edit, so the ruling cannot differ from the deed. */
export async function settleDisputes(context: StageContext, works: Work[]): Promise<void> {
  for (const { dispute } of works) {
    if (!dispute) continue;
    const { test, reason } = dispute;
    if (context.state.rulings.some((ruling) => ruling.test === test && ruling.reason === reason)) continue;

    const aboutSmoke = context.place.stage === 'deploy_fix';
    const { summary, changed } = await context.change({
      role: arbiter,
      stage: aboutSmoke ? 'deploy_tester' : (context.state.tests.author ?? 'qa_write'),
      access: aboutSmoke ? 'smoke' : 'tests',
      reads: ['prd', 'design', 'map', 'tests', 'test-report'],
      subject: 'Correct a disputed test',
      assignment: `Rule on this dispute.\nTest: ${test}\nThe engineer's reason: ${reason}`,
    });
    const upheld = changed.length > 0;
    context.update({ rulings: [...context.state.rulings, { test, reason, upheld, explanation: summary }].slice(-rulingsKept) });
    context.notify(`QA ${upheld ? 'upheld' : 'rejected'} the dispute of ${test}`);
  }
}
