import { constants } from 'node:fs';
import { type FileHandle, open, readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join, posix, relative } from 'node:path';
import picomatch from 'picomatch';

// File access in folders that sandboxed code has written. The engine is not sandboxed, so it
// follows no symlink out of them.

const maxBytes = 128 * 1024 * 1024;

/** Reads a regular file of at most `maxBytes` under `root`. Returns undefined for anything else. */
export async function readInside(root: string, path: string): Promise<string | undefined> {
  const file = await openInside(root, path, constants.O_RDONLY);
  try {
    const stats = await file?.stat();
    return stats?.isFile() && stats.size <= maxBytes ? await file?.readFile('utf8') : undefined;
  } finally {
    await file?.close();
  }
}

/** Writes a regular file under `root`, and leaves anything else alone. */
export async function writeInside(root: string, path: string, text: string): Promise<void> {
  const file = await openInside(
    root,
    path,
    constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC,
  );
  try {
    if ((await file?.stat())?.isFile()) await file?.writeFile(text);
  } finally {
    await file?.close();
  }
}

/** The regular files under `root` that match a glob, whether git knows them or not. */
export async function globInside(root: string, glob: string): Promise<string[]> {
  const { base, isGlob } = picomatch.scan(glob);
  const matches = picomatch(glob, { dot: true });
  const found = await listFiles(root, isGlob ? base : posix.dirname(glob), isGlob);
  return found.filter((path) => matches(path)).sort();
}

async function listFiles(root: string, dir: string, deep: boolean): Promise<string[]> {
  const real = await resolveFolderInside(root, dir);
  const entries = real ? await readdir(real, { withFileTypes: true }).catch(() => []) : [];
  const files: string[] = [];
  for (const entry of entries) {
    const path = posix.join(dir, entry.name);
    if (entry.isFile()) files.push(path);
    if (deep && entry.isDirectory() && !['node_modules', '.git'].includes(entry.name))
      files.push(...(await listFiles(root, path, deep)));
  }
  return files;
}

async function openInside(
  root: string,
  path: string,
  flags: number,
): Promise<FileHandle | undefined> {
  const folder = await resolveFolderInside(root, dirname(path));
  if (!folder) return undefined;
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  return open(
    join(folder, basename(path)),
    flags | constants.O_NOFOLLOW | constants.O_NONBLOCK,
  ).catch(() => undefined);
}

/**
 * Returns the real path of `dir`, if that is inside `root`. `root` itself may have been replaced by
 * a symlink, so only its parents are trusted.
 */
async function resolveFolderInside(root: string, dir: string): Promise<string | undefined> {
  const realRoot = join(await realpath(dirname(root)), basename(root));
  const real = await realpath(join(root, dir)).catch(() => undefined);
  return real && relative(realRoot, real).split('/')[0] !== '..' ? real : undefined;
}
