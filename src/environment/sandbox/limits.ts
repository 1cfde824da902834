/**
 * A command's limits on disk and memory. They are measured from outside, twice a second: an
 * ordinary user cannot count on quotas or cgroups, and `ulimit -v` breaks Node, Java and Go.
 */
import { statfsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatBytes, getFreeBytes, listFileSizes, sumBytes } from '../../core/disk.ts';
import { getCacheFolder, isWithin } from '../../core/paths.ts';
import type { SandboxSettings } from '../../core/settings.ts';
import { measureMemory } from './memory.ts';
import type { Sandbox, SandboxPolicy } from './sandbox.ts';

type Limits = Pick<SandboxSettings, 'max_disk_gb' | 'max_memory_gb'>;

const gigabyte = 2 ** 30;
const defaultDiskGigabytes = 20;
const defaultMemoryShare = 0.75;
/** The rest of the free space is for the run's own journal and database. */
const maxFreeSpaceShare = 0.9;
/** A command that wrote less than this is not why a disk is full. */
const minBlamedBytes = 8 * 2 ** 20;
const pollMilliseconds = 500;
/** File times come from a clock that lags a little. */
const clockLagMilliseconds = 20;
const killedExitCode = 137;
const maxNamedFiles = 5;

/** Wraps `run` so that a command over a limit is stopped, and fails with output that says why. */
export function withLimits(settings: Limits, run: Sandbox['run']): Sandbox['run'] {
  return async (command, policy, limits) => {
    if (policy.writable.length === 0) return run(command, policy, limits);
    const disk = new DiskLimit(policy, (settings.max_disk_gb ?? defaultDiskGigabytes) * gigabyte);
    const maxMemory = settings.max_memory_gb
      ? settings.max_memory_gb * gigabyte
      : defaultMemoryShare * Math.min(totalmem(), process.constrainedMemory() || Infinity);
    const stop = new AbortController();
    let isOverMemory = false;

    async function watch(pid: number): Promise<void> {
      while (!stop.signal.aborted) {
        await sleep(pollMilliseconds, undefined, { signal: stop.signal }).catch(() => undefined);
        if (stop.signal.aborted) return;
        isOverMemory = (await measureMemory(pid)) > maxMemory;
        if (isOverMemory || (await disk.isExceeded())) stop.abort();
      }
    }

    let watching: Promise<void> | undefined;
    const abort = (): void => stop.abort();
    if (limits.signal?.aborted) abort();
    limits.signal?.addEventListener('abort', abort);
    const result = await run(command, policy, {
      ...limits,
      signal: stop.signal,
      onStart: (pid) => void (watching = watch(pid)),
    }).finally(() => {
      limits.signal?.removeEventListener('abort', abort);
      abort();
    });
    await watching;

    const notices = [
      ...(isOverMemory ? [describeMemoryLimit(maxMemory)] : []),
      ...((await disk.isExceeded()) ? [await disk.freeSpace()] : []),
    ];
    if (notices.length === 0) return result;
    const output = [result.output.trimEnd(), ...notices].filter(Boolean).join('\n');
    return { ...result, exitCode: killedExitCode, output: `${output}\n` };
  };
}

function describeMemoryLimit(maxBytes: number): string {
  return `[The command was stopped: it used more than ${formatBytes(maxBytes)} of memory, the limit (sandbox.max_memory_gb).]`;
}

/** Watches what one command writes. Its folders are read only once the disk has lost that much. */
class DiskLimit {
  private readonly since = Date.now() - clockLagMilliseconds;
  private readonly maxBytes: number;
  /** The free space at the start, less what other programs have taken since. */
  private baseline: number;

  constructor(
    private readonly policy: SandboxPolicy,
    private readonly setting: number,
  ) {
    this.baseline = this.getFreeBytes();
    this.maxBytes = Math.min(setting, Math.max(this.baseline * maxFreeSpaceShare, minBlamedBytes));
  }

  async isExceeded(): Promise<boolean> {
    const free = this.getFreeBytes();
    const lost = this.baseline - free;
    if (!(lost > this.maxBytes / 2)) return false;
    const written = sumBytes(await listFileSizes(this.policy.writable, this.since));
    this.baseline = free + written;
    return written > this.maxBytes;
  }

  /** Removes the largest files that the command wrote, and returns the notice for its output. */
  async freeSpace(): Promise<string> {
    // The cache is shared, and a tool would not notice a file missing from it.
    const folders = this.policy.writable.filter((path) => !isWithin(path, getCacheFolder()));
    const files = (await listFileSizes(folders, this.since)).sort((a, b) => b.bytes - a.bytes);
    const removed: string[] = [];
    let left = sumBytes(files);
    for (const { path, bytes } of files) {
      if (left <= Math.min(minBlamedBytes, this.maxBytes / 2)) break;
      await rm(path, { force: true }).catch(() => undefined);
      removed.push(isWithin(path, this.policy.cwd) ? relative(this.policy.cwd, path) : path);
      left -= bytes;
    }

    const cause =
      this.maxBytes < this.setting
        ? 'which nearly filled the disk'
        : 'the disk limit (sandbox.max_disk_gb)';
    const more =
      removed.length > maxNamedFiles ? ` and ${removed.length - maxNamedFiles} more` : '';
    const names = removed.slice(0, maxNamedFiles).join(', ') + more;
    return (
      `[The command was stopped: it wrote more than ${formatBytes(this.maxBytes)}, ${cause}.` +
      `${names && ` Its largest files were removed: ${names}`}]`
    );
  }

  private getFreeBytes(): number {
    try {
      return getFreeBytes(statfsSync(this.policy.cwd));
    } catch {
      return Infinity;
    }
  }
}
