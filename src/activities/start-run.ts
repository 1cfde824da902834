import type { RunState } from '../registry/state.ts';
import { countsOf } from '../runners/index.ts';
import type { TestReport } from '../runners/report.ts';
import { headline } from '../text.ts';
import type { StartInput } from './contract.ts';
import { reportOn, suitesIn } from './green/clean-runs.ts';
import { guardTests } from './green/guard.ts';
import { PauseError } from './pause.ts';
import type { Scope } from './scope.ts';

/** Runs the repository's suite as it stands, before any model is paid, and puts its tests under guard. */
export async function startRun(scope: Scope, { state, failing }: StartInput): Promise<Partial<RunState>> {
  const { base, start } = state;
  const suites = await suitesIn(scope, base);
  if (suites.length > 0) scope.notify('Running the repository\'s tests before any change');
  const report = suites.length > 0 ? await reportOn(scope, base, suites, true) : null;
  const hasTests = report !== null && report.status !== 'no-tests';
  if (hasTests) scope.emit({ kind: 'tests', counts: countsOf(report) });
  if (hasTests && report.status !== 'passed' && !failing) throw new PauseError({ kind: 'failing-tests' }, describeBaseline(report));

  const tests = { ...state.tests, suites, failing, baseline: hasTests ? await scope.store.saveText(JSON.stringify(report)) : null };
  if (start === base) return { tests };
  return { tests: { ...(await guardTests(scope, { ...state, tests, commit: base }, start, [])), rewritten: [] } };
}

function describeBaseline({ cases, loadErrors, detail }: TestReport): string {
  const failures = [
    ...loadErrors.map((error) => `${error.file ?? 'the suite'} does not load: ${headline(error.message, 200)}`),
    ...cases.filter((test) => test.status === 'failed').map((test) => test.id),
  ];
  const more = failures.length > 10 ? [`… and ${failures.length - 10} more`] : [];
  const lines = failures.length > 0 ? [...failures.slice(0, 10), ...more].map((line) => `  ${line}`) : [detail];
  return ['The repository\'s tests already fail, before any change:', ...lines].join('\n');
}
