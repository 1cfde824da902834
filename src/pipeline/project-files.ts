import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../core/paths.ts';
import { type Diagnostics, createFileProblem } from './problem.ts';

/** Finds the root of the repository that contains `cwd`. Outside one, returns `cwd`. */
export function findProjectRoot(cwd: string): string {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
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
