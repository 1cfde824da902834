import { isUtf8 } from 'node:buffer';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { isWithin, packageRoot } from '../core/paths.ts';
import type { ModeName } from '../core/plan.ts';
import { formatBytes, limits } from './limits.ts';
import { createFileProblem, type Diagnostics } from './problem.ts';

/** Finds the root of the repository that contains `cwd`. Outside one, returns `cwd`. */
export function findProjectRoot(cwd: string): string {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    // As for git, an empty folder of that name is no repository. Some tools leave one behind.
    const marker = statSync(join(folder, '.git'), { throwIfNoEntry: false });
    if (marker?.isFile() || existsSync(join(folder, '.git/HEAD'))) return folder;
    if (folder === dirname(folder)) return resolve(cwd);
  }
}

/** Finds `name`.yaml and `name`.yml in a folder, in any letter case, as macOS would. */
export function findYamlFiles(folder: string, name: string): string[] {
  // Reversed, so that lower case comes first.
  const entries = existsSync(`${folder}/`) ? readdirSync(folder).sort().reverse() : [];
  const named = (ending: string): string[] =>
    entries.filter((entry) => entry.toLowerCase() === `${name}.${ending}`.toLowerCase());
  return ['yaml', 'yml']
    .flatMap(named)
    .map((entry) => join(folder, entry))
    .filter((path) => existsSync(path));
}

/**
 * Finds a project's `name`.yaml files, the one in effect first. Those under .troupe/ override the
 * root's.
 */
export function findProjectFiles(root: string, name: string): string[] {
  const inTroupeFolder = findYamlFiles(join(root, '.troupe'), name);
  return inTroupeFolder.length > 0 ? inTroupeFolder : findYamlFiles(root, name);
}

/** Returns the first file, and warns if a second with another spelling is ignored. */
export function pickFirstFile(
  [file, duplicate]: string[],
  diagnostics: Diagnostics,
): string | undefined {
  if (file && duplicate) {
    diagnostics.warnings.push(
      createFileProblem(
        duplicate,
        `This file is not read, because ${basename(file)} is. Keep one.`,
      ),
    );
  }
  return file;
}

export function toDisplayPath(path: string, root: string): string {
  return isWithin(path, root) ? relative(root, path) : path;
}

/**
 * A file's text. `error` completes the sentence "The file …". If it is set, `text` may be partial
 * or garbled, and serves only to tell whose file it is.
 */
export interface TextFile {
  text: string;
  error?: string;
}

const errorMessages: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'cannot be read: permission denied.',
};

/** Reads UTF-8, with Unix line ends and no byte-order mark. It stops reading at the limit. */
export async function readText(
  source: string | Readable,
  maxBytes: number = limits.maxFileBytes,
): Promise<TextFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of typeof source === 'string' ? createReadStream(source) : source) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
  } catch (error) {
    return {
      text: '',
      error:
        errorMessages[(error as NodeJS.ErrnoException).code ?? ''] ??
        `cannot be read: ${getErrorMessage(error)}`,
    };
  }

  const bytes = Buffer.concat(chunks);
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (size > maxBytes)
    return { text, error: `is larger than the limit of ${formatBytes(maxBytes)}.` };
  if (!isUtf8(bytes) || bytes.includes(0))
    return { text, error: 'is not UTF-8 text. Save it with the encoding UTF-8.' };
  return { text };
}

/** Reads a mode, which is a pipeline file that comes with troupe. */
export function readMode(name: ModeName): Promise<string> {
  return readFile(join(packageRoot, 'modes', `${name}.yaml`), 'utf8');
}

/** Reads the requirement from `--file`, where `-` is standard input. */
export async function readRequirement(fileOrDash: string): Promise<string> {
  const fromStdin = fileOrDash === '-';
  const { text, error } = await readText(
    fromStdin ? process.stdin : fileOrDash,
    limits.maxRequirementBytes,
  );
  const subject = fromStdin
    ? 'The requirement on standard input'
    : `The requirement file ${fileOrDash}`;
  if (error) throw new UserError(`${subject} ${error}`);
  if (text.trim() === '')
    throw new UserError(`${subject} is empty. Say in it what should be built.`);
  return text.trim();
}
