import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { execa } from 'execa';
import { formatNumber } from './table.js';

const pollMs = 40;
const timeoutMs = 20 * 60_000;

/**
 * Runs a command that must succeed. Returns its output, start time, duration and, on Linux, its
 * peak memory in MB.
 */
export async function timeCommand([program, ...args], options) {
  const began = performance.now();
  const child = execa(program, args, {
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: timeoutMs,
    ...options,
  });
  let megabytes;
  const poll = setInterval(() => (megabytes = readPeakMegabytes(child.pid) ?? megabytes), pollMs);
  const { exitCode, stdout, stderr } = await child;
  clearInterval(poll);
  if (exitCode !== 0)
    throw new Error(`${program} ended with code ${exitCode}:\n${(stdout + stderr).slice(-3000)}`);
  return { stdout, began, seconds: (performance.now() - began) / 1000, megabytes };
}

function readPeakMegabytes(pid) {
  try {
    const [, kibibytes] = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    return (kibibytes * 1024) / 1e6;
  } catch {
    return undefined;
  }
}

export function describeMachine() {
  return `${cpus().length} cores (${cpus()[0].model}), Node ${process.version}, load ${formatNumber(loadavg()[0])}.`;
}
