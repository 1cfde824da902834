import { createHash } from 'node:crypto';
import type { RunState } from '../core/state.ts';
import type { Suite, TestCase, TestReport } from '../core/test-report.ts';
import { getFirstLine } from '../core/text.ts';
import { type CleanRunner, readReport } from './clean-runner.ts';
import { checkReport, type Expectations } from './expectations.ts';
import type { SuiteResult } from './results.ts';

// A test that passes and fails on the same code is flaky. Tests are run again only after a failure.

/** A failed test, a file that did not load, or a suite that failed with neither. */
type Failure = Pick<TestCase, 'id' | 'file' | 'message'>;

/**
 * What is known of a test that has failed in this run: it `failed` whenever it ran on some commit,
 * is `flaky` since the change, was flaky on the `base` too, or failed only `once` in many runs.
 */
type Finding = 'failed' | 'flaky' | 'base' | 'once';
type Recorded = Failure & { finding: Finding };

/** The tests that were run, and on what. */
export interface TestRun {
  commit: string;
  suites: Suite[];
  /** Absent for the whole suite. */
  only?: string[] | undefined;
}

/** Reruns of a test that has only failed, or only failed and then passed after a change. */
const fewRuns = 3;
/** Reruns of a test that has been seen to pass and fail on the same code. */
const manyRuns = 10;
/** Past the first few, reruns stop once they have taken this long. */
const maxSeconds = 120;
const maxFlakyAtOnce = 10;
const maxRecorded = 200;
const wholeSuite = 'the suite';

/** Judges a report as `checkReport` does, but first runs its failures again to tell which are flaky. */
export async function checkWithReruns(
  runner: CleanRunner,
  state: RunState,
  run: TestRun,
  report: TestReport,
  expectations: Expectations,
): Promise<SuiteResult> {
  const failures = listFailures(report, expectations);
  if (failures.length === 0) return checkReport(report, expectations);
  const [isOld, recorded] = await Promise.all([createOldTest(runner, state), readRecords(runner)]);
  const isKnownFlaky = ({ id }: Failure): boolean =>
    recorded.some((each) => each.id === id && ['base', 'once'].includes(each.finding));

  const tries = failures.every(isKnownFlaky) ? manyRuns : failures.every(isOld) ? fewRuns : 1;
  const allPassIn = (reports: TestReport[]): boolean =>
    failures.every((failure) => reports.some((each) => passesIn(each, failure)));
  const narrowed = narrow(run, failures);
  let reruns = await repeat(runner, narrowed, tries, allPassIn);
  // A test may fail only beside the others, and only a run of them all can stand for the first.
  if (allPassIn(reruns) && narrowed !== run)
    reruns = await repeat(runner, run, Math.max(tries, 2), allPassIn);
  if (!allPassIn(reruns)) {
    await record(runner, failures, 'failed');
    return checkReport(report, expectations);
  }

  const brought = await findBroughtByChange(runner, state, run, failures, isOld, 1);
  if (brought.length > 0) return failAsFlaky(report, brought, expectations);
  const excused = [...failures, ...recorded.filter(isKnownFlaky)].map(({ id }) => id);
  return checkReport(reruns.at(-1) ?? report, {
    ...expectations,
    isKnownFailure: (failure) =>
      expectations.isKnownFailure(failure) || ('id' in failure && excused.includes(failure.id)),
  });
}

/** Runs again the tests that pass in the result but failed earlier in the run. Returns a failure if one is flaky. */
export async function confirmRepairs(
  runner: CleanRunner,
  state: RunState,
  run: TestRun,
  report: TestReport,
  expectations: Expectations,
): Promise<SuiteResult | undefined> {
  const recorded = await readRecords(runner);
  const repaired = recorded.filter(
    (each) =>
      ['failed', 'flaky'].includes(each.finding) &&
      passesIn(report, each) &&
      !recorded.some(({ id, finding }) => id === each.id && finding === 'base'),
  );
  if (repaired.length === 0) return undefined;
  const times = repaired.some(({ finding }) => finding === 'flaky') ? manyRuns : fewRuns;
  const listFailed = (reports: TestReport[]): Failure[] =>
    reports
      .flatMap((each) => listFailures(each))
      .filter(({ id }) => repaired.some((each) => each.id === id));
  const narrowed = narrow(run, repaired);
  const reruns = await repeat(runner, narrowed, times, (all) => listFailed(all).length > 0);
  const failed = listFailed(reruns);
  if (failed.length === 0) return undefined;
  // One that never passes alone needs the other tests, and is run again with them.
  const needsOthers = reruns.length === 1 && narrowed !== run;
  if (needsOthers) {
    const alone = await repeat(runner, narrowed, fewRuns, () => false);
    const neverPasses = failed.every((test) => !alone.some((each) => passesIn(each, test)));
    const together = neverPasses ? await repeat(runner, run, times, () => false) : alone;
    if (listFailed(together).length === 0) return undefined;
  }
  const isOld = await createOldTest(runner, state);
  const brought = await findBroughtByChange(runner, state, run, failed, isOld, 2);
  return brought.length > 0 ? failAsFlaky(report, brought, expectations) : undefined;
}

/** Runs a base's failures again. If they were all flaky, returns a report in which they pass. */
export async function settleBaseline(
  runner: CleanRunner,
  run: TestRun,
  report: TestReport,
): Promise<TestReport> {
  const failures = listFailures(report);
  // So many failures have a common cause.
  if (failures.length === 0 || failures.length > maxFlakyAtOnce) return report;
  const allPassIn = (reports: TestReport[]): boolean =>
    failures.every((failure) => reports.some((each) => passesIn(each, failure)));
  const hasPassed = (reports: TestReport[]): boolean => reports.at(-1)?.status === 'passed';
  const narrowed = narrow(run, failures);
  if (!allPassIn(await repeat(runner, narrowed, fewRuns, allPassIn))) return report;
  const reruns = await repeat(runner, run, narrowed === run ? manyRuns : fewRuns, hasPassed);
  if (!hasPassed(reruns)) return report;
  const seen = reruns.flatMap((each) => listFailures(each));
  await record(runner, [...failures, ...seen], 'base');
  return reruns.at(-1) ?? report;
}

/** A sentence for each flaky test that did not hold the run up. */
export async function describeFlakyTests(runner: CleanRunner): Promise<string[]> {
  const recorded = await readRecords(runner);
  const has = (id: string, finding: Finding): boolean =>
    recorded.some((each) => each.id === id && each.finding === finding);
  return [...new Set(recorded.map(({ id }) => id))].flatMap((id) => {
    if (has(id, 'base'))
      return `${formatName(id)} is flaky: it passes and fails without the change too, so its failures did not count.`;
    return has(id, 'once')
      ? `${formatName(id)} may be flaky: it failed once, and passed each time that it ran again.`
      : [];
  });
}

/** Of tests that pass and fail on the commit, returns those that the change made so, and records them all. */
async function findBroughtByChange(
  runner: CleanRunner,
  { base, tests }: RunState,
  run: TestRun,
  flaky: Failure[],
  isOld: (failure: Failure) => boolean,
  timesFailed: number,
): Promise<Failure[]> {
  const recorded = await readRecords(runner);
  const failsIn = (reports: TestReport[], { id }: Failure): boolean =>
    reports.some((each) => listFailures(each).some((failure) => failure.id === id));
  async function keepSteady(commit: string, suspects: Failure[]): Promise<Failure[]> {
    if (suspects.length === 0) return [];
    const allFail = (all: TestReport[]): boolean => suspects.every((test) => failsIn(all, test));
    const reports = await repeat(runner, narrow({ ...run, commit }, suspects), manyRuns, allFail);
    return suspects.filter((test) => !failsIn(reports, test));
  }

  // With --fix-failing, a flaky test may be the very thing to fix.
  const old = tests.failing === 'fix' ? [] : flaky.filter(isOld);
  const undecided = old.filter(
    ({ id }) => !recorded.some((each) => each.id === id && each.finding === 'base'),
  );
  const steadyBefore = await keepSteady(base, undecided);
  const hasFailedBefore = ({ id }: Failure): boolean =>
    timesFailed > 1 || recorded.some((each) => each.id === id && each.finding === 'flaky');
  const once = await keepSteady(
    run.commit,
    steadyBefore.filter((test) => !hasFailedBefore(test)),
  );
  const brought = flaky.filter(
    (test) => !old.includes(test) || (steadyBefore.includes(test) && !once.includes(test)),
  );
  const flakyBefore = undecided.filter((test) => !steadyBefore.includes(test));
  await record(runner, flakyBefore, 'base');
  await record(runner, once, 'once');
  await record(runner, brought, 'flaky');
  return brought;
}

function failAsFlaky(
  report: TestReport,
  flaky: Failure[],
  expectations: Expectations,
): SuiteResult {
  const cases = report.cases.map((test): TestCase => {
    const failure = flaky.find(({ id }) => id === test.id);
    return failure ? { ...test, status: 'failed', message: failure.message ?? '' } : test;
  });
  const result = checkReport({ ...report, status: 'failed', cases }, expectations);
  const reasons = flaky
    .slice(0, 5)
    .map(({ id }) => `${formatName(id)} is flaky: it passes and fails on the same code`);
  const advice =
    'Find what varies between runs, such as time, order, randomness or shared state. One pass proves nothing: the engine runs it many times. If the test itself is at fault, dispute it.';
  return {
    ...result,
    passed: false,
    reasons: [...reasons, ...result.reasons],
    details: [...reasons, advice, result.details].join('\n'),
  };
}

/** Runs the tests up to `times` more times, until `isDone`. Each of those runs is cached by its number. */
async function repeat(
  runner: CleanRunner,
  { commit, suites, only }: TestRun,
  times: number,
  isDone: (reports: TestReport[]) => boolean,
): Promise<TestReport[]> {
  const reports: TestReport[] = [];
  let seconds = 0;
  for (let rerun = 1; rerun <= times && (rerun <= fewRuns || seconds < maxSeconds); rerun++) {
    const report = await runner.runTests(commit, suites, { only, rerun });
    reports.push(report);
    seconds += report.seconds ?? 0;
    if (isDone(reports)) break;
  }
  return reports;
}

/** The run of only these failures' files, or the same run if that would be no less. */
function narrow(run: TestRun, failures: Failure[]): TestRun {
  const files = [...new Set(failures.map(({ file }) => file))];
  const named = files.filter((file) => file !== null);
  const isSame = run.only?.every((file) => named.includes(file));
  return named.length < files.length || isSame ? run : { ...run, only: named };
}

/** What could go otherwise in another run. Code that is missing or does not compile cannot. */
function listFailures(report: TestReport, expectations?: Expectations): Failure[] {
  const { status, cases, loadErrors, detail } = report;
  if (status !== 'failed' || loadErrors.some(({ cause }) => cause === 'missing')) return [];
  const failures = [...cases.filter((test) => test.status === 'failed'), ...loadErrors];
  if (failures.length === 0) return [{ id: wholeSuite, file: null, message: detail }];
  return failures
    .filter((failure) => !expectations?.isKnownFailure(failure))
    .map((failure) => ({
      id: 'id' in failure ? failure.id : (failure.file ?? wholeSuite),
      file: failure.file,
      message: failure.message,
    }));
}

function passesIn({ status, cases, loadErrors }: TestReport, { id, file }: Failure): boolean {
  if (id === wholeSuite) return status === 'passed';
  if (id === file && loadErrors.some((error) => error.file === file)) return false;
  const own = cases.filter((test) => test.id === id || (id === file && test.file === file));
  return own.length > 0 && own.every((test) => test.status === 'passed');
}

/** Returns a test for whether the base has that test. */
async function createOldTest(
  { store }: CleanRunner,
  { tests }: RunState,
): Promise<(failure: Failure) => boolean> {
  const baseline = await readReport(store, tests.baseline);
  return (failure) => baseline !== null && passesIn(baseline, failure);
}

// The findings are kept in the store, so that one is not lost with a discarded repair or a crash.

async function record(
  { store }: CleanRunner,
  failures: Failure[],
  finding: Finding,
): Promise<void> {
  if (failures.length === 0) return;
  const text = JSON.stringify(
    failures.slice(0, maxRecorded).map(({ id, file }) => ({ id, file, finding })),
  );
  const name = createHash('sha1').update(text).digest('hex');
  await store.refs.set(`failures/${name}`, await store.writeBlob(text));
}

async function readRecords({ store }: CleanRunner): Promise<Recorded[]> {
  const ids = [...(await store.refs.list('failures')).values()];
  const blobs = ids.length > 0 ? await store.readBlobs(ids) : [];
  return blobs.flatMap((blob) => JSON.parse(String(blob)) as Recorded[]);
}

function formatName(id: string): string {
  return id === wholeSuite ? 'The suite' : `The test '${getFirstLine(id, 200)}'`;
}
