import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Locks the folder for this process until it dies. Returns false if a live process holds the lock.
 * Each new holder creates the file of the next generation, which only one process can do. Removing
 * a stale lock file instead would let two processes in at once.
 */
export function acquireProcessLock(folder: string, details: object = {}): boolean {
  const previous = getLatestGeneration(folder);
  const holder = keepIfAlive(folder, readRecord(getLockFile(folder, previous)));
  if (holder) return holder.pid === process.pid;

  const self = identifyProcess(process.pid);
  if (!self) throw new Error('Cannot read the start time of a process on this system.');
  const temporary = join(folder, `${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, JSON.stringify({ ...details, ...self, folder }));
    linkSync(temporary, getLockFile(folder, previous + 1));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(temporary, { force: true });
  }
  rmSync(getLockFile(folder, previous), { force: true });
  return getLatestGeneration(folder) === previous + 1;
}

/** Gives up this process's lock. The file stays, so that the next holder's generation follows it. */
export function releaseProcessLock(folder: string): void {
  if (findLockHolder(folder)?.pid === process.pid)
    writeFileSync(getLockFile(folder, getLatestGeneration(folder)), '');
}

export function findLockHolder<Holder extends ProcessRecord>(folder: string): Holder | undefined {
  return keepIfAlive(folder, readRecord<Holder>(getLockFile(folder, getLatestGeneration(folder))));
}

function getLatestGeneration(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(/^claim-(\d+)\.json$/.exec(name)?.[1] ?? 0)));
}

function getLockFile(folder: string, generation: number): string {
  return join(folder, `claim-${generation}.json`);
}

/**
 * A process, as recorded in a folder. `folder` keeps a copy of a home from treating the original's
 * processes as its own.
 */
export interface ProcessRecord extends ProcessId {
  folder: string;
}

/** Undefined if the file is missing, or was left empty by a power cut. */
export function readRecord<Stored extends ProcessRecord>(file: string): Stored | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Stored;
  } catch {
    return undefined;
  }
}

export function keepIfAlive<Stored extends ProcessRecord>(
  folder: string,
  record: Stored | undefined,
): Stored | undefined {
  return record?.folder === folder && isAlive(record) ? record : undefined;
}

/** A pid and its start time. The pid alone can be reused by another process. */
export interface ProcessId {
  pid: number;
  started: string;
}

const pollMilliseconds = 10;
const graceMilliseconds = 3000;

/** Undefined if no such process runs. */
export function identifyProcess(pid: number): ProcessId | undefined {
  try {
    const { ended, started } = process.platform === 'linux' ? readProcStat(pid) : readPsOutput(pid);
    return ended ? undefined : { pid, started };
  } catch {
    return undefined;
  }
}

export function isAlive(id: ProcessId): boolean {
  return identifyProcess(id.pid)?.started === id.started;
}

/** Sends `signal`, and waits until the process has ended. Kills it after a few seconds. */
export async function endProcess(id: ProcessId, signal: NodeJS.Signals): Promise<void> {
  const deadline = performance.now() + graceMilliseconds;
  sendSignal(id, signal);
  while (isAlive(id)) {
    if (performance.now() > deadline) sendSignal(id, 'SIGKILL');
    await sleep(pollMilliseconds);
  }
}

function sendSignal(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isAlive(id)) process.kill(id.pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

function readProcStat(pid: number): { ended: boolean; started: string } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fieldsAfterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const { 0: state, 17: threads, 19: startTime } = fieldsAfterName;
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  // A zombie's other threads hold its ports until they have ended too.
  return { ended: state === 'Z' && Number(threads) <= 1, started: `${boot} ${startTime}` };
}

function readPsOutput(pid: number): { ended: boolean; started: string } {
  const line = execFileSync('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { TZ: 'UTC' },
  });
  const [state = '', ...started] = line.trim().split(/\s+/);
  return { ended: state.startsWith('Z'), started: started.join(' ') };
}
