import { PauseError, UserError } from '../core/errors.ts';
import type { RunState, TestPolicy } from '../core/state.ts';
import { countTests, type Suite, type TestCounts, type TestReport } from '../core/test-report.ts';
import { getFirstLine } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { type CleanRunner, readReport, saveReport } from './clean-runner.ts';
import { allowedFailuresDocument, listFailureNames, shortenList } from './expectations.ts';
import type { KnownBases } from './known-bases.ts';
import { getFileRole } from './locks/roles.ts';
import { lockIncludedTests } from './test-policy.ts';

interface BaselineProgress {
  notify(text: string): void;
  count(counts: TestCounts): void;
}

const withoutResult: TestReport['status'][] = ['timed-out', 'could-not-start', 'untrusted'];

/** Runs the repository's suite as it stands, before any model is paid, and returns what the run must keep passing. */
export async function runBaseline(
  runner: CleanRunner,
  state: RunState,
  failing: TestPolicy['failing'],
  show: BaselineProgress,
  known?: KnownBases,
): Promise<TestPolicy> {
  const { store } = runner;
  const { base, start } = state;
  const suites = await runner.detectSuites(base);
  let report = (await known?.recall(base, suites)) ?? null;
  if (report) show.notify("The repository's tests passed on these files in an earlier run");
  else if (suites.length > 0) {
    show.notify("Running the repository's tests before any change");
    report = await runner.runTests(base, suites, { skipCache: true });
    await known?.remember(base, suites, report);
  }
  if (report && start === base && needsTheUser(report, suites)) {
    throw new UserError(`The repository's tests cannot run here.\n${report.detail}`);
  }
  const baseline = report && (await hasTests(store, base, suites, report)) ? report : null;
  if (baseline) show.count(countTests(baseline));

  let tests: TestPolicy = {
    ...state.tests,
    suites,
    failing,
    baseline: baseline && (await saveReport(store, baseline)),
  };
  if (start !== base) tests = await lockIncludedTests(runner, { ...state, tests });
  if (baseline && baseline.status !== 'passed' && failing !== 'fix') {
    const withIncluded = start === base ? null : await readReport(store, tests.held[0] ?? null);
    const obstacle = findObstacle(baseline, withIncluded ?? baseline, tests);
    if (obstacle) throw new PauseError({ kind: 'failing-tests' }, obstacle);
  }
  return tests;
}

/** The document that lists what `--allow-failing` allows, unless the run has inherited one. */
export async function recordAllowedFailures(
  store: Store,
  { tests, documents }: RunState,
): Promise<RunState['documents']> {
  if (tests.failing !== 'allow' || allowedFailuresDocument in documents) return {};
  const baseline = await readReport(store, tests.baseline);
  const names = baseline ? listFailureNames(baseline) : [];
  return { [allowedFailuresDocument]: await store.saveText(names.join('\n')) };
}

/** Whether the repository has tests at all. A command in the settings may name a script that QA has yet to write. */
async function hasTests(
  store: Store,
  commit: string,
  suites: Suite[],
  { status }: TestReport,
): Promise<boolean> {
  if (status !== 'could-not-start' || suites.some((suite) => suite.runner !== 'junit'))
    return status !== 'no-tests';
  return (await store.listFiles(commit)).some(
    (path) => /test|spec/i.test(path) || getFileRole(path, suites) !== 'code',
  );
}

/** True where no flag and no model can help: with a runner that troupe cannot read, or with dependencies that were never there to install. */
function needsTheUser({ status, detail }: TestReport, suites: Suite[]): boolean {
  const isUnreadable = suites.some((suite) => suite.runner === 'junit' && !suite.report);
  return status === 'could-not-start' && (isUnreadable || detail.includes('did not install'));
}

/** Why the run cannot start on this suite. What the included work fixes, or requires to pass, is no reason. */
function findObstacle(
  baseline: TestReport,
  current: TestReport,
  { failing, files, suites }: TestPolicy,
): string | undefined {
  if (withoutResult.includes(current.status) && withoutResult.includes(baseline.status)) {
    const advice =
      failing === 'allow' ? ', so --allow-failing has no list of failures to allow' : '';
    return `The repository's tests give no result, before any change${advice}:\n${current.detail}`;
  }
  if (failing === 'allow' || current.status === 'passed') return undefined;

  const isRequired = (file: string | null): boolean =>
    file !== null && files.includes(file) && getFileRole(file, suites) === 'test';
  const passingNow = new Set(
    current.cases.filter((test) => test.status === 'passed').map((test) => test.id),
  );
  const loadErrors = baseline.loadErrors.filter(({ file }) =>
    current.loadErrors.some((error) => error.file === file),
  );
  const cases = baseline.cases.filter(
    (test) => test.status === 'failed' && !passingNow.has(test.id),
  );
  const failures = [
    ...loadErrors
      .filter(({ file }) => !isRequired(file))
      .map(
        ({ file, message }) =>
          `${file ?? 'the suite'} does not load: ${getFirstLine(message, 200)}`,
      ),
    ...cases.filter(({ file }) => !isRequired(file)).map((test) => test.id),
  ];
  if (failures.length === 0 && current !== baseline) return undefined;
  const lines =
    failures.length > 0 ? shortenList(failures).map((line) => `  ${line}`) : [baseline.detail];
  return ["The repository's tests already fail, before any change:", ...lines].join('\n');
}
