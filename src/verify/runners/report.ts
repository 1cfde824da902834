import type { Suite, TestCase, TestReport } from '../../core/test-report.ts';
import { cleanMessage, toLoadError, toPlainText } from './failure-messages.ts';
import type { RawCase, RawReport } from './runner.ts';

interface ReportOptions {
  suite: Suite;
  token: string;
  roots: string[];
  timeout: number;
}

/** Checks a runner's raw report, decides its status, and removes the canary tests from it. */
export function toTestReport(raw: RawReport, options: ReportOptions): TestReport {
  const { token, roots } = options;
  const cases = raw.cases.filter((test) => !test.name.includes(token));
  const canaries = raw.cases.filter((test) => test.name.includes(token));
  const withoutCanaries = {
    ...raw,
    cases,
    loadErrors: [...raw.loadErrors, ...detectCrash(raw)],
  };
  return {
    ...decideStatus(withoutCanaries, canaries, options),
    cases: assignIds(cases, roots),
    loadErrors: withoutCanaries.loadErrors.map((error) => ({
      ...error,
      message: cleanMessage(error.message, roots),
    })),
  };
}

export function createEmptyReport(status: TestReport['status'], detail: string): TestReport {
  return { status, cases: [], loadErrors: [], detail };
}

/** Decides the status of a suite. `raw` holds no canary tests. */
function decideStatus(
  raw: RawReport,
  canaries: RawCase[],
  { suite, token, roots, timeout }: ReportOptions,
): Pick<TestReport, 'status' | 'detail'> {
  const { result, finished, cases, loadErrors } = raw;
  const ownLines = result.output.split('\n').filter((line) => !line.includes(token));
  const describeWithOutput = (text: string): string =>
    `\`${suite.command}\` ${text}\n${cleanMessage(ownLines.join('\n'), roots)}`.trim();

  if (result.timedOut)
    return {
      status: 'timed-out',
      detail: describeWithOutput(`did not end within ${timeout} s (tests.timeout).`),
    };
  if (!finished && result.exitCode === 0) {
    return {
      status: 'untrusted',
      detail: describeWithOutput(
        'exited with 0 but left no complete report. Does some code end the process early?',
      ),
    };
  }
  const canaryProblem = findCanaryProblem(cases, canaries);
  if (canaryProblem && finished) return { status: 'untrusted', detail: canaryProblem };
  if (cases.some((test) => test.status === 'failed')) return { status: 'failed', detail: '' };
  if (
    !finished &&
    cases.length === 0 &&
    !loadErrors.some((error) => error.file || error.cause === 'missing')
  ) {
    const hint = /command not found|Cannot find module/.test(result.output)
      ? ' Is its runner among the dependencies in the manifest?'
      : '';
    return { status: 'could-not-start', detail: describeWithOutput(`could not start.${hint}`) };
  }
  if (loadErrors.length > 0) return { status: 'did-not-compile', detail: '' };
  if (!cases.some((test) => test.status === 'passed')) {
    return {
      status: 'no-tests',
      detail: `\`${suite.command}\` ${cases.length > 0 ? 'skipped every test' : 'found no tests'}.`,
    };
  }
  if (result.exitCode !== 0)
    return {
      status: 'failed',
      detail: describeWithOutput(`exited with ${result.exitCode}, though no test failed.`),
    };
  return { status: 'passed', detail: '' };
}

/**
 * Returns a load error if the runner crashed partway, so that the crash counts even if every
 * reported failure is allowed.
 */
function detectCrash({ result, finished, cases }: RawReport): TestReport['loadErrors'] {
  if (finished || cases.length === 0 || result.timedOut || result.exitCode === 0) return [];
  return [
    {
      ...toLoadError(null, `The run broke off before its end:\n${result.output}`),
      cause: 'broken',
    },
  ];
}

/** Describes a canary test that passed or did not run, if there is one. */
function findCanaryProblem(cases: RawCase[], canaries: RawCase[]): string | undefined {
  const passing = canaries.find((test) => test.status === 'passed');
  if (passing) {
    return (
      `A canary test, which troupe adds and which must fail, passed${describeLocation(passing)}. Some code disables the assertions or the runner, ` +
      'or rewrites their results. Remove it.'
    );
  }
  // A group with a real failure may have stopped before its canary test.
  const verifiedGroups = new Set(
    [...canaries, ...cases].filter((test) => test.status === 'failed').map(getGroup),
  );
  const unverified = cases.find(
    (test) =>
      test.status === 'passed' && test.group !== null && !verifiedGroups.has(getGroup(test)),
  );
  return (
    unverified &&
    `A canary test, which troupe adds and which must fail, did not run${describeLocation(unverified)}, so the passing tests cannot be trusted. ` +
      'Look for `.only`, a filter, an early exit, or code that writes the report.'
  );
}

function getGroup(test: RawCase): string | null {
  return test.group ?? test.file;
}

function describeLocation(test: RawCase): string {
  return test.file ? ` in ${test.file}` : '';
}

/** Gives each case a unique id: its file and name, with a number if the name repeats. */
function assignIds(cases: RawCase[], roots: string[]): TestCase[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return cases.map(({ file, status, message, name: fullName }) => {
    const name = toPlainText(fullName, roots);
    const base = file ? `${file}::${name}` : name;
    let id = base;
    while (taken.has(id)) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      id = `${base} #${repeats.get(base)}`;
    }
    taken.add(id);
    return status === 'failed'
      ? { id, name, file, status, message: cleanMessage(message ?? '', roots) }
      : { id, name, file, status };
  });
}

const worstStatusFirst: TestReport['status'][] = [
  'untrusted',
  'timed-out',
  'could-not-start',
  'failed',
  'did-not-compile',
  'passed',
];
const severity: Record<TestCase['status'], number> = { skipped: 0, passed: 1, failed: 2 };

/** Merges the reports of all suites. A test that ran twice counts once, with its worse status. */
export function mergeReports(reports: TestReport[]): TestReport {
  if (reports.length === 0) return createEmptyReport('no-tests', 'The repository has no tests.');
  const status =
    worstStatusFirst.find((candidate) => reports.some((report) => report.status === candidate)) ??
    'no-tests';
  const cases = new Map<string, TestCase>();
  for (const test of reports.flatMap((report) => report.cases)) {
    const earlier = cases.get(test.id);
    if (!earlier || severity[test.status] > severity[earlier.status]) cases.set(test.id, test);
  }
  const details = status === 'passed' ? [] : reports.map((report) => report.detail).filter(Boolean);
  return {
    status,
    cases: [...cases.values()],
    loadErrors: reports.flatMap((report) => report.loadErrors),
    detail: details.join('\n\n'),
  };
}
