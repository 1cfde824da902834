import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { getHomeFolder, packageRoot } from '../core/paths.ts';
import { getRunFolder } from '../git/run-folder.ts';
import {
  acquireProcessLock,
  identifyProcess,
  isAlive,
  type ProcessRecord,
  readRecord,
  releaseProcessLock,
} from '../temporal/process-lock.ts';
import type { ActiveRun } from './session.ts';

// The processes that work on runs with no terminal. Each keeps a file in the home's `background`
// folder, and together those files are the queue. A process that dies gives up its place.

export interface BackgroundProcess extends ProcessRecord {
  id: string;
  /** When it joined the queue. */
  since: number;
  /** `aside` needs no turn for now: it waits for an earlier run, or only watches. */
  state: 'starting' | 'queued' | 'aside' | 'working';
}

/**
 * Has a process of its own work on the run until it ends or pauses. The process outlives this one,
 * and has its environment. `now` skips the queue, for work that takes only a moment.
 */
export function continueInBackground({ id, session }: ActiveRun, { now = false } = {}): void {
  const program = join(packageRoot, 'dist', 'troupe.js');
  const flags = ['--sandbox', session.machine.sandbox.mode, ...(now ? ['--now'] : [])];
  mkdirSync(getRunFolder(id), { recursive: true });
  const log = openSync(join(getRunFolder(id), 'background.log'), 'a', 0o600);
  const child = spawn(process.execPath, [program, 'background', id, ...flags], {
    detached: true,
    stdio: ['ignore', log, log],
  });
  child.unref();
  closeSync(log);
  writeProcess(child.pid as number, { id, since: Date.now(), state: 'starting' });
}

/** Lists the live background processes, oldest first. */
export function listBackgroundProcesses(): BackgroundProcess[] {
  const folder = getFolder();
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const processes = names
    .filter((name) => /^\d+\.json$/.test(name))
    .flatMap((name) => {
      const record = readRecord<BackgroundProcess>(join(folder, name));
      if (record && isAlive(record)) return [record];
      rmSync(join(folder, name), { force: true });
      return [];
    });
  return processes.sort((a, b) => a.since - b.since || a.pid - b.pid);
}

/** Sets this process's state, and keeps its place in the queue. */
export function setOwnState(id: string, state: BackgroundProcess['state']): void {
  const own = listBackgroundProcesses().find(({ pid }) => pid === process.pid);
  if (own?.state !== state)
    writeProcess(process.pid, { id, since: own?.since ?? Date.now(), state });
}

/** Makes this process `working` if the limit leaves room for it and for all that came before it. */
export function takeTurn(id: string, maxRuns: number): boolean {
  mkdirSync(getFolder(), { recursive: true });
  if (!acquireProcessLock(getFolder())) return false;
  try {
    const all = listBackgroundProcesses();
    const place = all.findIndex(({ pid }) => pid === process.pid);
    const ahead = all.filter(
      ({ state }, index) => state === 'working' || (state !== 'aside' && index < place),
    );
    const isTurn = ahead.length < maxRuns;
    setOwnState(id, isTurn ? 'working' : 'queued');
    return isTurn;
  } finally {
    releaseProcessLock(getFolder());
  }
}

function writeProcess(pid: number, facts: Pick<BackgroundProcess, 'id' | 'since' | 'state'>): void {
  const folder = getFolder();
  mkdirSync(folder, { recursive: true });
  const record = { ...identifyProcess(pid), folder, ...facts };
  writeFileAtomic.sync(join(folder, `${pid}.json`), JSON.stringify(record), { fsync: false });
}

function getFolder(): string {
  return join(getHomeFolder(), 'background');
}
