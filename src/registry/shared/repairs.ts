import { getFirstLine, truncate } from '../../core/text.ts';
import type { ChangeTask, Role, StageContext } from '../../engine/stage.ts';
import { narrowResult } from '../../verify/affected.ts';
import type { CheckResult, SuiteResult } from '../../verify/results.ts';
import { isBeforeAnyTest } from '../../verify/runners/report.ts';
import { settleDisputes } from './disputes.ts';
import { engineeringRules, engineerReads } from './engineering.ts';
import { runTestsAfterChange } from './testing.ts';

export interface RepairTask extends Pick<ChangeTask, 'role' | 'subject' | 'stage'> {
  /** The check that is to pass. */
  check: 'suite' | 'smoke';
  goal: string;
}

const fixer: Role = {
  summary: 'You are a senior engineer. Tests are failing: find the cause in the code and fix it.',
  instructions: `Read the failures, find their root cause, and make the smallest change that removes it. Many failures often share one cause. The engine runs the suite again when you submit, and discards a repair that breaks more than it fixes.

${engineeringRules}`,
};

export const suiteRepair = {
  check: 'suite',
  role: fixer,
  subject: 'Fix failing tests',
  goal: 'Make the suite pass.',
} as const;

const maxAttemptsKept = 3;
const maxAttemptLength = 800;
/** A file as linters name it: before a line number, or alone on a line. */
const placeInFile = /[\w./@-]+\.[a-z]+(?=[:(]\d)|^[\w./@-]+\.[a-z]+$/gm;

/**
 * How many repairs a stage may try. Inside a loop, the loop does the repeating. After a brief, the
 * first step that meets a failure gets them all, and later steps do not start over.
 */
export function getMaxRepairs({ step, state }: StageContext, check: RepairTask['check']): number {
  if (state.brief) {
    const wereUsed = state.repairs.some(
      (repair) => repair.check === check && repair.generation === step.generation,
    );
    return wereUsed ? 0 : step.maxTestRetries;
  }
  return step.inLoop ? 1 : step.maxTestRetries;
}

/**
 * One attempt to fix what a check found. It is thrown away if it makes the suite worse, and the next
 * fixer hears of it. Returns how the tests then stand.
 */
export async function attemptRepair(
  context: StageContext,
  { check, goal, ...task }: RepairTask,
  failure: CheckResult | SuiteResult,
): Promise<SuiteResult> {
  const before = 'report' in failure ? failure : await runTestsAfterChange(context);
  if (await repairQaFiles(context, before)) return runTestsAfterChange(context);
  const { commit, tests, smoke, summaries = [], rulings, repairs } = context.state;
  const earlierAttempts = repairs
    .filter((repair) => repair.check === check)
    .toReversed()
    .map(({ fate }, age) => `${age === 0 ? 'The previous attempt' : 'One before that'} ${fate}`);
  const assignment = [goal, failure.details, ...earlierAttempts].join('\n\n');
  const work = await context.runWritingAgent({
    intent: 'fix',
    ...task,
    access: 'code',
    reads: engineerReads,
    assignment,
  });

  // The dispute comes first: right code can look like a step back while a wrong test stands.
  await settleDisputes(context, [work]);
  const after = await runTestsAfterChange(context);
  const worse = isWorse(
    narrowResult(after, before.onlyFiles),
    narrowResult(before, after.onlyFiles),
  );
  if (worse) {
    const wasAccepted = context.state.rulings.some(
      (decision) => decision.upheld && !rulings.includes(decision),
    );
    context.update({ commit, tests, smoke, summaries, ...(wasAccepted && { rulings }) });
    context.notify('That repair made things worse, and was discarded');
    // QA's correction lay on top of the repair, and went with it.
    await settleDisputes(context, [work]);
  }

  if (!worse && work.changed.length > 0 && before.failing.length > 0)
    context.update({ sawTests: true });

  const harm = after.reasons.filter((reason) => !before.reasons.includes(reason)).join('; ');
  const result = worse
    ? `was discarded because it made things worse (${getFirstLine(harm, maxAttemptLength)})`
    : 'was not enough';
  const fate = `${result}. Its summary: ${truncate(work.summary, maxAttemptLength)}`;
  const { generation } = context.step;
  context.update({ repairs: [...repairs, { check, fate, generation }].slice(-maxAttemptsKept) });
  return worse ? runTestsAfterChange(context) : after;
}

/** Has QA fix its own files where a check fails on those alone, since no engineer may. Returns whether it did. */
async function repairQaFiles(
  context: StageContext,
  { failedChecks, reasons, details, report }: SuiteResult,
): Promise<boolean> {
  const { tests, commit, rulings } = context.state;
  // A linter in the test script stops it before any test runs.
  const wasStopped = report?.loadErrors.some(isBeforeAnyTest) === true;
  const test = failedChecks[0] ?? (wasStopped ? tests.suites[0]?.command : undefined);
  if (!test || (!wasStopped && reasons.length > failedChecks.length)) return false;
  if (rulings.some((decision) => decision.test === test && !decision.upheld)) return false;
  const named = details.match(placeInFile) ?? [];
  const isQas = (path: string): boolean =>
    tests.files.some((file) => `/${path}`.endsWith(`/${file}`));
  if (named.length === 0 || !named.every(isQas)) return false;
  const reason = `This check fails on your files. Fix what it reports, and keep every test as strict as it is.\n${truncate(details, 1500)}`;
  await settleDisputes(context, [{ summary: '', changed: [], dispute: { test, reason } }]);
  return context.state.commit !== commit;
}

/** Drops the record of earlier attempts, which is of no use once the check passes. */
export function forgetRepairs(context: StageContext, check: RepairTask['check']): void {
  context.update({ repairs: context.state.repairs.filter((repair) => repair.check !== check) });
}

/** Whether a repair was a step back. Passing tests that a fixer added itself count for nothing, and failing ones count against it. */
export function isWorse(after: SuiteResult, before: SuiteResult): boolean {
  if (after.passed) return false;
  if (before.passed || (hasResult(before) && !hasResult(after))) return true;
  // Passes that cannot be believed are none to lose, and a repair must not bring such passes in.
  if (before.report?.status === 'untrusted' || after.report?.status === 'untrusted')
    return before.report?.status !== 'untrusted';

  const sawEveryTest = hasResult(before) && before.report?.loadErrors.length === 0;
  const { broken, fixed } = compareTests(after, before, sawEveryTest);
  const stoppedLoading = sawEveryTest && (after.report?.loadErrors.length ?? 0) > 0;
  return broken > fixed || (fixed === 0 && stoppedLoading);
}

/** Counts what a repair broke and fixed. A test that is new in the report is the fixer's own if every test was seen before, and else one that now loads. */
function compareTests(
  after: SuiteResult,
  before: SuiteResult,
  sawEveryTest: boolean,
): { broken: number; fixed: number } {
  const earlier = new Map(before.report?.cases.map((test) => [test.id, test.status]));
  const now = new Map(after.report?.cases.map((test) => [test.id, test.status]));
  let broken = after.failedChecks.filter(
    (command) => !before.failedChecks.includes(command),
  ).length;
  let fixed = before.failedChecks.filter((command) => !after.failedChecks.includes(command)).length;
  for (const [id, status] of earlier) {
    if (status === 'passed' && now.get(id) !== 'passed') broken++;
    if (status !== 'passed' && now.get(id) === 'passed') fixed++;
  }
  for (const [id, status] of now) {
    if (earlier.has(id)) continue;
    if (status === 'failed' && sawEveryTest) broken++;
    if (status === 'passed' && !sawEveryTest) fixed++;
  }
  return { broken, fixed };
}

function hasResult({ report }: SuiteResult): boolean {
  return report !== null && ['passed', 'failed', 'did-not-compile'].includes(report.status);
}
