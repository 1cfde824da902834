import type { LoadError, Suite, TestCase } from '../../core/test-report.ts';
import type { CommandResult } from '../../environment/shell.ts';

/** What troupe knows of one test runner. */
export interface Runner {
  /** The program without which no suite of this kind can run, and that only the user can install. */
  tool?: string;
  /** Another such program, a linker for one, that the output of an unfinished run says is missing. */
  missingHelper?(output: string): string | undefined;
  /** How people start it, and with what, when the repository does not say. */
  program: string;
  args?: string[];
  /** Matches a command, its words unquoted and joined by spaces, up to the runner's own arguments. */
  invocation?: RegExp;
  run(run: SuiteRun): Promise<Observation>;
}

/** One run of one suite, on a disposable checkout. */
export interface SuiteRun {
  suite: Suite;
  /** The checkout. */
  root: string;
  /** The suite's files, relative to the root. */
  files: string[];
  /** The suite's arguments, as shell words. */
  args: string[];
  /** A fresh folder outside the checkout that holds a copy of `harness/`. It is named after `token`. */
  folder: string;
  /** Unguessable. A test with this in its name is one that must fail. */
  token: string;
  /** A file of that folder, as a shell word. */
  harness(name: string): string;
  /** Writes a file of the checkout, with a must-fail test in it, for as long as the runner runs. */
  plant(path: string, text: string): Promise<void>;
  /** Starts the runner in the suite's folder with these shell words. `prelude` is a shell command to run first. */
  start(args: string[], prelude?: string): Promise<CommandResult>;
}

export interface ObservedCase extends Omit<TestCase, 'id'> {
  /** The must-fail test of the same group vouches for this case. Its file by default; null where none can. */
  group?: string | null;
}

/** What a runner said, before anything is believed. Paths are relative to the root. */
export interface Observation {
  /** With the exit code that the runner would have given without the must-fail tests. */
  result: CommandResult;
  /** Whether the report was written to its end. */
  finished: boolean;
  cases: ObservedCase[];
  loadErrors: LoadError[];
}
