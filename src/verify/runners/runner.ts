import { realpath } from 'node:fs/promises';
import { isAbsolute, relative } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../core/json.ts';
import type { LoadError, Suite, TestCase } from '../../core/test-report.ts';
import type { CommandResult } from '../../environment/shell.ts';
import { toLoadError } from './failure-messages.ts';
import { readInside } from './files.ts';

/** The adapter for one test runner. */
export interface Runner {
  /** The program that the runner needs, and that only the user can install. */
  tool?: string;
  /** Returns another missing program, such as a linker, that the output names. */
  findMissingTool?(output: string): string | undefined;
  /** The usual command, for a repository that names none. */
  command: string;
  /** Matches an unquoted command up to the runner's own arguments. */
  invocation?: RegExp;
  /** True if no canary test can run with the suite, so that a broken test must show it to be real. */
  hasNoCanary?: true;
  /** Adds the reporter and the canary tests. Runners that share this function are prepared once. */
  prepare(run: SuiteRun): Promise<ReadReport>;
}

/** Reads a runner's report once the command has ended. Undefined if the runner never started. */
export type ReadReport = (result: CommandResult) => Promise<RawReport | undefined>;

/** Ways to run less than a suite does, each where the runner allows it. Such a run cannot make anything green. */
export interface Shortcuts {
  /** Runs only these test files. Linters are skipped then, and the command's exit code is not read. */
  only?: string[] | undefined;
  /** Of those, runs only the tests with these names. Only pytest allows that. */
  names?: string[] | undefined;
  /** Runs no test after the first that fails. Only pytest allows that. */
  stopsAtFailure?: boolean | undefined;
  /** The linters that a package's script starts exit at once. */
  skipsLinters?: true | undefined;
  /** Go builds in a hurry and leaves out `go vet`, which QA must hear from but a mutant need not. */
  isMutant?: true | undefined;
}

/** One run of a test command, on a disposable checkout. */
export interface SuiteRun extends Shortcuts {
  suite: Suite;
  /** The checkout. */
  root: string;
  /** The suite's files, relative to the root. */
  files: string[];
  /** A copy of `harness/` outside the checkout, in a folder named after `token`. */
  folder: string;
  /**
   * A random name. A test whose name contains it is a canary: a test that troupe injects and that
   * must fail. If it passes, something has tampered with the assertions or the report.
   */
  token: string;
  /** Writes a file with a canary test into the checkout, until the command has ended. */
  inject(path: string, text: string): Promise<void>;
  /**
   * Puts a shell script in front of a program on PATH, so that it runs however the command reaches
   * that program. In the script, `$real` is the program itself and `$harness` is `folder`.
   */
  wrap(program: string, script: string): Promise<void>;
}

export interface RawCase extends Omit<TestCase, 'id'> {
  /** The group whose canary test verifies this case: its file by default, null for none. */
  group?: string | null;
}

/** What a runner reported, unchecked and with the canary tests. Paths are relative to the root. */
export interface RawReport {
  /** Whether the runner's report is complete. */
  finished: boolean;
  cases: RawCase[];
  loadErrors: LoadError[];
  /** Files that exited cleanly without reporting a test. Only node:test has them. */
  emptyFiles?: string[];
  /** How many times a runner started, where the report tells. */
  starts?: number;
}

/** What the reporters in `harness/` write, one to a line. */
const recordSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('case'),
    file: z.string().nullish(),
    name: z.string(),
    status: z.enum(['passed', 'failed', 'skipped']),
    message: z.string().optional(),
    /** True for a kind of test that no canary test can verify, such as a doctest. */
    noCanary: z.boolean().optional(),
    /** Set where one canary test verifies a whole process. */
    group: z.string().optional(),
  }),
  z.object({ type: z.literal('load-error'), file: z.string().nullish(), message: z.string() }),
  z.object({ type: z.literal('start') }),
  z.object({ type: z.literal('empty-file'), file: z.string() }),
  z.object({ type: z.literal('end') }),
]);

/** Reads the report that the reporters in `harness/` have written, if one has started. */
export async function readRecords(run: SuiteRun): Promise<RawReport | undefined> {
  const text = await readInside(run.folder, 'report.jsonl');
  return text ? parseRecords(text, [run.root, await realpath(run.root)]) : undefined;
}

export function parseRecords(text: string, roots: string[]): Required<RawReport> {
  const records: Required<RawReport> = {
    finished: false,
    cases: [],
    loadErrors: [],
    emptyFiles: [],
    starts: 0,
  };
  let ends = 0;
  for (const record of parseJsonLines(text, recordSchema)) {
    if (record.type === 'start') records.starts++;
    records.finished = record.type === 'end' && ++ends === records.starts;
    if (record.type === 'start' || record.type === 'end') continue;
    const file = record.file ? toPathUnder(roots, record.file) : null;
    if (record.type === 'case') {
      const { name, status, message, noCanary, group } = record;
      records.cases.push({ file, name, status, message, group: noCanary ? null : group });
    } else if (record.type === 'load-error')
      records.loadErrors.push(toLoadError(file, record.message));
    else if (file) records.emptyFiles.push(file);
  }
  return records;
}

/** Joins the reports of the runners that one command started. Undefined if there is none. */
export function joinRawReports(all: (RawReport | undefined)[]): RawReport | undefined {
  const reports = all.filter((report) => report !== undefined);
  if (reports.length === 0) return undefined;
  return {
    finished: reports.every((report) => report.finished),
    cases: reports.flatMap((report) => report.cases),
    loadErrors: reports.flatMap((report) => report.loadErrors),
    starts: reports.reduce((sum, report) => sum + (report.starts ?? 1), 0),
  };
}

/** Parses the lines that match the schema, and skips other output and truncated lines. */
export function parseJsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .flatMap((line) => schema.safeParse(parseJson(line)).data ?? []);
}

export function toPathUnder(roots: string[], path: string): string | null {
  if (!isAbsolute(path)) return null;
  return (
    roots
      .map((root) => relative(root, path))
      .find((inner) => inner !== '' && !inner.startsWith('../')) ?? null
  );
}
