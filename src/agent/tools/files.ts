import { lstat, readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type ToolContext, ToolError } from './tool.ts';

const largestFile = 20_000_000;

/** The real path of a file in the worktree. No command runs meanwhile, so a link cannot change between check and use. */
export async function locate(path: string, { bench }: ToolContext): Promise<{ file: string; inTree: string }> {
  const root = await realpath(bench.worktree.dir);
  const file = await realPathOf(resolve(root, path)).catch(() => {
    throw new ToolError(`${path} is not a usable path: it has a broken link, or a file where a folder should be.`);
  });
  const inTree = relative(root, file);
  const parts = inTree.split(sep);
  if (parts[0] === '..') throw new ToolError(`${path} is outside the repository. Give a path relative to its root.`);
  if (parts.some((part) => part.toLowerCase() === '.git')) throw new ToolError(`${path} belongs to git. The engine commits for you.`);
  const kind = await lstat(file).catch(() => undefined);
  if (kind && !kind.isFile()) throw new ToolError(`${path} is ${kind.isDirectory() ? 'a folder' : 'not a regular file'}.`);
  if (kind && kind.size > largestFile) throw new ToolError(`${path} is too large for this tool (${kind.size} bytes). Use a command.`);
  return { file, inTree };
}

export async function locateForWriting(path: string, context: ToolContext): Promise<string> {
  const { file, inTree } = await locate(path, context);
  const lock = context.lockOn(inTree);
  if (lock) throw new ToolError(`${path} is locked and was not changed: ${lock}`);
  return file;
}

export async function readBytes(file: string, path: string): Promise<Buffer> {
  const bytes = await readFile(file).catch(() => {
    throw new ToolError(`${path} does not exist, or cannot be read.`);
  });
  if (bytes.includes(0)) throw new ToolError(`${path} is a binary file.`);
  return bytes;
}

/** Follows links as far as the path exists. */
async function realPathOf(path: string): Promise<string> {
  try {
    await lstat(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return join(await realPathOf(dirname(path)), basename(path));
  }
  return realpath(path);
}
