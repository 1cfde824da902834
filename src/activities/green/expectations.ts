import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { LoadError, TestCase, TestReport } from '../../runners/report.ts';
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
  const isTestFile = (file: string | null): file is string => file !== null && roleOf(file, tests.suites) === 'test';
  const isGuarded = (file: string | null): boolean => file !== null && (tests.files.includes(file) || included.has(file));
  const isHeld = (test: TestCase): boolean => !(test.file !== null && isUnlocked(test.file)) && !isRetired(test, state);

  const mustRun = (test: TestCase): boolean => test.status === 'passed' || (test.status === 'failed' && tests.failing === 'fix');
  const required = [
    cases.filter((test) => mustRun(test) && !included.has(test.file ?? '')),
    ...held.map((report) => report.cases.filter((test) => test.status !== 'skipped' && isGuarded(test.file))),
  ].map((earlier) => earlier.filter(isHeld));

  const toMend = tests.failing === 'fix' ? loadErrors.map((error) => error.file).filter(isTestFile) : [];
  const stillToMend = toMend.filter((file) => !included.has(file) && !tests.rewritten.includes(file));
  const files = [...new Set([...tests.files.filter(isTestFile), ...stillToMend])].filter((file) => !isUnlocked(file));

  const usersReports = [baseline ?? [], included.size > 0 ? held.slice(0, 1) : []].flat();
  const skippedBefore = new Set(usersReports.flatMap((report) => idsWith('skipped', report.cases)));
  const mayHoldSkips = await unseenFilesThatSkip(scope, state, [...toMend, ...[...included].filter(isTestFile)], usersReports.at(-1));
  const failedBefore = new Set(idsWith('failed', cases));

  return {
    supplied: baseline !== null || held.some((report) => report.cases.some((test) => isGuarded(test.file))) || tests.files.some(isTestFile),
    required,
    files,
    isSealed: isTestFile,
    maySkip({ id, file }) {
      if (skippedBefore.has(id)) return true;
      return file === null ? files.length === 0 : mayHoldSkips.has(file) || isUnlocked(file) || !(files.includes(file) || isGuarded(file));
    },
    mayAlter: (file) => altered.includes(file),
    isExcused(failure) {
      if (tests.failing !== 'allow' || included.has(failure.file ?? '')) return false;
      if ('id' in failure) return failedBefore.has(failure.id);
      return !isGuarded(failure.file) && loadErrors.some((error) => error.file === failure.file);
    },
  };
}

/** What `--include` brought in. */
export async function includedPaths({ store }: Scope, { base, start }: RunState): Promise<Set<string>> {
  return new Set((await store.changes(base, start)).map((change) => change.path));
}

/** QA retires a test by its name, with or without what holds it, or by its file; and only in a file that QA changed. */
function isRetired({ id, file }: TestCase, { tests }: RunState): boolean {
  if (file !== null && !tests.rewritten.includes(file)) return false;
  const isNamed = (name: string): boolean => id === name || ['::', ' > ', '/', '.'].some((separator) => id.endsWith(separator + name));
  return tests.retired.some((name) => name === file || isNamed(name));
}

function idsWith(status: TestCase['status'], cases: TestCase[]): string[] {
  return cases.filter((test) => test.status === status).map((test) => test.id);
}

/** No report tells which tests the user skips in a file that did not load, so only its text can. */
async function unseenFilesThatSkip({ store }: Scope, { start }: RunState, files: string[], report: TestReport | undefined): Promise<Set<string>> {
  const unseen = files.filter((file) => !report?.cases.some((test) => test.file === file));
  const texts = await store.readBlobs(unseen.map((file) => `${start}:${file}`));
  return new Set(unseen.filter((_, index) => mentionOfSkipping.test(String(texts[index]))));
}
