import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../core/paths.ts';
import { type Diagnostics, wholeFileProblem } from './problem.ts';

/** The root of the repository around `cwd`, or else `cwd`. */
export function findProjectRoot(cwd: string): string {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return resolve(cwd);
  }
}

/** The YAML files of this name in a folder, with either ending and in any letter case, as macOS would find them. */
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

/** The files that could be a project's `name`.yaml, the one in effect first. Those under .troupe/ hide the root's. */
export function projectFiles(root: string, name: string): string[] {
  const tucked = findYamlFiles(join(root, '.troupe'), name);
  return tucked.length > 0 ? tucked : findYamlFiles(root, name);
}

/** The first of `files`, with a warning if its twin in another spelling is passed over. */
export function firstOf([file, twin]: string[], diagnostics: Diagnostics): string | undefined {
  if (file && twin) {
    diagnostics.warnings.push(
      wholeFileProblem(twin, `This file is not read, because ${basename(file)} is. Keep one.`),
    );
  }
  return file;
}

export function shownPath(path: string, root: string): string {
  return isWithin(path, root) ? relative(root, path) : path;
}
