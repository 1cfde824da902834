import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findLockHolder } from './claim.ts';
import { ifLive, type ProcessRecord, readRecord } from './process-record.ts';

export interface Ports {
  port: number;
  uiPort: number;
}

export interface KeeperRecord extends ProcessRecord {
  /** Where the keeper takes connections from commands. */
  port: number;
}

export type ServerRecord = ProcessRecord & Ports;

export const databaseFile = 'history.db';
/** Stands beside the database while it is being made. */
export const unfinishedFile = 'unfinished';
export const serverLog = 'server.log';
const serverFile = 'server.json';

export function hasDatabase(folder: string): boolean {
  return existsSync(join(folder, databaseFile)) && !existsSync(join(folder, unfinishedFile));
}

/** The server that was started last. It may be gone; its ports are the ones to use again. */
export function lastServer(folder: string): ServerRecord | undefined {
  return readRecord(join(folder, serverFile));
}

export function recordServer(server: ServerRecord): void {
  const file = join(server.folder, serverFile);
  writeFileSync(`${file}.tmp`, JSON.stringify(server));
  renameSync(`${file}.tmp`, file);
}

export function liveServer(folder: string): ServerRecord | undefined {
  return ifLive(folder, lastServer(folder));
}

export function liveKeeper(folder: string): KeeperRecord | undefined {
  return findLockHolder(folder);
}
