import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, type ProcessId } from './process-id.ts';

export interface Ports {
  port: number;
  uiPort: number;
}

/** `folder` keeps the copy of a home from taking the original's processes for its own. */
export interface ProcessRecord extends ProcessId {
  folder: string;
}

export interface KeeperRecord extends ProcessRecord {
  /** Where the keeper takes connections from commands. */
  port: number;
}

export type ServerRecord = ProcessRecord & Ports;

export const DATABASE = 'history.db';
/** Stands beside the database while it is being made. */
export const UNFINISHED = 'unfinished';
export const SERVER_LOG = 'server.log';
const SERVER = 'server.json';

export function hasDatabase(folder: string): boolean {
  return existsSync(join(folder, DATABASE)) && !existsSync(join(folder, UNFINISHED));
}

/** The server that was started last. It may be gone; its ports are the ones to use again. */
export function lastServer(folder: string): ServerRecord | undefined {
  return readRecord(join(folder, SERVER));
}

export function recordServer(server: ServerRecord): void {
  renameSync(writeDraft(server), join(server.folder, SERVER));
}

export function liveServer(folder: string): ServerRecord | undefined {
  return ifLive(folder, lastServer(folder));
}

export function lastKeeper(folder: string): KeeperRecord | undefined {
  return readRecord(termFile(folder, latestTerm(folder)));
}

export function liveKeeper(folder: string): KeeperRecord | undefined {
  return ifLive(folder, lastKeeper(folder));
}

/**
 * Makes `keeper` the folder's only one, unless another is alive. Keepers hold numbered terms, and a successor creates
 * the next term's file, which only one can do. A lock that is removed when stale would let two in at once.
 */
export function claimFolder(keeper: KeeperRecord): boolean {
  const { folder } = keeper;
  const previous = latestTerm(folder);
  if (ifLive(folder, readRecord(termFile(folder, previous)))) return false;

  const draft = writeDraft(keeper);
  try {
    linkSync(draft, termFile(folder, previous + 1));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft);
  }
  rmSync(termFile(folder, previous), { force: true });
  return latestTerm(folder) === previous + 1;
}

function latestTerm(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(/^keeper-(\d+)\.json$/.exec(name)?.[1] ?? 0)));
}

function termFile(folder: string, term: number): string {
  return join(folder, `keeper-${term}.json`);
}

function ifLive<T extends ProcessRecord>(folder: string, record: T | undefined): T | undefined {
  return record?.folder === folder && isAlive(record) ? record : undefined;
}

function writeDraft(record: ProcessRecord): string {
  const draft = join(record.folder, `${randomUUID()}.tmp`);
  writeFileSync(draft, JSON.stringify(record));
  return draft;
}

/** A record that is missing, or that a power cut left empty, names no process. */
function readRecord<T>(file: string): T | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as T;
  } catch {
    return undefined;
  }
}
