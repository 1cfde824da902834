import { existsSync, statSync } from 'node:fs';
import {
  mkdir,
  mkdtemp,
  readdir,
  realpath,
  rm,
  stat,
  symlink,
  utimes,
  writeFile,
} from 'node:fs/promises';
import { uptime } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { removeFolder } from '../core/disk.ts';

const abandonedAfterMilliseconds = 24 * 60 * 60_000;
/** Linux and macOS write their buffers to disk within half a minute. */
const flushMilliseconds = 2 * 60_000;
const stampName = '.built';

/**
 * Returns the real folder behind `path`, which `build` fills if nobody has yet. Each attempt builds in a folder of its own,
 * which never moves (installs record their own path), and a symlink publishes it. So a killed or concurrent attempt can
 * never leave half a result, and the lock only saves work.
 */
export async function buildOnce(
  path: string,
  build: (folder: string) => Promise<void>,
  signal?: AbortSignal,
): Promise<string> {
  if (isBuilt(path)) {
    // The cache is pruned by time of last use. It may be read-only.
    await utimes(path, new Date(), new Date()).catch(() => undefined);
    return realpath(path);
  }
  const release = await acquireLock(path, signal);
  try {
    if (!isBuilt(path)) await buildAndPublish(path, build);
    return await realpath(path);
  } finally {
    await release();
  }
}

/**
 * Whether a whole result is behind `path`. Flushing an install would be slow, so one from before the
 * machine started counts only if it was still in use after the system had flushed it.
 */
export function isBuilt(path: string): boolean {
  const built = statSync(join(path, stampName), { throwIfNoEntry: false })?.mtimeMs;
  if (built === undefined) return false;
  return built > Date.now() - uptime() * 1000 || statSync(path).mtimeMs > built + flushMilliseconds;
}

async function buildAndPublish(
  path: string,
  build: (folder: string) => Promise<void>,
): Promise<void> {
  await removeLeftovers(path);
  const folder = await realpath(await mkdtemp(`${path}.build-`));
  try {
    await build(folder);
    await writeFile(join(folder, stampName), '');
    await symlink(basename(folder), path);
  } catch (error) {
    await removeFolder(folder);
    if (!existsSync(path)) throw error;
  }
}

/** A link whose folder is gone or in doubt, and the folders of attempts that were killed long ago. */
async function removeLeftovers(path: string): Promise<void> {
  await rm(path, { force: true });
  const attempts = (await readdir(dirname(path))).filter((name) =>
    name.startsWith(`${basename(path)}.build-`),
  );
  for (const name of attempts) {
    const folder = join(dirname(path), name);
    if (Date.now() - (await stat(folder)).mtimeMs > abandonedAfterMilliseconds)
      await removeFolder(folder);
  }
}

/** Waits for a lock that all processes share, and returns the function that releases it. */
export async function acquireLock(
  path: string,
  signal?: AbortSignal,
): Promise<() => Promise<void>> {
  await mkdir(dirname(path), { recursive: true });
  const { lock } = (await import('proper-lockfile')).default;
  const ignoreLostLock = (): void => undefined;
  for (;;) {
    try {
      const release = await lock(path, {
        realpath: false,
        stale: 10_000,
        onCompromised: ignoreLostLock,
      });
      return () => release().catch(ignoreLostLock);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      await sleep(100, undefined, { signal });
    }
  }
}
