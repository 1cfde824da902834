import { counted } from '../../figures.ts';
import { countsOf } from '../../runners/index.ts';
import type { TestCounts, TestReport } from '../../runners/report.ts';
import { readReport } from '../green/clean-runs.ts';
import type { Scope } from '../scope.ts';
import type { Evidence } from './index.ts';
import { bullets, code } from './markdown.ts';

/** What the engine ran, and what came of it. */
export async function describeChecks(
  scope: Scope,
  { state, suite, smoke, commandStages }: Evidence,
): Promise<string> {
  const { tests } = state;
  const [baseline, red] = await Promise.all([
    readReport(scope, tests.baseline),
    readReport(scope, tests.red),
  ]);
  const commands = tests.suites.map(({ command }) => code(command)).join(', ');
  const excused = (suite.counts?.failed ?? 0) - suite.failing.length;
  const lines = [
    suite.counts
      ? `Tests${commands && ` (${commands})`}: ${figures(suite.counts)}`
      : 'No tests ran',
    suite.counts && !suite.supplied && 'The engineers wrote all of those tests themselves',
    excused > 0 && `Excused, since they failed before the run began: ${excused}`,
    baseline && `On the commit that the run started from: ${figures(countsOf(baseline))}`,
    red && `With QA's tests and without the work, ${describeRed(red)}`,
    ...scope.run.settings.checks.map(
      (command) =>
        `Check ${code(command)}: ${suite.failedChecks.includes(command) ? 'failed' : 'passed'}`,
    ),
    ...commandStages.map(
      ({ name, command, passed }) =>
        `Stage ${code(name)} (${code(command)}): ${passed ? 'passed' : 'failed'}`,
    ),
    state.smoke &&
      `Smoke check ${code(state.smoke.command)}: ${smoke.passed ? 'passed, and fails with the product removed' : 'failed'}`,
  ];
  return bullets(lines.filter((line) => typeof line === 'string'));
}

function figures({ passed, failed, skipped }: TestCounts): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

function describeRed({ status, cases, loadErrors }: TestReport): string {
  const failed = cases.filter((test) => test.status === 'failed').length;
  const faults = [
    ...(failed > 0 ? [`${counted(failed, 'test')} failed`] : []),
    ...(loadErrors.length > 0 ? [`${counted(loadErrors.length, 'file')} did not load`] : []),
  ];
  if (faults.length > 0) return `the suite was red: ${faults.join(' and ')}`;
  return status === 'passed' ? 'the suite passed' : 'the suite gave no result';
}
