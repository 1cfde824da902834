import { posix } from 'node:path';
import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import {
  countTests,
  hasUnknownLayout,
  type LoadError,
  type TestCase,
  type TestReport,
} from '../core/test-report.ts';
import { collapseWhitespace, getFirstLine } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { readReport } from './clean-runner.ts';
import { getFileRole } from './locks/roles.ts';
import { passing, type SuiteResult } from './results.ts';
import { describeFailures } from './runners/failure-messages.ts';
import { isGoTest } from './runners/layout.ts';
import { createUnlockMatcher } from './unlock.ts';

/** What a test report must hold, beyond having no failure. */
export interface Expectations {
  /** The repository or QA has supplied a test file. */
  supplied: boolean;
  /** For each earlier report, its tests that must still run. */
  required: TestCase[][];
  /** Test files that must show in the report. */
  files: string[];
  /** True of a file that no engineer can change, so that whatever renames its tests is honest. */
  isReadOnly(file: string | null): boolean;
  maySkip(test: TestCase): boolean;
  /** Whether running the suite may change this test file, as a generator of tests does. */
  mayAlter(file: string): boolean;
  /** True of a failure from before the run, which `--allow-failing` allows. */
  isKnownFailure(failure: TestCase | LoadError): boolean;
}

export const noTests: SuiteResult = {
  ...passing,
  report: null,
  counts: null,
  supplied: false,
  failing: [],
  missing: [],
  undefinedNames: [],
  checks: [],
  failedChecks: [],
};

/** The document that lists what `--allow-failing` allows. A follow-up run inherits it. */
export const allowedFailuresDocument = 'allowed failures';

const maxFailureLength = 8000;
const maxListed = 10;
const statusesWithoutResult: Partial<Record<TestReport['status'], string>> = {
  'no-tests': 'No test ran',
  'timed-out': 'The suite timed out',
  'could-not-start': 'The suite could not start',
  untrusted: 'The test report cannot be trusted',
};

const goTest = /^func (Test(?!Main\b)|Fuzz)|\/\/ Output:/m;
const mentionOfSkipping = /skip|ignore|todo|disabled|assum|xfail|\bx(it|test|describe)\b|\bmark\./i;

export async function readExpectations(
  store: Store,
  run: RunSpec,
  state: RunState,
): Promise<Expectations> {
  const { tests } = state;
  const [allowed, baseline, earlierReports, included] = await Promise.all([
    readAllowedFailures(store, state),
    readReport(store, tests.baseline),
    Promise.all(tests.held.map((id) => readReport(store, id) as Promise<TestReport>)),
    listIncludedPaths(store, state),
  ]);
  const { cases = [], loadErrors = [], altered = [] } = baseline ?? {};
  const isUnlocked = createUnlockMatcher(run);
  const isAllowed = (failure: TestCase | LoadError): boolean =>
    tests.failing === 'allow' && (allowed?.includes(toFailureName(failure)) ?? true);
  const isTestFile = (file: string | null): file is string =>
    file !== null && getFileRole(file, tests.suites) === 'test';
  const isLocked = (file: string | null): boolean =>
    file !== null && (tests.files.includes(file) || included.has(file));
  const isRequired = (test: TestCase): boolean =>
    !(test.file !== null && isUnlocked(test.file)) && !isRemovedOnPurpose(test, state);

  const mustRun = (test: TestCase): boolean =>
    test.status === 'passed' ||
    (test.status === 'failed' && tests.failing !== null && !isAllowed(test));
  const required = [
    cases.filter((test) => mustRun(test) && !included.has(test.file ?? '')),
    ...earlierReports.map((report) =>
      report.cases.filter((test) => test.status !== 'skipped' && isLocked(test.file)),
    ),
  ].map((earlier) => earlier.filter(isRequired));

  const toFix =
    tests.failing === 'fix' ? loadErrors.map((error) => error.file).filter(isTestFile) : [];
  const stillToFix = toFix.filter((file) => !included.has(file) && !tests.rewritten.includes(file));
  const ownFiles = await filterFilesWithTests(
    store,
    state,
    tests.files.filter(isTestFile),
    baseline,
  );
  const files = [...new Set([...ownFiles, ...stillToFix])].filter((file) => !isUnlocked(file));

  const withIncluded = included.size > 0 ? earlierReports[0] : undefined;
  const usersReports = [baseline ?? undefined, withIncluded].filter(
    (report) => report !== undefined,
  );
  const skippedBefore = new Set(usersReports.flatMap((report) => listIds('skipped', report.cases)));
  const mayHoldSkips = await findUnseenFilesThatSkip(
    store,
    state,
    [...toFix, ...[...included].filter(isTestFile)],
    usersReports.at(-1),
  );
  const failedBefore = new Set(listIds('failed', cases));

  // Which files are tests cannot be told for a runner that troupe does not know.
  const hasOwnTests = (tests.suites.some(hasUnknownLayout) ? tests.files : ownFiles).length > 0;

  return {
    supplied:
      baseline !== null ||
      hasOwnTests ||
      earlierReports.some((report) => report.cases.some((test) => isLocked(test.file))),
    required,
    files,
    // Where a report names no files, the run without the engineers' own tests shows a false stand-in.
    isReadOnly: (file) => file === null || getFileRole(file, tests.suites) !== 'code',
    maySkip({ id, file }) {
      if (skippedBefore.has(id)) return true;
      if (file === null) return files.length === 0;
      return (
        mayHoldSkips.has(file) || isUnlocked(file) || !(files.includes(file) || isLocked(file))
      );
    },
    mayAlter: (file) => altered.includes(file),
    isKnownFailure(failure) {
      if (!isAllowed(failure) || included.has(failure.file ?? '')) return false;
      if ('id' in failure) return failedBefore.has(failure.id);
      return !isLocked(failure.file) && loadErrors.some((error) => isSameError(error, failure));
    },
  };
}

/** The names of a report's failures, a line each. */
export function listFailureNames({ cases, loadErrors }: TestReport): string[] {
  return [...cases.filter((test) => test.status === 'failed'), ...loadErrors].map(toFailureName);
}

function toFailureName(failure: TestCase | LoadError): string {
  return collapseWhitespace(
    'id' in failure ? failure.id : `${failure.file ?? 'The suite'} does not load`,
  );
}

/** Undefined if the run keeps no such list. With `--allow-failing`, all the baseline's failures are then allowed. */
export async function readAllowedFailures(
  store: Store,
  { documents }: Pick<RunState, 'documents'>,
): Promise<string[] | undefined> {
  const id = documents[allowedFailuresDocument];
  return id ? (await store.readText(id)).split('\n').filter(Boolean) : undefined;
}

/** What `--include` brought in. */
export async function listIncludedPaths(
  store: Store,
  { base, start }: RunState,
): Promise<Set<string>> {
  return new Set((await store.listChanges(base, start)).map((change) => change.path));
}

/** Compares load errors. A run that broke off matches none, since it may not have reached QA's tests. */
function isSameError(earlier: LoadError, { file, message }: LoadError): boolean {
  if (file !== null || earlier.file !== null) return file === earlier.file;
  const summary = getFirstLine(message, 200);
  return summary === getFirstLine(earlier.message, 200) && !summary.includes('broke off');
}

/** Leaves out what is only named like a test: Go's helpers and benchmarks, and what the repository's own suite passed over. */
async function filterFilesWithTests(
  store: Store,
  { base, commit, tests }: RunState,
  files: string[],
  baseline: TestReport | null,
): Promise<string[]> {
  const goFiles = files.filter(isGoTest);
  const sources = await store.readBlobs(goFiles.map((file) => `${commit}:${file}`));
  const helpers = goFiles.filter(
    (_, index) => sources[index] && !goTest.test(String(sources[index])),
  );
  const unseen =
    baseline?.status === 'passed'
      ? files.filter((file) => !baseline.cases.some((test) => test.file === file))
      : [];
  const originals = await store.readBlobs(unseen.map((file) => `${base}:${file}`));
  const passedOver = unseen.filter(
    (file, index) => originals[index] && tests.rewritten.includes(file),
  );
  return files.filter((file) => !helpers.includes(file) && !passedOver.includes(file));
}

/** QA names a test that it removed, with or without its group, or its file. Only files that QA changed count. */
function isRemovedOnPurpose({ id, file }: TestCase, { tests }: RunState): boolean {
  if (file !== null && !tests.rewritten.includes(file)) return false;
  const isNamed = (name: string): boolean =>
    id === name || ['::', ' > ', '/', '.'].some((separator) => id.endsWith(separator + name));
  return tests.retired.some((name) => name === file || isNamed(name));
}

function listIds(status: TestCase['status'], cases: TestCase[]): string[] {
  return cases.filter((test) => test.status === status).map((test) => test.id);
}

/** Files that did not load and that mention skipping. No report says which of their tests the user skips. */
async function findUnseenFilesThatSkip(
  store: Store,
  { start }: RunState,
  files: string[],
  report: TestReport | undefined,
): Promise<Set<string>> {
  const unseen = files.filter((file) => !report?.cases.some((test) => test.file === file));
  const texts = await store.readBlobs(unseen.map((file) => `${start}:${file}`));
  return new Set(unseen.filter((_, index) => mentionOfSkipping.test(String(texts[index]))));
}

/** Compares a test report with what the run expects of it. */
export function checkReport(report: TestReport, expectations: Expectations): SuiteResult {
  const failed = report.cases.filter((test) => test.status === 'failed');
  const cases = failed.filter((test) => !expectations.isKnownFailure(test));
  const loadErrors = report.loadErrors.filter((error) => !expectations.isKnownFailure(error));
  const failing = [
    ...loadErrors.map(({ file, message }) =>
      file ? `${file} did not load` : `The suite did not load: ${getFirstLine(message, 200)}`,
    ),
    ...cases.map((test) => `The test '${test.id}' fails`),
  ];

  const counts = countTests(report);
  const trouble = statusesWithoutResult[report.status];
  // If the suite did not get as far as its tests all are missing, and a list would hide the cause.
  const missing =
    trouble || loadErrors.length > 0 ? [] : shortenList(findMissingTests(report, expectations));
  const areAllKnown = failed.length + report.loadErrors.length > 0 && counts.passed > 0;
  const unexplained = report.status !== 'passed' && failing.length === 0 && !areAllKnown;
  const summary = [trouble ?? 'The suite failed', getFirstLine(report.detail, 300)];
  const overall = trouble || unexplained ? [summary.filter(Boolean).join(': ')] : [];

  const reasons = [...overall, ...shortenList(failing), ...missing];
  const failures =
    failing.length + overall.length > 0
      ? describeFailures({ ...report, cases, loadErrors }, maxFailureLength)
      : '';
  const details = [trouble, failures, ...missing].filter(Boolean).join('\n');
  return {
    ...noTests,
    passed: reasons.length === 0,
    reasons,
    details,
    report,
    counts,
    failing,
    missing,
  };
}

/** The first few lines, each truncated to fit, and a count of the rest. */
export function shortenList(lines: string[]): string[] {
  const listed = lines.slice(0, maxListed).map((line) => getFirstLine(line, 300));
  return lines.length > maxListed ? [...listed, `… and ${lines.length - maxListed} more`] : listed;
}

/** Tests that must run and did not, a line each. */
function findMissingTests(report: TestReport, expectations: Expectations): string[] {
  const { required, files, maySkip, mayAlter } = expectations;
  const shown = new Set(report.cases.map((test) => test.file));
  // Some runners name no files. A broken test then shows that a file runs; see broken-tests.ts.
  const hasUnnamed = report.cases.some((test) => test.file === null);
  const extensions = new Set(report.cases.map((test) => posix.extname(test.file ?? '')));
  const isNamed = (file: string): boolean => !hasUnnamed || extensions.has(posix.extname(file));
  const lost = new Set(
    required
      .flatMap((earlier) => findLostTests(earlier, report.cases, expectations))
      .map((test) => test.id),
  );
  const skipped = report.cases.filter(
    (test) => test.status === 'skipped' && (lost.has(test.id) || !maySkip(test)),
  );
  for (const { id } of skipped) lost.delete(id);
  return [
    ...(report.altered ?? [])
      .filter((file) => !mayAlter(file))
      .map((file) => `${file} was rewritten while the suite ran`),
    ...[...lost].map((id) => `The test '${id}' ran before the change and does not now`),
    ...files
      .filter((file) => isNamed(file) && !shown.has(file))
      .map((file) => `No test of ${file} ran`),
    ...skipped.map((test) => `The test '${test.id}' was skipped`),
  ];
}

/**
 * Earlier tests that no longer run. QA may rename or move a test, and some names hold a date or a
 * random value, so a new test may stand in for one that is gone.
 */
function findLostTests(
  earlier: TestCase[],
  now: TestCase[],
  { isReadOnly, files }: Expectations,
): TestCase[] {
  const statuses = new Map(now.map((test) => [test.id, test.status]));
  const known = new Set(earlier.map((test) => test.id));
  const missing = earlier.filter((test) => (statuses.get(test.id) ?? 'skipped') === 'skipped');
  if (missing.length === 0) return [];
  const newcomers = now.filter(
    (test) => test.status !== 'skipped' && !known.has(test.id) && isReadOnly(test.file),
  );

  return missing.filter((test) => {
    if (statuses.has(test.id)) return true;
    const standIn = newcomers.findIndex(
      ({ file, name }) => file === test.file || (name === test.name && files.includes(file ?? '')),
    );
    if (standIn >= 0) newcomers.splice(standIn, 1);
    return standIn < 0;
  });
}
