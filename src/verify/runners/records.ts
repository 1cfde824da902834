import { realpath } from 'node:fs/promises';
import { isAbsolute, relative } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../core/json.ts';
import type { CommandResult } from '../../environment/shell.ts';
import { readInside } from './files.ts';
import { loadError } from './messages.ts';
import type { Observation, SuiteRun } from './runner.ts';

/** What the reporters in `harness/` write, one to a line. */
const recordSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('case'),
    file: z.string().nullish(),
    name: z.string(),
    status: z.enum(['passed', 'failed', 'skipped']),
    message: z.string().optional(),
    /** Of a kind that no must-fail test can stand beside. */
    unguarded: z.boolean().optional(),
  }),
  z.object({ type: z.literal('load-error'), file: z.string().nullish(), message: z.string() }),
  z.object({ type: z.literal('silent-file'), file: z.string() }),
  z.object({ type: z.literal('end') }),
]);

export interface Records extends Omit<Observation, 'result'> {
  /** Files that ran to a clean exit without reporting a test. */
  silentFiles: string[];
}

export async function readRecords(
  run: SuiteRun,
  result: CommandResult,
): Promise<Records & Observation> {
  const text = await readInside(run.folder, 'report.jsonl');
  return { result, ...parseRecords(text ?? '', [run.root, await realpath(run.root)]) };
}

export function parseRecords(text: string, roots: string[]): Records {
  const records: Records = { finished: false, cases: [], loadErrors: [], silentFiles: [] };
  for (const record of parseJsonLines(text, recordSchema)) {
    records.finished = record.type === 'end';
    if (record.type === 'end') continue;
    const file = record.file ? pathUnder(roots, record.file) : null;
    if (record.type === 'case') {
      const { name, status, message, unguarded } = record;
      records.cases.push({ file, name, status, message, group: unguarded ? null : undefined });
    } else if (record.type === 'load-error')
      records.loadErrors.push(loadError(file, record.message));
    else if (file) records.silentFiles.push(file);
  }
  return records;
}

/** The lines that fit the schema. Others are noise, or were cut short by a crash. */
export function parseJsonLines<T>(text: string, schema: z.ZodType<T>): T[] {
  return text
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .flatMap((line) => schema.safeParse(parseJson(line)).data ?? []);
}

function pathUnder(roots: string[], path: string): string | null {
  if (!isAbsolute(path)) return null;
  return (
    roots
      .map((root) => relative(root, path))
      .find((inner) => inner !== '' && !inner.startsWith('../')) ?? null
  );
}
