import type { SuiteResult } from '../../registry/context.ts';
import { countsOf, describeFailures } from '../../runners/index.ts';
import type { TestReport } from '../../runners/report.ts';
import { headline } from '../../text.ts';
import type { CleanReport } from './clean-runs.ts';
import type { Expectations } from './expectations.ts';
import { gapsIn } from './gaps.ts';

export type Judged = Omit<SuiteResult, 'failedChecks' | 'supplied' | 'undefinedNames'>;

const failureCharacters = 8000;
const mostListed = 10;

const withoutResult: Partial<Record<TestReport['status'], string>> = {
  'no-tests': 'No test ran',
  'timed-out': 'The suite timed out',
  'could-not-start': 'The suite could not start',
  untrusted: 'The test report cannot be trusted',
};

/** Holds a report to what the run expects of it. */
export function judgeReport(report: CleanReport, expectations: Expectations): Judged {
  const failed = report.cases.filter((test) => test.status === 'failed');
  const cases = failed.filter((test) => !expectations.isExcused(test));
  const loadErrors = report.loadErrors.filter((error) => !expectations.isExcused(error));
  const failing = [
    ...loadErrors.map(({ file, message }) =>
      file ? `${file} did not load` : `The suite did not load: ${headline(message, 200)}`,
    ),
    ...cases.map((test) => `The test '${test.id}' fails`),
  ];

  const counts = countsOf(report);
  const trouble = withoutResult[report.status];
  // A suite that did not get as far as its tests has gaps everywhere, and listing them would hide the cause.
  const gaps = trouble || loadErrors.length > 0 ? [] : shortened(gapsIn(report, expectations));
  const allExcused = failed.length + report.loadErrors.length > 0 && counts.passed > 0;
  const unexplained = report.status !== 'passed' && failing.length === 0 && !allExcused;
  const overall =
    trouble || unexplained
      ? [[trouble ?? 'The suite failed', headline(report.detail, 300)].filter(Boolean).join(': ')]
      : [];

  const reasons = [...overall, ...shortened(failing), ...gaps];
  const failures =
    failing.length + overall.length > 0
      ? describeFailures({ ...report, cases, loadErrors }, failureCharacters)
      : '';
  const details = [trouble, failures, ...gaps].filter(Boolean).join('\n');
  return { passed: reasons.length === 0, reasons, details, report, counts, failing, gaps };
}

/** The first few lines, each cut to fit, and a count of the rest. */
export function shortened(lines: string[]): string[] {
  const listed = lines.slice(0, mostListed).map((line) => headline(line, 300));
  return lines.length > mostListed
    ? [...listed, `… and ${lines.length - mostListed} more`]
    : listed;
}
