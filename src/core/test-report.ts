export interface TestCase {
  /** Unique in its report and the same from run to run: the file and the full name. */
  id: string;
  name: string;
  /** Relative to the repository's root, where the runner tells. */
  file: string | null;
  status: 'passed' | 'failed' | 'skipped';
  /** For a failure: its message and the top of its trace. */
  message?: string;
}

/** A test file or package that did not load or compile. */
export interface LoadError {
  file: string | null;
  message: string;
  /** `missing`: it needs code that does not exist yet, or not in that form. `broken`: the test itself is wrong, as with bad syntax. */
  cause: 'missing' | 'broken';
}

export interface TestReport {
  /** `untrusted`: the report cannot be believed, as when a canary test was not reported as failing. */
  status:
    | 'passed'
    | 'failed'
    | 'did-not-compile'
    | 'no-tests'
    | 'timed-out'
    | 'could-not-start'
    | 'untrusted';
  cases: TestCase[];
  loadErrors: LoadError[];
  /** For a person or a model: why the status is not `passed`, where cases and load errors do not say. */
  detail: string;
  /** Test files that no longer said the same when the run was over. */
  altered?: string[];
  /** Every tracked file that the run changed or removed. Only where that was asked for. */
  modified?: string[];
  /** The commands that gave no result for each test, so that only their exit code was read. */
  exitCodeOnly?: string[];
  /** The commands in which a canary test ran. */
  withCanary?: string[];
  /** What the commands printed, if the status is not `passed`. */
  output?: string;
  /** How long the commands took. */
  seconds?: number;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/**
 * One runner that a test command starts. Suites with the same command run together. Plain data,
 * fixed before the engineers start, so that their changes cannot redirect it.
 */
export interface Suite {
  /** `command` if troupe cannot tell which runner the command starts. */
  runner: string;
  /** Where the runner starts. Relative to the repository's root; `.` for the root. */
  dir: string;
  /** The command line that troupe, people and agents run, from the root. */
  command: string;
  /** Where the command comes from: `settings`, a file, or `default` for the runner's usual one. */
  source?: string;
  /**
   * Suites stored by 0.1.0 have no `source`, and may hold their script in parts, which then run in
   * place of `command`: `before` in the root, `program` with `args` in `dir`, `after` in the root.
   */
  program?: string;
  args?: string[];
  before?: string;
  after?: string;
  /** Folders under `dir` whose tests are not this suite's. Relative to the root, like the paths below. */
  ignore?: string[];
  /** Files that the command or the runner's settings name, and that therefore configure the run. */
  settingsFiles?: string[];
  /** The marks of test files that are this repository's own; see `findTestMark`. */
  testMarks?: string[];
  /** For the `junit` runner: the XML that the command writes, as a path or a glob. */
  report?: string;
}

/** Whether troupe cannot tell by their names which files hold a suite's tests. */
export function hasUnknownLayout({ runner }: Suite): boolean {
  return ['junit', 'command', 'ctest'].includes(runner);
}

/** A file that did not load counts as one failure. */
export function countTests(report: TestReport): TestCounts {
  const count = (status: TestCase['status']): number =>
    report.cases.filter((test) => test.status === status).length;
  return {
    passed: count('passed'),
    failed: count('failed') + report.loadErrors.length,
    skipped: count('skipped'),
  };
}
