import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify } from './process-id.ts';
import { ifLive, type ProcessRecord, readRecord } from './process-record.ts';

/**
 * Makes this process the folder's only holder until it dies, unless another holder is alive. Holders serve numbered
 * terms, and a successor creates the next term's file, which only one can do. A lock that is removed when stale would
 * let two in at once.
 */
export function acquireProcessLock(folder: string, details: object = {}): boolean {
  const previous = latestTerm(folder);
  const holder = ifLive(folder, readRecord(termFile(folder, previous)));
  if (holder) return holder.pid === process.pid;

  const self = identify(process.pid);
  if (!self) throw new Error('This system does not tell when a process started.');
  const draft = join(folder, `${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, JSON.stringify({ ...details, ...self, folder }));
    linkSync(draft, termFile(folder, previous + 1));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  rmSync(termFile(folder, previous), { force: true });
  return latestTerm(folder) === previous + 1;
}

export function findLockHolder<Holder extends ProcessRecord>(folder: string): Holder | undefined {
  return ifLive(folder, readRecord<Holder>(termFile(folder, latestTerm(folder))));
}

function latestTerm(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(/^claim-(\d+)\.json$/.exec(name)?.[1] ?? 0)));
}

function termFile(folder: string, term: number): string {
  return join(folder, `claim-${term}.json`);
}
