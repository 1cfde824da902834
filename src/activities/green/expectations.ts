import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import { isGoTest } from '../../runners/layout.ts';
import type { LoadError, TestCase, TestReport } from '../../runners/report.ts';
import { headline } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { type CleanReport, readReport } from './clean-runs.ts';
import { unlockedBy } from './unlock.ts';

/** What a report must hold, beyond having no failure. */
export interface Expectations {
  /** The repository or QA has supplied a test file. */
  supplied: boolean;
  /** For each earlier report, its tests that must still run. */
  required: TestCase[][];
  /** Test files that must show in the report. */
  files: string[];
  /** No engineer can change this file, so whatever renames its tests is honest. */
  isSealed(file: string | null): boolean;
  maySkip(test: TestCase): boolean;
  /** Whether running the suite may change this test file, as a generator of tests does. */
  mayAlter(file: string): boolean;
  isExcused(failure: TestCase | LoadError): boolean;
}

const goTest = /^func (Test(?!Main\b)|Fuzz)|\/\/ Output:/m;
const mentionOfSkipping = /skip|ignore|todo|disabled|assum|xfail|\bx(it|test|describe)\b|\bmark\./i;

export async function expectationsOf(scope: Scope, state: RunState): Promise<Expectations> {
  const { tests } = state;
  const [baseline, held, included] = await Promise.all([
    readReport(scope, tests.baseline),
    Promise.all(tests.held.map((id) => readReport(scope, id) as Promise<CleanReport>)),
    includedPaths(scope, state),
  ]);
  const { cases = [], loadErrors = [], altered = [] } = baseline ?? {};
  const isUnlocked = unlockedBy(scope.run);
  const isTestFile = (file: string | null): file is string =>
    file !== null && roleOf(file, tests.suites) === 'test';
  const isGuarded = (file: string | null): boolean =>
    file !== null && (tests.files.includes(file) || included.has(file));
  const isHeld = (test: TestCase): boolean =>
    !(test.file !== null && isUnlocked(test.file)) && !isRetired(test, state);

  const mustRun = (test: TestCase): boolean =>
    test.status === 'passed' || (test.status === 'failed' && tests.failing === 'fix');
  const required = [
    cases.filter((test) => mustRun(test) && !included.has(test.file ?? '')),
    ...held.map((report) =>
      report.cases.filter((test) => test.status !== 'skipped' && isGuarded(test.file)),
    ),
  ].map((earlier) => earlier.filter(isHeld));

  const toMend =
    tests.failing === 'fix' ? loadErrors.map((error) => error.file).filter(isTestFile) : [];
  const stillToMend = toMend.filter(
    (file) => !included.has(file) && !tests.rewritten.includes(file),
  );
  const ownFiles = await thoseWithTests(scope, state, tests.files.filter(isTestFile), baseline);
  const files = [...new Set([...ownFiles, ...stillToMend])].filter((file) => !isUnlocked(file));

  const withIncluded = included.size > 0 ? held[0] : undefined;
  const usersReports = [baseline ?? undefined, withIncluded].filter(
    (report) => report !== undefined,
  );
  const skippedBefore = new Set(usersReports.flatMap((report) => idsWith('skipped', report.cases)));
  const mayHoldSkips = await unseenFilesThatSkip(
    scope,
    state,
    [...toMend, ...[...included].filter(isTestFile)],
    usersReports.at(-1),
  );
  const failedBefore = new Set(idsWith('failed', cases));

  // Which files are tests cannot be told for a runner that troupe does not know.
  const hasOwnTests =
    (tests.suites.some((suite) => suite.runner === 'junit') ? tests.files : ownFiles).length > 0;

  return {
    supplied:
      baseline !== null ||
      hasOwnTests ||
      held.some((report) => report.cases.some((test) => isGuarded(test.file))),
    required,
    files,
    isSealed: isTestFile,
    maySkip({ id, file }) {
      if (skippedBefore.has(id)) return true;
      if (file === null) return files.length === 0;
      return (
        mayHoldSkips.has(file) || isUnlocked(file) || !(files.includes(file) || isGuarded(file))
      );
    },
    mayAlter: (file) => altered.includes(file),
    isExcused(failure) {
      if (tests.failing !== 'allow' || included.has(failure.file ?? '')) return false;
      if ('id' in failure) return failedBefore.has(failure.id);
      return !isGuarded(failure.file) && loadErrors.some((error) => isSameError(error, failure));
    },
  };
}

/** What `--include` brought in. */
export async function includedPaths(
  { store }: Scope,
  { base, start }: RunState,
): Promise<Set<string>> {
  return new Set((await store.changes(base, start)).map((change) => change.path));
}

/** A run that broke off is like no other, since it may not have reached QA's tests. */
function isSameError(earlier: LoadError, { file, message }: LoadError): boolean {
  if (file !== null || earlier.file !== null) return file === earlier.file;
  const summary = headline(message, 200);
  return summary === headline(earlier.message, 200) && !summary.includes('broke off');
}

/** Leaves out what is only named like a test: Go's helpers and benchmarks, and what the repository's own suite passed over. */
async function thoseWithTests(
  { store }: Scope,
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

/** QA retires a test by its name, with or without what holds it, or by its file; and only in a file that QA changed. */
function isRetired({ id, file }: TestCase, { tests }: RunState): boolean {
  if (file !== null && !tests.rewritten.includes(file)) return false;
  const isNamed = (name: string): boolean =>
    id === name || ['::', ' > ', '/', '.'].some((separator) => id.endsWith(separator + name));
  return tests.retired.some((name) => name === file || isNamed(name));
}

function idsWith(status: TestCase['status'], cases: TestCase[]): string[] {
  return cases.filter((test) => test.status === status).map((test) => test.id);
}

/** No report tells which tests the user skips in a file that did not load, so only its text can. */
async function unseenFilesThatSkip(
  { store }: Scope,
  { start }: RunState,
  files: string[],
  report: TestReport | undefined,
): Promise<Set<string>> {
  const unseen = files.filter((file) => !report?.cases.some((test) => test.file === file));
  const texts = await store.readBlobs(unseen.map((file) => `${start}:${file}`));
  return new Set(unseen.filter((_, index) => mentionOfSkipping.test(String(texts[index]))));
}
