import { existsSync } from 'node:fs';
import { UserError } from '../core/errors.ts';
import type { NewBase } from '../core/state.ts';
import { runUserGit } from './git.ts';
import { findRepository, importRepository, type Repository } from './repository.ts';
import { readTarget, type Target, writeTarget } from './run-folder.ts';
import type { Store } from './store.ts';
import { recordIncluded } from './user-files.ts';

// The user's branch that a run started from: where it is now, and its files as a new base.

export interface BaseBranch {
  /** Null if the run has no branch to follow and none is checked out. */
  name: string | null;
  /** Null if it has no commits. */
  tip: string | null;
  /** The commit that the run started from has been amended, rebased or reset away. */
  isRewritten: boolean;
}

export async function readCurrentBranch(repo: string): Promise<string | null> {
  return (await runUserGit(repo, ['branch', '--show-current'])) || null;
}

export async function findCommit(repo: string, name: string): Promise<string | null> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  return (await runUserGit(repo, args, { allow: [1] })) || null;
}

/** Whether `commit` is in the history of `tip`. False if either is missing or has been pruned. */
export async function isAncestor(
  repo: string,
  commit: string | null | undefined,
  tip: string | null,
): Promise<boolean> {
  if (!commit || !tip) return false;
  if (commit === tip) return true;
  return (await runUserGit(repo, ['merge-base', commit, tip], { allow: [1, 128] })) === commit;
}

/**
 * Reads the branch that the run started from. If that is gone or was never recorded, the one that
 * is checked out takes its place.
 */
export async function readBaseBranch(target: Target): Promise<BaseBranch> {
  const { repo, baseBranch, stack = [], head } = target;
  const first = stack.length > 0 ? stack.at(-1)?.head : head;
  const ownTip = baseBranch ? await findCommit(repo, `refs/heads/${baseBranch}`) : null;
  if (baseBranch && (ownTip || !first)) {
    const isRewritten = !!first && !(await isAncestor(repo, first, ownTip));
    return { name: baseBranch, tip: ownTip, isRewritten };
  }

  const [name, tip] = await Promise.all([readCurrentBranch(repo), findCommit(repo, 'HEAD')]);
  // The user may only have switched to another branch.
  const isKept =
    !first || (await isAncestor(repo, first, tip)) || (await isOnUsersRef(repo, first));
  return { name, tip, isRewritten: !isKept };
}

async function isOnUsersRef(repo: string, commit: string): Promise<boolean> {
  const args = ['for-each-ref', '--format=%(refname)', '--contains', commit];
  const refs = await runUserGit(repo, args, { allow: [129] });
  return refs.split('\n').some((ref) => /^refs\/(tags|remotes|heads(?!\/troupe[/-]))\//.test(ref));
}

/**
 * Returns a new base if the run's starting commit has left the user's branch. Work that was
 * delivered on that commit would bring back what the user removed.
 */
export async function importBaseIfRewritten(
  store: Store,
  runId: string,
): Promise<NewBase | undefined> {
  const base = await findRewrittenBase(runId);
  return base?.tip ? importBase(store, runId, base.tip, base.name ?? 'HEAD') : undefined;
}

export async function findRewrittenBase(runId: string): Promise<BaseBranch | undefined> {
  const target = await readTarget(runId);
  const base = target && existsSync(target.repo) ? await readBaseBranch(target) : undefined;
  return base?.isRewritten && base.tip ? base : undefined;
}

/**
 * Copies the files of `tip`, a commit of the user's repository, into the store, for the sync step
 * to carry the work over to. Safe to repeat, and nothing is delivered there until it has.
 */
export async function importBase(
  store: Store,
  runId: string,
  tip: string,
  branch: string,
): Promise<NewBase> {
  const target = (await readTarget(runId)) as Target;
  const base = await registerBase(store, runId, tip, []);
  const forkPoint = await findForkPoint(target, tip);
  if (forkPoint === target.head) return { branch, base, ancestor: target.base };

  const range = forkPoint ? `${forkPoint}..${target.head}` : `${target.head}`;
  const { base: ancestor } = await importCommit(store, target.repo, forkPoint);
  await recordIncluded(store, runId, ancestor, target.base);
  return {
    branch,
    base,
    ancestor,
    inheritedMessage: await readMessages(target.repo, range),
  };
}

/** Copies a commit's files into the store, and records that work on them is delivered there. */
export async function registerBase(
  store: Store,
  runId: string,
  head: string,
  stack: Target['stack'],
): Promise<string> {
  const target = (await readTarget(runId)) as Target;
  const { base: files, submodules } = await importCommit(store, target.repo, head);
  // Two commits can hold the same files, and still need a base each.
  const base = await store.commit(await store.getTree(files), [], `The repository at ${head}`);
  await store.refs.keep(base);
  const bases = { ...target.bases, [base]: { head, submodules, stack } };
  await writeTarget(runId, { ...target, bases });
  return base;
}

/**
 * Makes the run deliver on the user's commit that `base` is a copy of. A run's base changes with a
 * sync, and changes back with `retry --from`.
 */
export async function selectBase(runId: string, base: string): Promise<void> {
  const target = await readTarget(runId);
  if (!target || target.base === base) return;
  const { head, submodules, stack, bases = {} } = target;
  const selected = bases[base];
  if (!selected) throw new UserError(`${runId} has no record of the commit that its work is on.`);
  const kept = { ...bases, [target.base]: { head, submodules, stack } };
  await writeTarget(runId, { ...target, stack: [], ...selected, base, bases: kept });
}

/** Adds what people have committed on the delivered branch to the run's own last commit. */
export async function importBranchCommits(
  store: Store,
  runId: string,
  { repo, delivered }: Target,
): Promise<string | undefined> {
  const tip = delivered && (await findCommit(repo, `refs/heads/${delivered.branch}`));
  if (!delivered || !tip || tip === delivered.commit) return undefined;
  const { base } = await importCommit(store, repo, tip);
  const messages = await readMessages(repo, `${delivered.commit}..${tip}`);
  const message = messages || `Take the changes made on ${delivered.branch}\n`;
  const commit = await store.commit(await store.getTree(base), [delivered.tip], message);
  await store.refs.keep(commit);
  await recordIncluded(store, runId, delivered.tip, commit);
  return commit;
}

/** The user's commit where the work begins that `tip` lacks, that of earlier runs included. */
async function findForkPoint(
  { repo, head, stack = [] }: Target,
  tip: string,
): Promise<string | null> {
  let point = head;
  for (const earlier of stack) {
    // A sync gives the earlier run's work new commits.
    const latest = (await readTarget(earlier.run))?.delivered?.commit;
    if ((await isAncestor(repo, point, tip)) || (await isAncestor(repo, latest, tip))) break;
    point = earlier.head;
  }
  return point;
}

export async function importCommit(
  store: Store,
  repo: string,
  head: string | null,
): ReturnType<typeof importRepository> {
  return importRepository(store, { ...((await findRepository(repo)) as Repository), head }, []);
}

function readMessages(repo: string, range: string): Promise<string> {
  const options = ['--first-parent', '--reverse', '--no-show-signature', '--format=%B'];
  return runUserGit(repo, ['log', ...options, '--end-of-options', range]);
}
