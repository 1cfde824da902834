import type { CommandStage } from '../core/run.ts';
import type { LoadError, TestCounts, TestReport } from '../core/test-report.ts';
import type { Suppression } from './checks/suppressions.ts';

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

export interface SmokeResult extends CheckResult {
  /** The product's pages, as the browser found them. */
  pages?: CheckedPage[];
  /** The run has written pages, and the check's writer did not say which to open. */
  lacksPages?: true;
  /** Why its pages were not opened, though it has some. */
  warning?: string;
}

export interface CheckedPage {
  url: string;
  errors: string[];
  blocked: string[];
  /** The id of a PNG, in base64, in the run's store. */
  screenshot?: string | undefined;
}

/** A check of the settings or of the repository, and what came of it. */
export interface CommandCheck {
  command: string;
  /** Where it was found. */
  source: string;
  /** `failed-before`: it fails on the base too, and so is not required. */
  status: 'passed' | 'failed' | 'failed-before' | 'cannot-run';
}

/** The result of the tests and the checks together. */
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
  /** The checks that were run. */
  checks: CommandCheck[];
  /** The commands of the required checks that failed. */
  failedChecks: string[];
  /** Present if only these test files were run. */
  onlyFiles?: string[];
}

/** A test of the base that, as it was, no longer passes. */
export interface BehaviourChange {
  test: string;
  /** Why QA changed the test, if it said. */
  reason: string | undefined;
}

/** A run's outcome, with the checks on its final commit that decided it. */
export interface Verification {
  outcome: 'green' | 'untested' | 'red' | 'stopped';
  reasons: string[];
  suite: SuiteResult;
  smoke: SmokeResult;
  commandStages: (CommandStage & CheckResult)[];
  behaviourChanges: (BehaviourChange & { isApproved: boolean })[];
  suppressions: Suppression[];
}

export const passing: CheckResult = { passed: true, reasons: [], details: '' };
