import type { LoadError, Suite, TestCase, TestReport } from '../../core/test-report.ts';
import type { CommandResult } from '../../environment/shell.ts';
import { cleanMessage, getLastLines, toLoadError, toPlainText } from './failure-messages.ts';
import type { RawCase, RawReport } from './runner.ts';

interface ReportOptions {
  /** The suites of one command. */
  suites: [Suite, ...Suite[]];
  result: CommandResult;
  token: string;
  roots: string[];
  timeout: number;
}

const beforeAnyTest = 'The command failed before any test ran:';
const brokeOff = 'The run broke off before its end:';
const runnerIsMissing =
  /: (command )?not found$|Cannot find module '[^']*node_modules\/|No module named (pytest|django|coverage)$/m;

/**
 * Checks what the runners of a command reported, decides its status, and removes the canary tests.
 * `reported` is undefined if no runner that troupe knows has started.
 */
export function toTestReport(reported: RawReport | undefined, options: ReportOptions): TestReport {
  const { suites, token, roots } = options;
  const ownLines = options.result.output.split('\n').filter((line) => !line.includes(token));
  const result = { ...options.result, output: toPlainText(ownLines.join('\n'), roots) };
  const isExitCodeOnly =
    !reported && suites.every((suite) => suite.runner === 'command') && result.exitCode !== 127;
  const raw = reported ?? (isExitCodeOnly ? toSingleCase(suites[0], result) : toUnstarted(result));

  const cases = raw.cases.filter((test) => !test.name.includes(token));
  const canaries = raw.cases.filter((test) => test.name.includes(token));
  const loadErrors = [...raw.loadErrors, ...detectCrash(raw, result, suites)];
  const outcome = decideStatus({ ...raw, cases, loadErrors }, canaries, { ...options, result });
  return {
    ...outcome,
    cases: assignIds(cases, roots),
    loadErrors: loadErrors.map((error) => ({
      ...error,
      message: cleanMessage(error.message, roots),
    })),
    ...(canaries.length > 0 && { withCanary: [suites[0].command] }),
    ...(isExitCodeOnly && { exitCodeOnly: [suites[0].command] }),
    ...(outcome.status !== 'passed' && { output: `$ ${suites[0].command}\n${result.output}` }),
  };
}

/** Counts a whole command as one test. */
function toSingleCase({ command }: Suite, { exitCode, output }: CommandResult): RawReport {
  const status = exitCode === 0 ? 'passed' : 'failed';
  return {
    finished: true,
    cases: [{ name: command, file: null, status, message: getLastLines(output), group: null }],
    loadErrors: [],
  };
}

/** Describes a command that ended before its runner started, as when its build or lint failed. */
function toUnstarted({ exitCode, output }: CommandResult): RawReport {
  const failedInAStep = exitCode !== 0 && exitCode !== 127 && !runnerIsMissing.test(output);
  const error = {
    ...toLoadError(null, output),
    message: `${beforeAnyTest}\n${getLastLines(output)}`,
  };
  return { finished: failedInAStep, cases: [], loadErrors: failedInAStep ? [error] : [] };
}

export function isBeforeAnyTest({ message }: LoadError): boolean {
  return message.startsWith(beforeAnyTest);
}

/** Returns the load errors, less a command's early end that a failing test accounts for. */
export function listOwnLoadErrors({ cases, loadErrors }: TestReport): LoadError[] {
  const hasFailure = cases.some(({ status }) => status === 'failed');
  return loadErrors.filter(({ message }) => !(hasFailure && message.startsWith(brokeOff)));
}

export function createEmptyReport(status: TestReport['status'], detail: string): TestReport {
  return { status, cases: [], loadErrors: [], detail };
}

/** Decides the status of a suite. `raw` holds no canary tests. */
function decideStatus(
  raw: RawReport,
  canaries: RawCase[],
  { suites: [suite], result, timeout }: ReportOptions,
): Pick<TestReport, 'status' | 'detail'> {
  const { finished, cases, loadErrors } = raw;
  const describeWithOutput = (text: string): string =>
    `\`${suite.command}\` ${text}\n${getLastLines(result.output)}`.trim();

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
    const hint = runnerIsMissing.test(result.output)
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
 * Returns a load error if a runner crashed partway, or a failure kept a later runner from starting,
 * so that the tests without a result count even if every reported failure is allowed.
 */
function detectCrash(
  { finished, cases, starts = 1 }: RawReport,
  result: CommandResult,
  suites: Suite[],
): LoadError[] {
  const isWhole = finished && starts >= suites.length;
  if (isWhole || cases.length === 0 || result.timedOut || result.exitCode === 0) return [];
  const message = `${brokeOff}\n${getLastLines(result.output)}`;
  return [{ file: null, message, cause: 'broken' }];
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
  const exitCodeOnly = reports.flatMap((report) => report.exitCodeOnly ?? []);
  const outputs = status === 'passed' ? [] : reports.flatMap((report) => report.output ?? []);
  return {
    ...(exitCodeOnly.length > 0 && { exitCodeOnly }),
    ...(outputs.length > 0 && { output: outputs.join('\n\n') }),
    withCanary: reports.flatMap((report) => report.withCanary ?? []),
    status,
    cases: [...cases.values()],
    loadErrors: reports.flatMap((report) => report.loadErrors),
    detail: details.join('\n\n'),
  };
}
