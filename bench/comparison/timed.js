import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';

const pollMs = 40;
const timeoutMs = 20 * 60_000;

/**
 * Runs a command, and adds when it began, its seconds and its peak memory in MB (on Linux). With `wholeTree` that is the
 * peak of its largest process, since some peers do their work in a child.
 */
export async function timed([program, ...args], { wholeTree, ...options }) {
  const began = performance.now();
  const child = execa(program, args, {
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: timeoutMs,
    ...options,
  });
  let megabytes = 0;
  const poll = setInterval(() => {
    megabytes = Math.max(megabytes, ...(wholeTree ? treeOf(child.pid) : [child.pid]).map(peakOf));
  }, pollMs);
  const { exitCode, stdout, stderr } = await child;
  clearInterval(poll);
  return {
    exitCode,
    stdout,
    stderr,
    began,
    seconds: (performance.now() - began) / 1000,
    megabytes: megabytes || undefined,
  };
}

function treeOf(pid) {
  const threads = whileAlive(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const childrenOf = (thread) =>
    whileAlive(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g)) ??
    [];
  return [pid, ...threads.flatMap(childrenOf).flatMap(treeOf)];
}

function peakOf(pid) {
  const kibibytes =
    whileAlive(() => /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) ??
    0;
  return (kibibytes * 1024) / 1e6;
}

function whileAlive(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}
