import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { explainOmission } from '../../core/omissions.ts';
import { decodeFile, EncodingError, rewriteFile, type TextFile } from '../../core/text-file.ts';
import { type ToolContext, ToolError } from './tool.ts';

const maxFileBytes = 20_000_000;

export interface Located {
  file: string;
  /** Relative to the worktree. */
  inTree: string;
}

/** The real path of a file in the worktree. No command runs meanwhile, so a link cannot change between check and use. */
export async function locate(path: string, { checkout }: ToolContext): Promise<Located> {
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

/** Writes a text. A file that exists keeps its encoding, byte-order mark and line ends. */
export async function save(
  { file, inTree }: Located,
  text: string,
  { checkout, explainLock, explainReplacement }: ToolContext,
): Promise<void> {
  const current = existsSync(file) ? await readTextFile(file, inTree) : undefined;
  const content = current ? encodeChange(inTree, current, text) : text;
  const next = typeof content === 'string' ? content : (decodeFile(content)?.text ?? text);
  // Small models hand back every file that they were shown.
  if (next === current?.text) return;
  const lock = explainLock(inTree);
  if (lock) throw new ToolError(`${inTree} is locked and was not changed: ${lock}`);
  const problem =
    current &&
    (explainOmission(inTree, current.text, next) ??
      (await explainReplacement?.({ path: inTree, current: current.text, text: next })));
  if (problem) throw new ToolError(`Nothing was written: ${inTree} ${problem}`);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);

  // An error, so that a `submit` in the same reply waits until the model has seen it.
  const ignored = await checkout.recordWrite(inTree);
  if (ignored.length === 0) return;
  throw new ToolError(
    `${inTree} was written, but git ignores ${ignored.join(', ')}, which will be in neither the branch nor the ` +
      "engine's test runs. If the work needs it, use a path that is not ignored.",
  );
}

export async function readTextFile(file: string, path: string): Promise<TextFile> {
  const bytes = await readFile(file).catch(() => {
    throw new ToolError(`${path} does not exist, or cannot be read.`);
  });
  const decoded = decodeFile(bytes);
  if (!decoded) throw new ToolError(`${path} is a binary file.`);
  return decoded;
}

function encodeChange(path: string, current: TextFile, text: string): Buffer {
  try {
    return rewriteFile(current, text);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    throw new ToolError(`Nothing was written: ${path} ${error.message}`);
  }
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

/** Changes a part of a file, and returns what to tell the agent. */
export async function editText(
  path: string,
  context: ToolContext,
  change: (text: string) => string,
): Promise<string> {
  const located = await locate(path, context);
  const { text } = await readTextFile(located.file, path);
  // An edit quotes what it replaces, so the agent need not have seen the rest.
  await save(located, change(text), { ...context, explainReplacement: undefined });
  return `Edited ${path}`;
}
