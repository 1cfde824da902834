import { rm, statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';

export interface RetryContext {
  signal: AbortSignal;
  notify(text: string): void;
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
  // Some network file systems report no size at all.
  if (!disk?.blocks) return false;
  return (process.getuid?.() === 0 ? disk.bfree : disk.bavail) * disk.bsize < minFreeBytes;
}

export async function removeFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    // Commands leave read-only folders behind; Go's module cache is made of them.
    await execa('chmod', ['-R', 'u+rwX', folder], { reject: false });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
