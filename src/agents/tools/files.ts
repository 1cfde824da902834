import { lstat, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type ToolContext, ToolError } from './tool.ts';

const maxFileBytes = 20_000_000;

export interface Located {
  file: string;
  /** Relative to the worktree. */
  inTree: string;
}

/** The real path of a file in the worktree. No command runs meanwhile, so a link cannot change between check and use. */
export async function locate(path: string, { checkout: checkout }: ToolContext): Promise<Located> {
  const root = await realpath(checkout.worktree.dir);
  const file = await resolveLinks(resolve(root, path)).catch(() => {
    throw new ToolError(
      `${path} is not a usable path: it has a broken link, or a file where a folder should be.`,
    );
  });
  const inTree = relative(root, file);
  const parts = inTree.split(sep);
  if (parts[0] === '..')
    throw new ToolError(`${path} is outside the repository. Give a path relative to its root.`);
  if (parts.some((part) => part.toLowerCase() === '.git'))
    throw new ToolError(`${path} belongs to git. The engine commits for you.`);
  const kind = await lstat(file).catch(() => undefined);
  if (kind && !kind.isFile())
    throw new ToolError(`${path} is ${kind.isDirectory() ? 'a folder' : 'not a regular file'}.`);
  if (kind && kind.size > maxFileBytes)
    throw new ToolError(`${path} is too large for this tool (${kind.size} bytes). Use a command.`);
  return { file, inTree };
}

export async function save(
  { file, inTree }: Located,
  content: string,
  { checkout: checkout, explainLock: lockOn }: ToolContext,
): Promise<void> {
  const lock = lockOn(inTree);
  if (lock) {
    // Small models hand back every file that they were shown.
    if (content === (await readFile(file, 'utf8').catch(() => undefined))) return;
    throw new ToolError(`${inTree} is locked and was not changed: ${lock}`);
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);

  // An error, so that a `submit` in the same reply waits until the model has seen it.
  const ignored = await checkout.recordWrite(inTree);
  if (ignored.length === 0) return;
  throw new ToolError(
    `${inTree} was written, but git ignores ${ignored.join(', ')}, which will be in neither the branch nor the ` +
      "engine's test runs. If the work needs it, move it or change .gitignore.",
  );
}

export async function readBytes(file: string, path: string): Promise<Buffer> {
  const bytes = await readFile(file).catch(() => {
    throw new ToolError(`${path} does not exist, or cannot be read.`);
  });
  if (bytes.includes(0)) throw new ToolError(`${path} is a binary file.`);
  return bytes;
}

/** Follows links as far as the path exists. */
async function resolveLinks(path: string): Promise<string> {
  try {
    await lstat(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return join(await resolveLinks(dirname(path)), basename(path));
  }
  return realpath(path);
}
