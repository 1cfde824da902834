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
  /** The default command and arguments, for a repository that names none. */
  program: string;
  args?: string[];
  /** Matches an unquoted command up to the runner's own arguments. */
  invocation?: RegExp;
  run(run: SuiteRun): Promise<RawReport>;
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
  /** A copy of `harness/` outside the checkout, in a folder named after `token`. */
  folder: string;
  /**
   * A random name. A test whose name contains it is a canary: a test that troupe injects and that
   * must fail. If it passes, something has tampered with the assertions or the report.
   */
  token: string;
  /** Returns the path of a file in `folder`, as a shell word. */
  getHarnessPath(name: string): string;
  /** Writes a file with a canary test into the checkout, until the runner has ended. */
  inject(path: string, text: string): Promise<void>;
  /** Starts the runner in the suite's folder with these shell words, after `prelude` if given. */
  start(args: string[], prelude?: string): Promise<CommandResult>;
}

export interface RawCase extends Omit<TestCase, 'id'> {
  /** The group whose canary test verifies this case: its file by default, null for none. */
  group?: string | null;
}

/** What a runner reported, unchecked and with the canary tests. Paths are relative to the root. */
export interface RawReport {
  /** The command's result, with the exit code that it would have had without the canary tests. */
  result: CommandResult;
  /** Whether the runner's report is complete. */
  finished: boolean;
  cases: RawCase[];
  loadErrors: LoadError[];
  /** Files that exited cleanly without reporting a test. Only node:test has them. */
  emptyFiles?: string[];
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
  }),
  z.object({ type: z.literal('load-error'), file: z.string().nullish(), message: z.string() }),
  z.object({ type: z.literal('empty-file'), file: z.string() }),
  z.object({ type: z.literal('end') }),
]);

/** Reads the report that a reporter in `harness/` has written. */
export async function readRecords(run: SuiteRun, result: CommandResult): Promise<RawReport> {
  const text = await readInside(run.folder, 'report.jsonl');
  return { result, ...parseRecords(text ?? '', [run.root, await realpath(run.root)]) };
}

export function parseRecords(text: string, roots: string[]): Required<Omit<RawReport, 'result'>> {
  const records: ReturnType<typeof parseRecords> = {
    finished: false,
    cases: [],
    loadErrors: [],
    emptyFiles: [],
  };
  for (const record of parseJsonLines(text, recordSchema)) {
    records.finished = record.type === 'end';
    if (record.type === 'end') continue;
    const file = record.file ? toPathUnder(roots, record.file) : null;
    if (record.type === 'case') {
      const { name, status, message, noCanary } = record;
      records.cases.push({ file, name, status, message, group: noCanary ? null : undefined });
    } else if (record.type === 'load-error')
      records.loadErrors.push(toLoadError(file, record.message));
    else if (file) records.emptyFiles.push(file);
  }
  return records;
}

/** Parses the lines that match the schema, and skips other output and truncated lines. */
export function parseJsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .flatMap((line) => schema.safeParse(parseJson(line)).data ?? []);
}

function toPathUnder(roots: string[], path: string): string | null {
  if (!isAbsolute(path)) return null;
  return (
    roots
      .map((root) => relative(root, path))
      .find((inner) => inner !== '' && !inner.startsWith('../')) ?? null
  );
}
