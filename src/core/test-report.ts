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
  /** `missing`: it refers to code that does not exist yet. `broken`: the test itself is wrong, as with bad syntax. */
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
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** How to run one suite. Plain data, fixed before the engineers start, so that their changes cannot redirect it. */
export interface Suite {
  runner: string;
  /** Relative to the repository's root; `.` for the root. */
  dir: string;
  /** The command line that people and agents use to run it by hand, from the root. */
  command: string;
  /** Shell text that starts the runner in `dir`, with any variables and wrappers. The runner's usual one if absent. */
  program?: string;
  /** The runner's arguments, as shell words. */
  args?: string[];
  /** What the test script does before and after the runner, such as a build or a lint. Run from the root. */
  before?: string;
  after?: string;
  /** Folders under `dir` whose tests are not this suite's. Relative to the root, like the paths below. */
  ignore?: string[];
  /** Files that the command or the runner's settings name, and that therefore configure the run. */
  settingsFiles?: string[];
  /** For the `junit` runner: the XML that the command writes, as a path or a glob. */
  report?: string;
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
