import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { CommandResult } from '../shell.ts';
import { CappedOutput } from './capped-output.ts';
import type { Limits } from './sandbox.ts';

/**
 * Descriptor 3 leads to troupe. It carries the exit code, and it closes however troupe dies, whereupon the reader kills
 * the process group. `cat` is there because Node's pipes are sockets, on which a write to /dev/stdout fails; `-p` keeps it
 * from being looked up on the command's own PATH. TERM is ignored before anything starts, since a quick command can end,
 * and the group be told to, before `cat` has begun.
 */
const supervisorScript = `
trap '' TERM
{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
{ trap - TERM; "$@" 3>&-; echo $? >&3; } 2>&1 | command -p cat`;

/** How long leftover processes may hold the output open once the command has ended. */
const graceMilliseconds = 2000;
const longestTimerMilliseconds = 2 ** 31 - 1;

export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
}

/** Runs a program in a process group of its own, and ends the group when the program ends, times out or is aborted. */
export async function supervise(
  { argv, cwd, env }: Launch,
  { timeoutSeconds, signal }: Limits,
): Promise<CommandResult> {
  if (signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
  const child = spawn('/bin/sh', ['-c', supervisorScript, 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const group = child.pid;
  if (group === undefined) throw (await once(child, 'error'))[0];

  const output = new CappedOutput();
  let exitCode: number | null = null;
  let timedOut = false;

  const stop = (): void => {
    killTree(group);
    // What was written before the kill is still to be read.
    setTimeout(() => child.stdout?.destroy(), graceMilliseconds).unref();
  };
  let timer = setTimeout(
    () => {
      timedOut = true;
      stop();
    },
    Math.min(timeoutSeconds * 1000, longestTimerMilliseconds),
  );
  signal?.addEventListener('abort', stop);

  child.stdout?.on('data', (chunk: Buffer) => output.add(chunk));
  // The output stays open until the exit code has been written, so this kill never loses it.
  child.stdout?.on('close', () => kill(-group, 'SIGKILL'));
  child.stdio[3]?.once('data', (code: Buffer) => {
    exitCode = Number(code.toString());
    clearTimeout(timer);
    timer = setTimeout(stop, graceMilliseconds);
    kill(-group, 'SIGTERM');
  });

  await once(child, 'close');
  clearTimeout(timer);
  signal?.removeEventListener('abort', stop);
  return { exitCode, timedOut, output: output.text() };
}

/** Models write for bash, so it is used wherever there is one. */
export function shellArgv(command: string): string[] {
  return [existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', '-c', command];
}

/** Also finds descendants that have left the group, which only bubblewrap's process namespace would end by itself. */
function killTree(group: number): void {
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout ?? '';
  const processes = table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([group]);
  for (const ancestor of tree) {
    for (const [pid, parent] of processes) if (pid && parent === ancestor) tree.add(pid);
  }
  for (const pid of [-group, ...tree]) kill(pid, 'SIGKILL');
}

function kill(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has already gone.
  }
}
