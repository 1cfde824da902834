import type { SuiteResult } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { countsOf, describeFailures } from '../../runners/index.ts';
import type { TestReport } from '../../runners/report.ts';
import { headline } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { reportOn, suitesIn } from './clean-runs.ts';
import { checkCommand, passing } from './commands.ts';
import { type Expectations, expectationsOf, gapsIn } from './expectations.ts';

type TestsResult = Omit<SuiteResult, 'failedChecks'>;

const failureCharacters = 8000;
const mostListed = 10;

const withoutResult: Partial<Record<TestReport['status'], string>> = {
  'no-tests': 'No test ran',
  'timed-out': 'The suite timed out',
  'could-not-start': 'The suite could not start',
  untrusted: 'The test report cannot be trusted',
};

/** Runs the tests and the `checks` commands on the state's commit, and holds the report to what the run expects. */
export async function checkSuite(scope: Scope, state: RunState): Promise<SuiteResult> {
  const [tests, ...checks] = await Promise.all([
    checkTests(scope, state),
    ...scope.run.settings.checks.map((command) => checkCommand(scope, state.commit, command, 'The check')),
  ]);
  const all = [tests, ...checks];
  return {
    ...tests,
    failedChecks: scope.run.settings.checks.filter((_, index) => !checks[index]?.passed),
    passed: all.every((result) => result.passed),
    reasons: all.flatMap((result) => result.reasons),
    details: all.map((result) => result.details).filter(Boolean).join('\n\n'),
  };
}

async function checkTests(scope: Scope, state: RunState): Promise<TestsResult> {
  // Tests that only engineers wrote can make a run red, though never green.
  const suites = state.tests.suites.length > 0 ? state.tests.suites : await suitesIn(scope, state.commit);
  const [expectations, report] = await Promise.all([
    expectationsOf(scope, state),
    suites.length > 0 ? reportOn(scope, state.commit, suites) : null,
  ]);
  if (report && (expectations.supplied || report.status !== 'no-tests')) return judgeReport(report, expectations);

  const none = { report: null, counts: null, failing: [], gaps: [] };
  if (!expectations.supplied) return { ...passing, ...none };
  const reason = 'There are test files, but no runner was found for them';
  return { ...none, passed: false, reasons: [reason], details: reason };
}

export function judgeReport(report: TestReport, expectations: Expectations): TestsResult {
  const failed = report.cases.filter((test) => test.status === 'failed');
  const cases = failed.filter((test) => !expectations.isExcused(test));
  const loadErrors = report.loadErrors.filter((error) => !expectations.isExcused(error));
  const failing = [...loadErrors.map((error) => `${error.file ?? 'The suite'} did not load`), ...cases.map((test) => `The test '${test.id}' fails`)];

  const counts = countsOf(report);
  const trouble = withoutResult[report.status];
  // A suite that did not get as far as its tests has gaps everywhere, and listing them would hide the cause.
  const gaps = trouble || loadErrors.length > 0 ? [] : gapsIn(report, expectations);
  const allExcused = failed.length + report.loadErrors.length > 0 && counts.passed > 0;
  const unexplained = report.status !== 'passed' && failing.length === 0 && !allExcused;
  const overall = trouble || unexplained ? [[trouble ?? 'The suite failed', headline(report.detail, 300)].filter(Boolean).join(': ')] : [];

  const reasons = [...overall, ...shortened(failing), ...shortened(gaps)];
  const failures = failing.length > 0 || overall.length > 0 ? describeFailures({ ...report, cases, loadErrors }, failureCharacters) : '';
  const details = [...overall, failures, ...shortened(gaps)].filter(Boolean).join('\n');
  return { passed: reasons.length === 0, reasons, details, report, counts, failing, gaps: shortened(gaps) };
}

function shortened(lines: string[]): string[] {
  const listed = lines.slice(0, mostListed).map((line) => headline(line, 300));
  return lines.length > mostListed ? [...listed, `… and ${lines.length - mostListed} more`] : listed;
}
