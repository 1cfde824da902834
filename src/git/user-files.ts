import { existsSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { runUserGit, splitFields } from './git.ts';
import { readTarget } from './run-folder.ts';
import type { Store } from './store.ts';

// The user's files that git does not track. `git merge` overwrites an ignored one without a word.

export type UserClaim = 'ignored' | 'untracked';

/**
 * Finds the new paths that must stay out of a branch: those that the user's git ignores by any
 * rule, and those that would land on a file of theirs that it does not track.
 */
export async function findUserClaims(
  repo: string | undefined,
  paths: string[],
): Promise<Map<string, UserClaim>> {
  if (paths.length === 0 || !repo || !existsSync(repo)) return new Map();
  const obstacles = new Map(paths.map((path) => [path, findObstacle(repo, path)]));
  const untracked = await findUntracked(repo, [...new Set(obstacles.values())].filter(isDefined));
  // git refuses to look beyond a symbolic link.
  const reachable = paths.filter((path) => (obstacles.get(path) ?? path) === path);
  const ignored = await runUserGit(repo, ['check-ignore', '-z', '--stdin'], {
    input: reachable.map((path) => `./${path}\0`).join(''),
    allow: [1],
  });
  return new Map<string, UserClaim>([
    ...paths
      .filter((path) => untracked.has(obstacles.get(path) ?? ''))
      .map((path) => [path, 'untracked'] as const),
    ...splitFields(ignored).map((path) => [path.slice(2), 'ignored'] as const),
  ]);
}

/** Lists the paths that a run has added by `tip` and that its delivery must leave out. */
export async function listUndeliverablePaths(
  store: Store,
  runId: string,
  tip: string,
): Promise<string[]> {
  const target = await readTarget(runId);
  if (!target?.included) return [];
  const included = new Set(target.included);
  const added = (await store.listChanges(target.base, tip))
    .filter(({ path, before }) => !before && !included.has(path))
    .filter(({ path }) => !target.submodules.some((each) => path.startsWith(`${each.path}/`)))
    .map(({ path }) => path);
  return [...(await findUserClaims(target.repo, added)).keys()];
}

/** Returns `tip`, or a commit on it without what its delivery would leave out. */
export async function keepDeliverable(store: Store, runId: string, tip: string): Promise<string> {
  const paths = await listUndeliverablePaths(store, runId, tip);
  if (paths.length === 0) return tip;
  return store.commit(await removePaths(store, tip, paths), [tip], "Leave out the user's files\n");
}

/** Returns the tree without the files at `paths`. */
export async function removePaths(store: Store, tree: string, paths: string[]): Promise<string> {
  if (paths.length === 0) return tree;
  const unwanted = new Set(paths);
  const entries = (await store.listEntries(tree)).filter(({ path }) => unwanted.has(path));
  return store.editTree(tree, entries, []);
}

/** What a checkout of `path` would replace: the path itself, or a file in place of a folder. */
function findObstacle(repo: string, path: string): string | undefined {
  let prefix = '';
  for (const name of path.split('/')) {
    prefix = posix.join(prefix, name);
    const stats = lstatSync(join(repo, prefix), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isDirectory()) return prefix;
  }
  return path;
}

/** Returns the files that are not tracked, and the folders that hold such a file. */
async function findUntracked(repo: string, existing: string[]): Promise<Set<string>> {
  if (existing.length === 0) return new Set();
  const list = async (...args: string[]): Promise<string[]> =>
    splitFields(await runUserGit(repo, ['--literal-pathspecs', 'ls-files', '-z', ...args]));
  const tracked = new Set(await list('--cached'));
  const untracked = new Set<string>();
  for (const path of existing.filter((each) => !tracked.has(each))) {
    const isFolder = lstatSync(join(repo, path), { throwIfNoEntry: false })?.isDirectory();
    if (!isFolder || (await list('--others', '--', path)).length > 0) untracked.add(path);
  }
  return untracked;
}

function isDefined(path: string | undefined): path is string {
  return path !== undefined;
}
