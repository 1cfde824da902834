import type { RunState } from '../core/state.ts';
import type { LoadError, Suite, TestCase, TestReport } from '../core/test-report.ts';
import { joinParagraphs } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { listAffectedTests, narrowExpectations } from './affected.ts';
import type { CleanRunner } from './clean-runner.ts';
import { checkCommand } from './commands.ts';
import { checkReport, type Expectations, noTests, readExpectations } from './expectations.ts';
import { findFalsePass } from './false-passes.ts';
import { getFileRole } from './locks/roles.ts';
import type { SuiteResult } from './results.ts';
import { listUnlockedChanges } from './unlock.ts';

const pythonFrame = /^(\S+):\d+: in /gm;
const scriptFrame = /^\s+at (?:.*\()?(.+?):\d+:\d+\)?$/m;
/** With this, a name that the source code has yet to define is an undefined name in the test. */
const importsEveryName = /^\s*from \S+ import \*/m;

/** Runs the tests and the `checks` commands on the state's commit, against what the run expects. */
export async function checkSuite(runner: CleanRunner, state: RunState): Promise<SuiteResult> {
  return checkFiles(runner, state, await readExpectations(runner.store, runner.run, state));
}

/** The same with only the test files that the change concerns, where those can be told. */
export async function checkAffectedTests(
  runner: CleanRunner,
  state: RunState,
): Promise<SuiteResult> {
  const expectations = await readExpectations(runner.store, runner.run, state);
  return checkFiles(
    runner,
    state,
    expectations,
    await listAffectedTests(runner.store, state, expectations),
  );
}

async function checkFiles(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
  onlyFiles?: string[],
): Promise<SuiteResult> {
  const { store, run } = runner;
  const commands = run.settings.checks;
  const [tests, ...checks] = await Promise.all([
    onlyFiles
      ? checkSomeTests(runner, state, expectations, onlyFiles)
      : checkTests(runner, state, expectations),
    ...commands.map((command) => checkCommand(runner, state.commit, command, 'The check')),
  ]);
  const all = [tests, ...checks];
  // Not every test is in a file that is named like one.
  const ranQaTest = tests.report?.cases.some((test) => state.tests.files.includes(test.file ?? ''));
  return {
    ...tests,
    supplied: expectations.supplied || ranQaTest === true,
    undefinedNames: await findUndefinedNames(store, state, tests.report),
    failedChecks: commands.filter((_, index) => !checks[index]?.passed),
    passed: all.every((result) => result.passed),
    reasons: all.flatMap((result) => result.reasons),
    details: joinParagraphs(...all.map((result) => result.details)),
  };
}

async function checkTests(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
): Promise<SuiteResult> {
  const suites = await chooseSuites(runner, state);
  const report = suites.length > 0 ? await runner.runTests(state.commit, suites) : null;
  if (!report || (report.status === 'no-tests' && !expectations.supplied)) {
    return expectations.supplied
      ? fail(noTests, 'There are test files, but no runner was found for them')
      : noTests;
  }

  const result = checkReport(report, expectations);
  if (!result.passed || !expectations.supplied) return result;
  const falsePass = await findFalsePass(runner, state, suites, report, expectations);
  return falsePass ? fail(result, falsePass) : result;
}

async function checkSomeTests(
  runner: CleanRunner,
  state: RunState,
  expectations: Expectations,
  onlyFiles: string[],
): Promise<SuiteResult> {
  if (onlyFiles.length === 0) return { ...noTests, onlyFiles };
  const report = await runner.runTests(state.commit, await chooseSuites(runner, state), {
    only: onlyFiles,
  });
  const result = checkReport(report, narrowExpectations(expectations, onlyFiles));
  // A failure that no test explains may come from leaving the others out, as with a coverage threshold.
  const isExplained =
    report.cases.some((test) => test.status === 'failed') ||
    report.loadErrors.some(({ file }) => file !== null);
  return result.passed || isExplained
    ? { ...result, onlyFiles }
    : checkTests(runner, state, expectations);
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
    ? runner.detectSuites(state.commit)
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
