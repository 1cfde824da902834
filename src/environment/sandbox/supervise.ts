import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { CommandResult } from '../shell.ts';
import type { CommandLimits } from './sandbox.ts';

/**
 * The shell script that wraps every command.
 * Descriptor 3 is a pipe to troupe. It carries the exit code, and it closes when troupe dies for
 * any reason; the background reader then kills the process group.
 * `cat` is needed because Node's pipes are sockets, where a write to /dev/stdout fails. `-p` keeps
 * it from being looked up on the command's own PATH.
 * TERM is ignored from the start, since a quick command can end, and the group receive TERM, before
 * `cat` has started.
 */
const supervisorScript = `
trap '' TERM
{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
{ trap - TERM; "$@" 3>&-; echo $? >&3; } 2>&1 | command -p cat`;

/** How long leftover processes may hold the output open once the command has ended. */
const graceMilliseconds = 2000;
const maxTimerMilliseconds = 2 ** 31 - 1;

export interface SpawnOptions {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** Text that the program can read from descriptor 4. */
  data?: string;
}

/**
 * Runs a program in a process group of its own, and ends the group when the program ends, times out
 * or is aborted.
 */
export async function supervise(
  { argv, cwd, env, data }: SpawnOptions,
  { timeoutSeconds, signal, onStart }: CommandLimits,
): Promise<CommandResult> {
  if (signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
  const child = spawn('/bin/sh', ['-c', supervisorScript, 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe', data === undefined ? 'ignore' : 'pipe'],
  });
  const group = child.pid;
  if (group === undefined) throw (await once(child, 'error'))[0];
  onStart?.(group);
  (child.stdio[4] as Duplex | null)
    ?.on('error', () => undefined)
    .end(data)
    .resume();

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
    Math.min(timeoutSeconds * 1000, maxTimerMilliseconds),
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
  return { exitCode, timedOut, output: output.getText() };
}

/**
 * Returns what runs a command line behind `wrapper`. Bash is preferred, since models write for it.
 * The text goes in a variable, because other users of the machine can read a process's arguments.
 */
export function toShellLaunch(
  wrapper: string[],
  command: string,
  env: Record<string, string>,
): Pick<SpawnOptions, 'argv' | 'env'> {
  const shell = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  return {
    argv: [...wrapper, shell, '-c', 'eval "unset TROUPE_COMMAND; $TROUPE_COMMAND"'],
    env: { ...env, TROUPE_COMMAND: command },
  };
}

/**
 * Kills a process group and all its descendants, including those that have left the group. Only
 * bubblewrap's process namespace would end those by itself.
 */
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

const maxHeadBytes = 256 * 1024;
const maxTailBytes = 256 * 1024;

/** Keeps the head and the tail of a stream of any length, in bounded memory. */
export class CappedOutput {
  private readonly head: Buffer = Buffer.allocUnsafe(maxHeadBytes);
  private headLength = 0;
  private tail: Buffer[] = [];
  private tailLength = 0;
  private total = 0;

  add(chunk: Buffer): void {
    this.total += chunk.length;
    const copied = chunk.copy(this.head, this.headLength);
    this.headLength += copied;
    if (copied === chunk.length) return;

    this.tail.push(chunk.subarray(copied));
    this.tailLength += chunk.length - copied;
    if (this.tailLength > 2 * maxTailBytes) {
      this.tail = [this.getTail()];
      this.tailLength = maxTailBytes;
    }
  }

  getText(): string {
    const tail = this.getTail();
    const omitted = this.total - this.headLength - tail.length;
    const notice = omitted > 0 ? `\n[${omitted} bytes of output left out]\n` : '';
    return Buffer.concat([
      this.head.subarray(0, this.headLength),
      Buffer.from(notice),
      tail,
    ]).toString();
  }

  private getTail(): Buffer {
    return Buffer.concat(this.tail).subarray(-maxTailBytes);
  }
}
