import { isBlocking, type RunState } from '../core/state.ts';
import type { LoadError, Suite, TestCase, TestReport } from '../core/test-report.ts';
import { joinParagraphs } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { listAffectedTests, narrowExpectations } from './affected.ts';
import { checkCommands } from './checks/run.ts';
import type { CleanRunner } from './clean-runner.ts';
import { checkReport, type Expectations, noTests, readExpectations } from './expectations.ts';
import { findFalsePass } from './false-passes.ts';
import { checkWithReruns, confirmRepairs, type TestRun } from './flaky.ts';
import { getFileRole } from './locks/roles.ts';
import type { SuiteResult } from './results.ts';
import { dropLeftOut } from './side-projects.ts';
import { listUnlockedChanges } from './unlock.ts';

const testScript = /^(npm|pnpm|yarn)( run)? test$/;
const pythonFrame = /^(\S+):\d+: in /gm;
const scriptFrame = /^\s+at (?:.*\()?(.+?):\d+:\d+\)?$/m;
/** With this, a name that the source code has yet to define is an undefined name in the test. */
const importsEveryName = /^\s*from \S+ import \*/m;

/** How much is run. */
interface Extent {
  onlyFiles?: string[] | undefined;
  /** With the repository's own checks, and reruns of the tests that have been repaired. */
  isThorough: boolean;
  /** A failure is news, and is run again. Before the code is written, QA's tests are meant to fail. */
  rerunsFailures: boolean;
}

/** Runs the tests and the checks on the state's commit, against what the run expects. */
export async function checkSuite(runner: CleanRunner, state: RunState): Promise<SuiteResult> {
  const expectations = await readExpectations(runner.store, runner.run, state);
  return checkFiles(runner, state, expectations, { isThorough: true, rerunsFailures: true });
}

/** Runs the whole suite to show an agent how the work stands. It cannot make a run green. */
export async function previewSuite(runner: CleanRunner, state: RunState): Promise<SuiteResult> {
  const expectations = await readExpectations(runner.store, runner.run, state);
  return checkFiles(runner, state, expectations, choosePartialExtent(state));
}

/** The same with only the test files that the change concerns, where those can be told. */
export async function checkAffectedTests(
  runner: CleanRunner,
  state: RunState,
): Promise<SuiteResult> {
  const expectations = await readExpectations(runner.store, runner.run, state);
  const onlyFiles = await listAffectedTests(runner.store, state, expectations);
  return checkFiles(runner, state, expectations, { ...choosePartialExtent(state), onlyFiles });
}

/** While the work goes on, the slower steps are taken only to see whether a failure is repaired. */
function choosePartialExtent({ reviews, built }: RunState): Extent {
  const isThorough = reviews.suite !== undefined && isBlocking(reviews.suite);
  return { isThorough, rerunsFailures: built.length > 0 };
}

async function checkFiles(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
  extent: Extent,
): Promise<SuiteResult> {
  const { store } = runner;
  const [tests, checks] = await Promise.all([
    extent.onlyFiles
      ? checkSomeTests(runner, state, expectations, extent, extent.onlyFiles)
      : checkTests(runner, state, expectations, extent),
    checkCommands(
      runner,
      state,
      extent.isThorough,
      async () => !extent.onlyFiles && passesTestScript(runner, state),
    ),
  ]);
  const all = [tests, ...checks];
  // Not every test is in a file that is named like one.
  const ranQaTest = tests.report?.cases.some((test) => state.tests.files.includes(test.file ?? ''));
  return {
    ...tests,
    supplied: expectations.supplied || ranQaTest === true,
    undefinedNames: await findUndefinedNames(store, state, tests.report),
    checks: checks.map(({ command, source, status }) => ({ command, source, status })),
    failedChecks: checks.filter(({ passed }) => !passed).map(({ command }) => command),
    passed: all.every((result) => result.passed),
    reasons: all.flatMap((result) => result.reasons),
    details: joinParagraphs(...all.map((result) => result.details)),
  };
}

async function checkTests(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
  extent: Extent,
): Promise<SuiteResult> {
  const suites = await chooseSuites(runner, state);
  const report = suites.length > 0 ? await runner.runTests(state.commit, suites) : null;
  if (!report || (report.status === 'no-tests' && !expectations.supplied)) {
    return expectations.supplied
      ? fail(noTests, 'There are test files, but no runner was found for them')
      : noTests;
  }

  const run = { commit: state.commit, suites };
  const result = await judgeReport(runner, state, run, report, expectations, extent);
  if (!result.passed || !expectations.supplied) return result;
  const falsePass = await findFalsePass(
    runner,
    state,
    suites,
    result.report ?? report,
    expectations,
  );
  return falsePass ? fail(result, falsePass) : result;
}

/** Whether the suite is the root package's `test` script as it was at the start, and that passes. */
async function passesTestScript(runner: CleanRunner, state: RunState): Promise<boolean> {
  const suites = await chooseSuites(runner, state);
  const isScript = suites.some(({ command, program }) => !program && testScript.test(command));
  if (!isScript || suites !== state.tests.suites) return false;
  return (await runner.runTests(state.commit, suites)).status === 'passed';
}

async function checkSomeTests(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
  extent: Extent,
  onlyFiles: string[],
): Promise<SuiteResult> {
  if (onlyFiles.length === 0) return { ...noTests, onlyFiles };
  const run = { commit: state.commit, suites: await chooseSuites(runner, state), only: onlyFiles };
  const report = await runner.runTests(run.commit, run.suites, { only: onlyFiles });
  const narrowed = narrowExpectations(expectations, onlyFiles);
  const result = await judgeReport(runner, state, run, report, narrowed, extent);
  // A failure that no test explains may come from leaving the others out, as with a coverage threshold.
  const isExplained =
    (result.report ?? report).cases.some((test) => test.status === 'failed') ||
    report.loadErrors.some(({ file }) => file !== null);
  return result.passed || isExplained
    ? { ...result, onlyFiles }
    : checkTests(runner, state, expectations, extent);
}

async function judgeReport(
  runner: CleanRunner,
  state: RunState,
  run: TestRun,
  report: TestReport,
  expectations: Expectations,
  { isThorough, rerunsFailures }: Extent,
): Promise<SuiteResult> {
  const result = rerunsFailures
    ? await checkWithReruns(runner, state, run, report, expectations)
    : checkReport(report, expectations);
  if (!result.passed || !isThorough) return result;
  return (
    (await confirmRepairs(runner, state, run, result.report ?? report, expectations)) ?? result
  );
}

/**
 * The suites to run. They are fixed before the engineers start, unless there were none, or the user
 * let the engineers change the tests' set-up.
 */
async function chooseSuites(runner: CleanRunner, state: RunState): Promise<Suite[]> {
  const { suites } = state.tests;
  const isTest = (path: string): boolean =>
    ['test', 'test-support'].includes(getFileRole(path, suites));
  const unlocked = await listUnlockedChanges(runner.store, runner.run, state);
  return suites.length === 0 || !unlocked.every(isTest)
    ? dropLeftOut(await runner.detectSuites(state.commit), state.tests)
    : suites;
}

function fail(result: SuiteResult, reason: string): SuiteResult {
  return { ...result, passed: false, reasons: [reason], details: reason, missing: [reason] };
}

/** QA's tests that load, but use a name which they never import. No source code could make them pass. */
async function findUndefinedNames(
  store: Store,
  { commit, tests }: RunState,
  report: TestReport | null,
): Promise<LoadError[]> {
  const errors = new Map<string, LoadError>();
  for (const test of report?.cases ?? []) {
    const { file, message = '' } = test;
    if (!file || errors.has(file) || !tests.files.includes(file) || !failsOnOwnName(test)) continue;
    const text = (await store.readFile(commit, file)) ?? '';
    if (!importsEveryName.test(text)) errors.set(file, { file, message, cause: 'broken' });
  }
  return [...errors.values()];
}

/** True if the undefined name is in the test itself. In the source code, it is a bug that the test found. */
function failsOnOwnName({ file, message = '' }: TestCase): boolean {
  if (/^E +NameError: name /m.test(message))
    return [...message.matchAll(pythonFrame)].at(-1)?.[1] === file;
  return (
    /^(ReferenceError: )?\S+ is not defined$/m.test(message) &&
    scriptFrame.exec(message)?.[1] === file
  );
}
