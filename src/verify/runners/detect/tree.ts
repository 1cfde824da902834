import { posix } from 'node:path';
import type { CommitFiles } from '../../../environment/ci.ts';
import { type PackageJson, parsePackageJson } from '../../../environment/package-json.ts';

export async function readPackageJson(tree: CommitFiles, dir: string): Promise<PackageJson> {
  return parsePackageJson(await tree.read(posix.join(dir, 'package.json'))) ?? {};
}

/** Returns the folders that hold a file whose name matches. */
export function findFoldersWith(files: string[], name: RegExp): Set<string> {
  return new Set(
    files.filter((path) => name.test(posix.basename(path))).map((path) => posix.dirname(path)),
  );
}

/** Groups files by the nearest of `folders` above them, or else under the root. */
export function groupByFolder(files: string[], folders: Set<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of files) {
    let dir = posix.dirname(path);
    while (dir !== '.' && !folders.has(dir)) dir = posix.dirname(dir);
    const group = groups.get(dir) ?? [];
    group.push(path);
    groups.set(dir, group);
  }
  return groups;
}
