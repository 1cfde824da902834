import type { RunState } from '../core/state.ts';
import type { LoadError, TestCase, TestReport } from '../core/test-report.ts';
import type { Store } from '../git/store.ts';
import { readReport } from './clean-runner.ts';
import type { Expectations } from './expectations.ts';
import { getFileRole } from './locks/roles.ts';
import type { SuiteResult } from './results.ts';

// Which test files a change concerns. They are run while the work goes on; the whole suite decides at the end.

const maxFailingFiles = 50;

/** QA's test files, and those that have been seen to fail. Undefined if only the whole suite will do. */
export async function listAffectedTests(
  store: Store,
  { tests, failingFiles = [], commit }: RunState,
  { isKnownFailure }: Expectations,
): Promise<string[] | undefined> {
  const baseline = await readReport(store, tests.baseline);
  if (!baseline || failingFiles === 'all') return undefined;
  const toFix = listFailures(baseline).filter((failure) => !isKnownFailure(failure));
  const collected = new Set(baseline.cases.map((test) => test.file));
  const isTest = (path: string): boolean => {
    const role = getFileRole(path, tests.suites);
    return role === 'test' || (role === 'test-support' && collected.has(path));
  };
  // Any test may depend on a helper, a fixture or a setting. A new file may be a test that no name gives away.
  if (!tests.files.every(isTest)) return undefined;
  if (toFix.some(({ file }) => file === null)) return undefined;
  if (baseline.status !== 'passed' && listFailures(baseline).length === 0) return undefined;

  const present = new Set(await store.listFiles(commit));
  const files = [...tests.files, ...failingFiles, ...toFix.flatMap(({ file }) => file ?? [])];
  // A test that is gone is missed only by a run that should have held it.
  if (![...files, ...tests.rewritten].every((path) => present.has(path))) return undefined;
  const affected = [...new Set(files)].sort();
  const isEveryTest = [...collected].every((file) => file === null || affected.includes(file));
  return isEveryTest ? undefined : affected;
}

/** What is expected of a run of only these files. */
export function narrowExpectations(expectations: Expectations, files: string[]): Expectations {
  return {
    ...expectations,
    required: expectations.required.map((cases) => keepInFiles(cases, files)),
    files: expectations.files.filter((file) => files.includes(file)),
  };
}

/** A result as it would be had only these files been run, for comparison with such a run. */
export function narrowResult(result: SuiteResult, files: string[] | undefined): SuiteResult {
  const { report } = result;
  if (!files || !report) return result;
  const loadErrors = report.loadErrors.filter(({ file }) => file === null || files.includes(file));
  return { ...result, report: { ...report, cases: keepInFiles(report.cases, files), loadErrors } };
}

/** The state's `failingFiles` after a run of the whole suite. */
export function updateFailingFiles(
  { failingFiles = [] }: RunState,
  { passed, reasons, report, failing, missing, failedChecks }: SuiteResult,
): RunState['failingFiles'] {
  const onlyChecksFail =
    failing.length + missing.length === 0 && reasons.length <= failedChecks.length;
  if (passed || onlyChecksFail) return failingFiles === 'all' ? [] : failingFiles;
  const found = report ? listFailures(report).map(({ file }) => file) : [];
  const files = [...new Set([...(failingFiles === 'all' ? [] : failingFiles), ...found])];
  const named = files.filter((file) => file !== null);
  const explainsIt = failing.length > 0 && missing.length === 0 && named.length === files.length;
  return explainsIt && named.length <= maxFailingFiles ? named : 'all';
}

function listFailures({ cases, loadErrors }: TestReport): (TestCase | LoadError)[] {
  return [...cases.filter((test) => test.status === 'failed'), ...loadErrors];
}

function keepInFiles(cases: TestCase[], files: string[]): TestCase[] {
  return cases.filter(({ file }) => file !== null && files.includes(file));
}
