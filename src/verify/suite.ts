import type { Scope } from '../activities/scope.ts';
import type { RunState } from '../core/state.ts';
import {
  countTests,
  type LoadError,
  type Suite,
  type TestCase,
  type TestReport,
} from '../core/test-report.ts';
import { getFirstLine, joinParagraphs } from '../core/text.ts';
import type { SuiteResult } from '../engine/stage.ts';
import { type CleanReport, readReport, reportOn, suitesIn } from './clean-runner.ts';
import { checkCommand, passing } from './commands.ts';
import { type Expectations, findMissingTests, readExpectations } from './expectations.ts';
import { checkJunitReportIsReal, checkWithoutEngineersTests } from './false-passes.ts';
import { getFileRole } from './locks/roles.ts';
import { describeFailures } from './runners/summary.ts';
import { listUnlockedChanges } from './unlock.ts';

/** Runs the tests and the `checks` commands on the state's commit, and holds the report to what the run expects. */
export async function checkSuite(scope: Scope, state: RunState): Promise<SuiteResult> {
  const commands = scope.run.settings.checks;
  const expectations = await readExpectations(scope, state);
  const [tests, ...checks] = await Promise.all([
    checkTests(scope, state, expectations),
    ...commands.map((command) => checkCommand(scope, state.commit, command, 'The check')),
  ]);
  const all = [tests, ...checks];
  return {
    ...tests,
    // Not every test is in a file that is named like one.
    supplied:
      expectations.supplied ||
      (tests.report?.cases.some((test) => state.tests.files.includes(test.file ?? '')) ?? false),
    undefinedNames: await findUndefinedNames(scope, state, tests.report),
    failedChecks: commands.filter((_, index) => !checks[index]?.passed),
    passed: all.every((result) => result.passed),
    reasons: all.flatMap((result) => result.reasons),
    details: joinParagraphs(...all.map((result) => result.details)),
  };
}

async function checkTests(
  scope: Scope,
  state: RunState,
  expectations: Expectations,
): Promise<Judged> {
  const suites = await chooseSuites(scope, state);
  const report = suites.length > 0 ? await reportOn(scope, state.commit, suites) : null;
  if (!report || (report.status === 'no-tests' && !expectations.supplied)) {
    const nothing = { ...passing, report: null, counts: null, failing: [], gaps: [] };
    return expectations.supplied
      ? withGap(nothing, 'There are test files, but no runner was found for them')
      : nothing;
  }

  const judged = checkReport(report, expectations);
  if (!judged.passed || !expectations.supplied) return judged;
  const gap =
    (await checkTestsWereRed(scope, state)) ??
    (await checkWithoutEngineersTests(scope, state, report, expectations)) ??
    (await checkJunitReportIsReal(scope, state, report));
  return gap ? withGap(judged, gap) : judged;
}

/** The suites are fixed before the engineers start, unless there were none, or the user let them change the tests' set-up. */
async function chooseSuites(scope: Scope, state: RunState): Promise<Suite[]> {
  const { suites } = state.tests;
  const isTest = (path: string): boolean =>
    ['test', 'test-support'].includes(getFileRole(path, suites));
  const setUpChanged = (await listUnlockedChanges(scope, state)).some((path) => !isTest(path));
  return suites.length === 0 || setUpChanged ? suitesIn(scope, state.commit) : suites;
}

async function checkTestsWereRed(scope: Scope, { tests }: RunState): Promise<string | undefined> {
  // Where failing tests are the job, the fault may truly have been in them.
  const red = tests.failing === 'fix' ? null : await readReport(scope, tests.red);
  return red?.status === 'passed'
    ? 'Since QA last changed them, the tests pass without the work, so they prove nothing'
    : undefined;
}

function withGap(judged: Judged, gap: string): Judged {
  return { ...judged, passed: false, reasons: [gap], details: gap, gaps: [gap] };
}

export type Judged = Omit<SuiteResult, 'failedChecks' | 'supplied' | 'undefinedNames'>;

const failureCharacters = 8000;
const maxListed = 10;

const withoutResult: Partial<Record<TestReport['status'], string>> = {
  'no-tests': 'No test ran',
  'timed-out': 'The suite timed out',
  'could-not-start': 'The suite could not start',
  untrusted: 'The test report cannot be trusted',
};

/** Holds a report to what the run expects of it. */
export function checkReport(report: CleanReport, expectations: Expectations): Judged {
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
  const trouble = withoutResult[report.status];
  // A suite that did not get as far as its tests has gaps everywhere, and listing them would hide the cause.
  const gaps =
    trouble || loadErrors.length > 0 ? [] : shortenList(findMissingTests(report, expectations));
  const areAllKnown = failed.length + report.loadErrors.length > 0 && counts.passed > 0;
  const unexplained = report.status !== 'passed' && failing.length === 0 && !areAllKnown;
  const overall =
    trouble || unexplained
      ? [
          [trouble ?? 'The suite failed', getFirstLine(report.detail, 300)]
            .filter(Boolean)
            .join(': '),
        ]
      : [];

  const reasons = [...overall, ...shortenList(failing), ...gaps];
  const failures =
    failing.length + overall.length > 0
      ? describeFailures({ ...report, cases, loadErrors }, failureCharacters)
      : '';
  const details = [trouble, failures, ...gaps].filter(Boolean).join('\n');
  return { passed: reasons.length === 0, reasons, details, report, counts, failing, gaps };
}

/** The first few lines, each cut to fit, and a count of the rest. */
export function shortenList(lines: string[]): string[] {
  const listed = lines.slice(0, maxListed).map((line) => getFirstLine(line, 300));
  return lines.length > maxListed ? [...listed, `… and ${lines.length - maxListed} more`] : listed;
}

const pythonFrame = /^(\S+):\d+: in /gm;
const scriptFrame = /^\s+at (?:.*\()?(.+?):\d+:\d+\)?$/m;
/** With this, a name that the product has yet to define is an undefined name in the test. */
const importsEveryName = /^\s*from \S+ import \*/m;

/** QA's tests that load, but use a name which they never import. They are red, and no product could turn them green. */
async function findUndefinedNames(
  { store }: Scope,
  { commit, tests }: RunState,
  report: TestReport | null,
): Promise<LoadError[]> {
  const errors = new Map<string, LoadError>();
  for (const test of report?.cases ?? []) {
    const { file, message = '' } = test;
    if (!file || errors.has(file) || !tests.files.includes(file) || !failsOnOwnName(test)) continue;
    if (!importsEveryName.test((await store.readFile(commit, file)) ?? ''))
      errors.set(file, { file, message, cause: 'broken' });
  }
  return [...errors.values()];
}

/** The same error in the product is a bug that the test has found. */
function failsOnOwnName({ file, message = '' }: TestCase): boolean {
  if (/^E +NameError: name /m.test(message))
    return [...message.matchAll(pythonFrame)].at(-1)?.[1] === file;
  return (
    /^(ReferenceError: )?\S+ is not defined$/m.test(message) &&
    scriptFrame.exec(message)?.[1] === file
  );
}
