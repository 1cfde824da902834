import { readFileSync, realpathSync, type StatsFs, statSync } from 'node:fs';
import { lstat, readdir, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isWithin } from './paths.ts';

export interface RetryContext {
  signal: AbortSignal;
  notify(text: string): void;
  /** Adds a sentence to the run's warnings. */
  warn?(text: string): void;
}

const minFreeBytes = 1024 * 1024;
const pollMilliseconds = 500;

/**
 * Does `work`, which must be safe to repeat, and waits out a full disk. A pause would lose the replies in hand, and
 * could not even be recorded by a server whose database is on that disk.
 */
export async function retryOnFullDisk<Result>(
  folder: string,
  { signal, notify }: RetryContext,
  work: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted || !(await isFull(folder))) throw error;
      notify(
        `${describeFullDisk(folder)} The run continues as soon as there is room, and it is safe to interrupt.`,
      );
      while (await isFull(folder)) await sleep(pollMilliseconds, undefined, { signal });
    }
  }
}

/** For after a command whose result is to be kept: one that ran on a full disk says nothing about the code. */
export async function assertDiskSpace(folder: string): Promise<void> {
  if (await isFull(folder)) throw new Error(describeFullDisk(folder));
}

function describeFullDisk(folder: string): string {
  return `The disk that holds ${folder} is full.`;
}

async function isFull(folder: string): Promise<boolean> {
  const disk = await statfs(folder).catch(() => undefined);
  return disk !== undefined && getFreeBytes(disk) < minFreeBytes;
}

export function getFreeBytes(disk: StatsFs): number {
  // Some network file systems report no size at all.
  if (!disk.blocks) return Infinity;
  return (process.getuid?.() === 0 ? disk.bfree : disk.bavail) * disk.bsize;
}

/**
 * Returns a message if an error comes from a full disk. SQLite, git and Node each word it their way,
 * and a program may have found no room to log it at all.
 */
export async function describeFullDiskError(
  message: string,
  folder: string,
): Promise<string | undefined> {
  const isNamed =
    /no space left on device|database or disk is full|disk quota exceeded|nearly filled the disk/i.test(
      message,
    );
  return isNamed || (await isFull(folder))
    ? `${describeFullDisk(folder)} Free some space, then try again. \`troupe doctor\` shows what troupe holds.`
    : undefined;
}

export interface FileSize {
  path: string;
  /** The space that it takes on disk. */
  bytes: number;
}

const blockBytes = 512;

/**
 * Lists the files under `paths` that have changed since a time. Symlinks are not followed, and a
 * file with several hard links is listed once.
 */
export async function listFileSizes(paths: string[], since = 0): Promise<FileSize[]> {
  const files = new Map<string, FileSize>();
  async function visit(path: string): Promise<void> {
    const stats = await lstat(path).catch(() => undefined);
    if (stats?.isDirectory()) {
      const names = await readdir(path).catch(() => []);
      await Promise.all(names.map((name) => visit(join(path, name))));
    } else if (stats && stats.ctimeMs >= since) {
      files.set(`${stats.dev}:${stats.ino}`, { path, bytes: stats.blocks * blockBytes });
    }
  }
  for (const path of paths) await visit(path);
  return [...files.values()];
}

/** Measures folders on disk, by path. One that is missing, or not measured in time, is left out. */
export async function measureFolders(
  folders: string[],
  timeout?: number,
): Promise<Map<string, number>> {
  if (folders.length === 0) return new Map();
  const { execa } = await import('execa');
  const { stdout } = await execa('du', ['-sk', ...folders.map((folder) => `${folder}/`)], {
    reject: false,
    timeout,
  });
  return new Map(
    [...stdout.matchAll(/^(\d+)\t(.+?)\/?$/gm)].map(([, size, path = '']) => [
      path,
      Number(size) * 1024,
    ]),
  );
}

export function sumBytes(files: Pick<FileSize, 'bytes'>[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function formatBytes(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return megabytes < 1000
    ? `${Math.round(megabytes)} MB`
    : `${Number((megabytes / 1024).toFixed(1))} GB`;
}

export async function removeFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    // Commands leave read-only folders behind; Go's module cache is made of them.
    const { execa } = await import('execa');
    await execa('chmod', ['-R', 'u+rwX', folder], { reject: false });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

const maxReadBytes = 64 * 1024 * 1024;

/** Reads a file that a model may have made: nothing outside `root`, and no pipe or device. */
export function readInside(root: string, path: string): Buffer | undefined {
  try {
    const file = realpathSync(join(root, path));
    const stats = statSync(file);
    return isWithin(file, realpathSync(root)) && stats.isFile() && stats.size <= maxReadBytes
      ? readFileSync(file)
      : undefined;
  } catch {
    return undefined;
  }
}
