import { existsSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { runUserGit, splitFields } from './git.ts';
import { readTarget, writeTarget } from './run-folder.ts';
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
  // git refuses to look beyond a symbolic link.
  const reachable = paths.filter((path) => (obstacles.get(path) ?? path) === path);
  const matched = await runUserGit(repo, ['check-ignore', '--no-index', '-z', '--stdin'], {
    input: reachable.map((path) => `./${path}\0`).join(''),
    allow: [1],
  });
  const ignored = new Set(splitFields(matched).map((path) => path.slice(2)));
  const suspects = paths.filter((path) => ignored.has(path) || obstacles.get(path));
  if (suspects.length === 0) return new Map();

  const isTracked = await createTrackedTest(repo);
  const claims = new Map<string, UserClaim>();
  for (const path of suspects) {
    const obstacle = obstacles.get(path);
    if (isTracked(obstacle ?? path)) continue;
    if (ignored.has(path)) claims.set(path, 'ignored');
    else if (obstacle && (await holdsUntrackedFile(repo, obstacle))) claims.set(path, 'untracked');
  }
  return claims;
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

/** Records that the files added from `from` to `to` are the user's own work, and so are delivered. */
export async function recordIncluded(
  store: Store,
  runId: string,
  from: string,
  to: string,
): Promise<void> {
  const target = await readTarget(runId);
  if (!target?.included) return;
  const added = (await store.listChanges(from, to)).filter(({ before }) => !before);
  const included = [...new Set([...target.included, ...added.map(({ path }) => path)])];
  await writeTarget(runId, { ...target, included });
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

async function createTrackedTest(repo: string): Promise<(path: string) => boolean> {
  const [listing, ignoresCase] = await Promise.all([
    runUserGit(repo, ['ls-files', '-z']),
    runUserGit(repo, ['config', '--type=bool', 'core.ignoreCase'], { allow: [1] }),
  ]);
  // On such a disk, a file whose name only changes case seems to be there already.
  const fold = (path: string): string => (ignoresCase === 'true' ? path.toLowerCase() : path);
  const tracked = new Set(splitFields(listing).map(fold));
  return (path) => tracked.has(fold(path));
}

/** Whether a path that is not tracked itself is a file, or a folder with an untracked file in it. */
async function holdsUntrackedFile(repo: string, path: string): Promise<boolean> {
  if (!lstatSync(join(repo, path), { throwIfNoEntry: false })?.isDirectory()) return true;
  const args = ['--literal-pathspecs', 'ls-files', '--others', '--', path];
  return (await runUserGit(repo, args)) !== '';
}
