import { dirname, join } from 'node:path';
import { leavesOf } from '../data.ts';
import { foreignSource, InstallError } from '../ecosystem.ts';
import type { Tree } from '../tree.ts';

/** What to install, with nothing in it that could name code to run. */
export interface Wanted {
  requirements: string[];
  constraints: string[];
  /** The versions in a lockfile, which give way if the manifest has moved on. */
  pins: string[];
  /** Options such as `--extra-index-url`, as the user's own copy of the manifest has them. */
  indexes: string[];
}

/** A name, extras, versions and a marker: neither a URL nor a path. */
const fromIndex =
  /^[A-Za-z0-9][\w.-]*[ \t]*(\[[\w ,.-]*\])?[ \t]*([(<>=!~][\w \t.*,<>=!~+()-]*)?(;[\w \t.*,<>=!~()"'+-]*)?$/;
const archiveName = /^[^\s<>=;]*\.(whl|zip|tar|t?gz|t?bz2?|t?xz|t?lz|lzma)\b/i;

export function addRequirement(list: string[], requirement: string, manifest: string): void {
  const text = requirement.trim();
  if (!fromIndex.test(text) || archiveName.test(text)) throw foreignSource(manifest, `'${text}'`);
  if (!list.includes(text)) list.push(text);
}

/** For the tables in which uv and Poetry name sources. A package of the same name from the index would be someone else's code. */
export function refuseRemoteSources(sources: unknown, manifest: string): void {
  const remote = leavesOf(sources).find(([key]) => key === 'git' || key === 'url');
  if (remote) throw foreignSource(manifest, remote[1]);
}

/** The normalised name of the package that a requirement asks for. */
export function nameOf(requirement: string): string {
  return (/^[\w.-]*/.exec(requirement.trim())?.[0] ?? '').toLowerCase().replaceAll(/[-_.]+/g, '-');
}

export function extrasOf(requirement: string): string[] {
  return (
    /^[^;]*?\[(.*?)\]/
      .exec(requirement)?.[1]
      ?.split(',')
      .map((extra) => extra.trim()) ?? []
  );
}

/** Adds a requirements file, and those that it includes, to `wanted`. Returns its lines that name a folder, such as `-e .[test]`. */
export function readRequirementsFile(
  tree: Tree,
  path: string,
  wanted: Wanted,
  list: string[],
  parents: string[] = [],
): string[] {
  const text = tree.read(path);
  if (text === undefined) throw new InstallError(`${path} is not a file in the repository.`);
  if (text.includes('\0'))
    throw new InstallError(
      `${path} seems to be UTF-16, as PowerShell writes files. Save it as UTF-8.`,
    );
  if (parents.includes(path)) return [];

  return logicalLines(text).flatMap((line) => {
    const [, option, value = line] = /^(-[a-z]|--[a-z-]+)[\s=]*(.*)$/.exec(line) ?? [];
    const include = (into: string[]): string[] =>
      readRequirementsFile(tree, join(dirname(path), value), wanted, into, [...parents, path]);
    if (option === '-r' || option === '--requirement') return include(list);
    if (option === '-c' || option === '--constraint') return include(wanted.constraints);
    if (
      option === '-i' ||
      option?.endsWith('index-url') ||
      option === '-f' ||
      option === '--find-links'
    ) {
      if (tree.vouchesFor(path, value) && !value.includes('$'))
        wanted.indexes.push(`${option} ${value}`);
      return [];
    }
    if (option && option !== '-e' && option !== '--editable') return [];
    if (/^(file:)?\./.test(value)) return [value.replace('file:', '')];
    addRequirement(list, value, path);
    return [];
  });
}

/** Hashes are dropped, because pip would then demand them of pytest too. */
function logicalLines(text: string): string[] {
  const lines = text.replaceAll(/\\\r?\n/g, ' ').split(/[\r\n]+/);
  return lines
    .map((line) =>
      line
        .replace(/(^|\s)#.*/, '')
        .replaceAll(/\s--hash[= ]\S+/g, '')
        .trim(),
    )
    .filter(Boolean);
}
