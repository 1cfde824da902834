import type { TestCase, TestReport } from '../../core/test-report.ts';
import { emptyReport } from './verdict.ts';

const gravestStatusFirst: TestReport['status'][] = [
  'untrusted',
  'timed-out',
  'could-not-start',
  'failed',
  'did-not-compile',
  'passed',
];
const gravity: Record<TestCase['status'], number> = { skipped: 0, passed: 1, failed: 2 };

/** One report for all suites. A test that two suites ran counts once, as failed if either says so. */
export function mergeReports(reports: TestReport[]): TestReport {
  if (reports.length === 0) return emptyReport('no-tests', 'The repository has no tests.');
  const status =
    gravestStatusFirst.find((candidate) => reports.some((report) => report.status === candidate)) ??
    'no-tests';
  const cases = new Map<string, TestCase>();
  for (const test of reports.flatMap((report) => report.cases)) {
    const earlier = cases.get(test.id);
    if (!earlier || gravity[test.status] > gravity[earlier.status]) cases.set(test.id, test);
  }
  const details = status === 'passed' ? [] : reports.map((report) => report.detail).filter(Boolean);
  return {
    status,
    cases: [...cases.values()],
    loadErrors: reports.flatMap((report) => report.loadErrors),
    detail: details.join('\n\n'),
  };
}
