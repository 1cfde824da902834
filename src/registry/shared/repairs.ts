import { clipped, headline } from '../../text.ts';
import type { ChangeTask, CheckResult, StageContext, SuiteResult } from '../context.ts';
import { settleDisputes } from './disputes.ts';
import { engineerReads } from './engineering.ts';

export interface RepairJob extends Pick<ChangeTask, 'role' | 'subject' | 'attempt'> {
  /** The check that is to pass. */
  check: 'suite' | 'smoke';
  goal: string;
}

const lessonsKept = 3;
const longestLesson = 800;

/** Inside a loop, the loop does the repeating. */
export function repairsAllowed({ place }: StageContext): number {
  return place.inLoop ? 1 : place.maxTestRetries;
}

/** One attempt to mend what a check found. It is thrown away if it makes the suite worse, and the next fixer hears of it. */
export async function attemptRepair(
  context: StageContext,
  { check, goal, ...task }: RepairJob,
  failure: CheckResult,
): Promise<void> {
  const before = await context.runSuite();
  const { commit, tests, smoke, rulings, repairs } = context.state;
  const lessons = repairs
    .filter((repair) => repair.check === check)
    .toReversed()
    .map(({ fate }, age) => `${age === 0 ? 'The previous attempt' : 'One before that'} ${fate}`);
  const assignment = [goal, failure.details, ...lessons].join('\n\n');
  const work = await context.change({
    attempt: 'retry',
    ...task,
    access: 'code',
    reads: engineerReads,
    assignment,
  });

  // The ruling comes first: right code can look like a step back while a wrong test stands.
  await settleDisputes(context, [work]);
  const after = await context.runSuite();
  const worse = isWorse(after, before);
  if (worse) {
    const wasUpheld = context.state.rulings.some(
      (ruling) => ruling.upheld && !rulings.includes(ruling),
    );
    context.update({ commit, tests, smoke, ...(wasUpheld && { rulings }) });
    context.notify('That repair made things worse, and was discarded');
    // QA's correction lay on top of the repair, and went with it.
    await settleDisputes(context, [work]);
  }

  const harm = after.reasons.filter((reason) => !before.reasons.includes(reason)).join('; ');
  const result = worse
    ? `was discarded because it made things worse (${headline(harm, longestLesson)})`
    : 'was not enough';
  const fate = `${result}. Its summary: ${clipped(work.summary, longestLesson)}`;
  context.update({ repairs: [...repairs, { check, fate }].slice(-lessonsKept) });
}

/** What was learnt about a failure is of no use once the check passes. */
export function forgetRepairs(context: StageContext, check: RepairJob['check']): void {
  context.update({ repairs: context.state.repairs.filter((repair) => repair.check !== check) });
}

/** Passing tests that a fixer added itself count for nothing, and failing ones count against it. */
export function isWorse(after: SuiteResult, before: SuiteResult): boolean {
  if (after.passed) return false;
  if (before.passed || (hasResult(before) && !hasResult(after))) return true;
  // Passes that cannot be believed are none to lose, and a repair must not bring such passes in.
  if (before.report?.status === 'untrusted' || after.report?.status === 'untrusted')
    return before.report?.status !== 'untrusted';

  const sawEveryTest = hasResult(before) && before.report?.loadErrors.length === 0;
  const { broken, mended } = tally(after, before, sawEveryTest);
  const stoppedLoading = sawEveryTest && (after.report?.loadErrors.length ?? 0) > 0;
  return broken > mended || (mended === 0 && stoppedLoading);
}

/** A test that is new in the report is the fixer's own if every test was seen before, and else one that now loads. */
function tally(
  after: SuiteResult,
  before: SuiteResult,
  sawEveryTest: boolean,
): { broken: number; mended: number } {
  const earlier = new Map(before.report?.cases.map((test) => [test.id, test.status]));
  const now = new Map(after.report?.cases.map((test) => [test.id, test.status]));
  let broken = after.failedChecks.filter(
    (command) => !before.failedChecks.includes(command),
  ).length;
  let mended = before.failedChecks.filter(
    (command) => !after.failedChecks.includes(command),
  ).length;
  for (const [id, status] of earlier) {
    if (status === 'passed' && now.get(id) !== 'passed') broken++;
    if (status !== 'passed' && now.get(id) === 'passed') mended++;
  }
  for (const [id, status] of now) {
    if (earlier.has(id)) continue;
    if (status === 'failed' && sawEveryTest) broken++;
    if (status === 'passed' && !sawEveryTest) mended++;
  }
  return { broken, mended };
}

function hasResult({ report }: SuiteResult): boolean {
  return report !== null && ['passed', 'failed', 'did-not-compile'].includes(report.status);
}
