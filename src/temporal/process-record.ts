import { readFileSync } from 'node:fs';
import { isAlive, type ProcessId } from './process-id.ts';

/** A process, as noted in a folder. `folder` keeps the copy of a home from taking the original's processes for its own. */
export interface ProcessRecord extends ProcessId {
  folder: string;
}

/** A record that is missing, or that a power cut left empty, names no process. */
export function readRecord<Noted extends ProcessRecord>(file: string): Noted | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Noted;
  } catch {
    return undefined;
  }
}

export function ifLive<Noted extends ProcessRecord>(
  folder: string,
  record: Noted | undefined,
): Noted | undefined {
  return record?.folder === folder && isAlive(record) ? record : undefined;
}
