import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** A pid alone may name another process later on. With its start time it never does. */
export interface ProcessId {
  pid: number;
  started: string;
}

const pollMilliseconds = 10;
const graceMilliseconds = 3000;

/** Undefined if no such process runs. */
export function identify(pid: number): ProcessId | undefined {
  try {
    const { ended, started } = process.platform === 'linux' ? askProc(pid) : askPs(pid);
    return ended ? undefined : { pid, started };
  } catch {
    return undefined;
  }
}

export function isAlive(id: ProcessId): boolean {
  return identify(id.pid)?.started === id.started;
}

/** Resolves once the process is gone. One that outlasts `signal` by a few seconds is killed. */
export async function endProcess(id: ProcessId, signal: NodeJS.Signals): Promise<void> {
  const deadline = performance.now() + graceMilliseconds;
  send(id, signal);
  while (isAlive(id)) {
    if (performance.now() > deadline) send(id, 'SIGKILL');
    await sleep(pollMilliseconds);
  }
}

function send(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isAlive(id)) process.kill(id.pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

function askProc(pid: number): { ended: boolean; started: string } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fieldsAfterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const { 0: state, 17: threads, 19: startTime } = fieldsAfterName;
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  // A zombie's other threads hold its ports until they have ended too.
  return { ended: state === 'Z' && Number(threads) <= 1, started: `${boot} ${startTime}` };
}

function askPs(pid: number): { ended: boolean; started: string } {
  const line = execFileSync('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { TZ: 'UTC' },
  });
  const [state = '', ...started] = line.trim().split(/\s+/);
  return { ended: state.startsWith('Z'), started: started.join(' ') };
}
