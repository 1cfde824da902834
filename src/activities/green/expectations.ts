import picomatch from 'picomatch';
import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { LoadError, TestCase, TestReport } from '../../runners/report.ts';
import type { RunSpec } from '../contract.ts';
import type { Scope } from '../scope.ts';

/** What a report must hold, beyond having no failure. */
export interface Expectations {
  /** The repository or QA has supplied a test. */
  supplied: boolean;
  /** Tests of the base commit that must still run. */
  required: TestCase[];
  /** Test files that must show in the report, with nothing newly skipped. */
  files: string[];
  skippedBefore: Set<string>;
  isExcused(failure: TestCase | LoadError): boolean;
}

export function unlockedBy({ unlock }: RunSpec): (path: string) => boolean {
  // A folder's name stands for all that is in it.
  const globs = unlock.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
  const matches = globs.length > 0 ? picomatch(globs, { dot: true }) : () => false;
  return (path) => matches(path);
}

export async function readReport({ store }: Scope, id: string | null): Promise<TestReport | null> {
  return id ? JSON.parse(await store.readText(id)) : null;
}

export async function expectationsOf(scope: Scope, { base, start, tests }: RunState): Promise<Expectations> {
  const { cases = [], loadErrors = [] } = (await readReport(scope, tests.baseline)) ?? {};
  const included = new Set((await scope.store.changes(base, start)).map((change) => change.path));
  const isUnlocked = unlockedBy(scope.run);
  const isOpen = (file: string | null): boolean => file !== null && (included.has(file) || isUnlocked(file));
  const isTestFile = (file: string): boolean => roleOf(file, tests.suites) === 'test';
  const idsWith = (status: TestCase['status']): Set<string> => new Set(cases.filter((test) => test.status === status).map((test) => test.id));

  const mustRun = (test: TestCase): boolean => test.status === 'passed' || (test.status === 'failed' && tests.failing === 'fix');
  const isRetired = (test: TestCase): boolean => tests.retired.some((name) => test.id.endsWith(name) || test.name === name);
  const toMend = tests.failing === 'fix' ? loadErrors.flatMap((error) => error.file ?? []) : [];
  const failedBefore = idsWith('failed');
  const ownFiles = tests.files.filter(isTestFile);

  return {
    supplied: cases.length > 0 || loadErrors.length > 0 || ownFiles.length > 0,
    required: cases.filter((test) => mustRun(test) && !isOpen(test.file) && !isRetired(test)),
    files: [...ownFiles, ...toMend.filter(isTestFile)].filter((file) => !isUnlocked(file)),
    skippedBefore: idsWith('skipped'),
    isExcused(failure) {
      if (tests.failing !== 'allow' || (failure.file !== null && included.has(failure.file))) return false;
      if ('id' in failure) return failedBefore.has(failure.id);
      return !ownFiles.includes(failure.file ?? '') && loadErrors.some((error) => error.file === failure.file);
    },
  };
}

/** Where tests that must run did not. */
export function gapsIn(report: TestReport, { required, files, skippedBefore }: Expectations): string[] {
  const ran = new Set(report.cases.filter((test) => test.status !== 'skipped').map((test) => test.id));
  const lost = required.filter((test) => !ran.has(test.id)).map((test) => `The test '${test.id}' ran before the change and does not now`);

  const shown = new Set(report.cases.map((test) => test.file));
  // Some JUnit reports name no files at all.
  const namesFiles = report.cases.length === 0 || report.cases.some((test) => test.file !== null);
  const absent = files.filter((file) => namesFiles && !shown.has(file)).map((file) => `No test of ${file} ran`);

  const mustNotSkip = (test: TestCase): boolean => !skippedBefore.has(test.id) && (test.file === null ? files.length > 0 : files.includes(test.file));
  const skipped = report.cases.filter((test) => test.status === 'skipped' && mustNotSkip(test)).map((test) => `The test '${test.id}' was skipped`);
  return [...lost, ...absent, ...skipped];
}
