import type { Role, StageContext, SuiteResult } from '../context.ts';
import { settleDisputes } from '../shared/disputes.ts';
import { engineeringRules, engineerReads } from '../shared/engineering.ts';
import { judgeSuite } from '../shared/reviews.ts';
import type { Stage } from '../stage.ts';

const role: Role = {
  brief: 'You are a senior engineer. Tests are failing: find the cause in the code and fix it.',
  instructions: `Read the failures, find their root cause, and make the smallest change that removes it. Many failures often share one cause. The engine runs the suite again when you submit, and discards a repair that breaks more than it mends.

${engineeringRules}`,
};

export const testFix: Stage = {
  name: 'test_fix',
  label: 'Test and fix',
  description: 'Runs the suite and repairs the code until it is green',
  category: 'qa',
  needs: [],
  gives: ['repairs'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  judges: { subject: 'code', check: 'suite', repairs: true },
  async run(context) {
    const repairs = context.place.inLoop ? 1 : context.place.maxTestRetries;
    let suite = await context.runSuite();
    let lesson = '';
    for (let repair = 1; repair <= repairs && !suite.passed; repair++) {
      lesson = await attemptRepair(context, suite, lesson);
      suite = await context.runSuite();
    }
    return judgeSuite(context, suite);
  },
};

/** Returns what the next attempt should know of this one. */
async function attemptRepair(context: StageContext, before: SuiteResult, lesson: string): Promise<string> {
  const { commit } = context.state;
  const work = await context.change({
    role,
    access: 'code',
    reads: engineerReads,
    subject: 'Fix failing tests',
    assignment: `Make the suite pass.\n\n${before.details}\n\n${lesson}`,
  });
  const after = await context.runSuite();
  const worse = isWorse(after, before);
  if (worse) {
    context.update({ commit });
    context.notify('That repair made things worse, and was discarded');
  }
  await settleDisputes(context, [work]);
  const fate = worse ? `was discarded because it made things worse (${after.reasons.join('; ')})` : 'was not enough';
  return `The previous attempt ${fate}. Its summary: ${work.summary}`;
}

/** Tests that a fixer added itself count for nothing: only those that passed or failed before are weighed. */
function isWorse(after: SuiteResult, before: SuiteResult): boolean {
  if (after.passed) return false;
  const passing = new Set(after.report?.cases.filter((test) => test.status === 'passed').map((test) => test.id));
  const earlier = before.report?.cases ?? [];
  const broken = earlier.filter((test) => test.status === 'passed' && !passing.has(test.id)).length;
  const mended = earlier.filter((test) => test.status === 'failed' && passing.has(test.id)).length;
  const unloadedBefore = new Set(before.report?.loadErrors.map((error) => error.file));
  const newlyLoaded = after.report?.cases.filter((test) => test.status === 'passed' && unloadedBefore.has(test.file)).length ?? 0;
  return broken > mended + newlyLoaded;
}
