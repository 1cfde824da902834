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
  /** `missing`: it refers to code that does not exist yet. `broken`: the test itself is at fault, as with bad syntax. */
  cause: 'missing' | 'broken';
}

export interface TestReport {
  /** `untrusted`: the report cannot be believed, as when a test that must fail was not reported as failing. */
  status: 'passed' | 'failed' | 'did-not-compile' | 'no-tests' | 'timed-out' | 'could-not-start' | 'untrusted';
  cases: TestCase[];
  loadErrors: LoadError[];
  /** For a person or a model: why the status is not `passed`, where cases and load errors do not say. */
  detail: string;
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
}
