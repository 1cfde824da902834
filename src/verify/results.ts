import type { CommandStage } from '../core/run.ts';
import type { LoadError, TestCounts, TestReport } from '../core/test-report.ts';

/** The result of any check that the engine runs: a command, the smoke check or the suite. */
export interface CheckResult {
  passed: boolean;
  /** Why it failed, a line each. */
  reasons: string[];
  /** What a fixer needs to see. */
  details: string;
  /** It failed because it also passes with the source code removed, and so proves nothing. */
  alwaysPasses?: true;
}

/** The result of the tests and the `checks` commands together. */
export interface SuiteResult extends CheckResult {
  /** Null if the tree has no tests. */
  report: TestReport | null;
  counts: TestCounts | null;
  /** The repository or QA supplied a test. Engineers' own tests can make a run red, never green. */
  supplied: boolean;
  /** Tests that fail or do not load, less the known failures that the user allows. */
  failing: string[];
  /** Tests that must run and did not: missing files, and skipped or lost tests. */
  missing: string[];
  /** QA's test files that use a name which they never import. */
  undefinedNames: LoadError[];
  /** The `checks` commands that failed. */
  failedChecks: string[];
  /** Present if only these test files were run. */
  onlyFiles?: string[];
}

/** A run's outcome, with the checks on its final commit that decided it. */
export interface Verification {
  outcome: 'green' | 'untested' | 'red' | 'stopped';
  reasons: string[];
  suite: SuiteResult;
  smoke: CheckResult;
  commandStages: (CommandStage & CheckResult)[];
}

export const passing: CheckResult = { passed: true, reasons: [], details: '' };
