import { existsSync } from 'node:fs';
import { UserError } from '../core/errors.ts';
import { runStoreGit, runUserGit, splitFields } from './git.ts';
import { getFallbackIdentity } from './repository.ts';
import { readTarget, type Target, writeTarget } from './run-folder.ts';
import type { Store } from './store.ts';

export interface Delivery {
  branch: string;
  commit: string;
}

/**
 * Puts the run's work on a branch of the user's repository, as a straight line of commits on the
 * one it started from. Safe to repeat: the same `time` makes the same commits. Returns undefined on
 * a machine that did not start the run.
 */
export async function deliver(
  store: Store,
  runId: string,
  tip: string,
  time: number,
): Promise<Delivery | undefined> {
  const target = await readTarget(runId);
  if (!target) return undefined;
  if (!existsSync(target.repo))
    throw new UserError(
      `The repository ${target.repo} is gone. The work is safe: put it back, then retry.`,
    );

  const commit = await copyCommits(store, target, tip, time);
  const branch = await createOrMoveBranch(target, runId, commit);
  if (target.isNew) await checkOutIfUntouched(target, branch);
  await writeTarget(runId, { ...target, delivered: { branch, commit, tip } });
  return { branch, commit };
}

/** Copies the run's commits to the user's repository, and returns the last one. */
async function copyCommits(
  store: Store,
  target: Target,
  tip: string,
  time: number,
): Promise<string> {
  const range = `${target.base}..${tip}`;
  const log = await store.git([
    'log',
    '-z',
    '--first-parent',
    '--reverse',
    '--format=%T%n%B',
    '--end-of-options',
    range,
  ]);
  const baseTree = await restoreSubmodules(store, target, await store.getTree(target.base));
  const logged = await Promise.all(
    splitFields(log).map(async (entry) => {
      const [tree = '', ...message] = entry.split('\n');
      return { tree: await restoreSubmodules(store, target, tree), message: message.join('\n') };
    }),
  );
  const steps = logged.filter(({ tree }, index) => tree !== (logged[index - 1]?.tree ?? baseTree));
  if (steps.length === 0 && !target.head)
    steps.push({ tree: baseTree, message: 'Start the project\n' });

  const wanted = [...steps.map((step) => step.tree), ...(target.head ? [`^${baseTree}`] : [])];
  const [pack, identity] = await Promise.all([
    runStoreGit(store.dir, ['pack-objects', '--quiet', '--revs', '--stdout', '--window=0'], {
      input: `${wanted.join('\n')}\n`,
    }),
    getFallbackIdentity(target.repo),
  ]);
  await runUserGit(target.repo, ['unpack-objects', '-q'], { input: pack });

  const date = `@${Math.floor(time / 1000)} +0000`;
  const env = { ...identity, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  let commit = target.head;
  for (const { tree, message } of steps) {
    commit = await runUserGit(
      target.repo,
      ['commit-tree', '--no-gpg-sign', ...(commit ? ['-p', commit] : []), tree],
      { env, input: message },
    );
  }
  return commit as string;
}

/** Replaces the files of submodules, which the store holds inline, with the submodules. */
async function restoreSubmodules(
  store: Store,
  { submodules }: Target,
  tree: string,
): Promise<string> {
  return submodules.length > 0 ? store.editTree(tree, [], submodules) : tree;
}

/**
 * Points a branch at `commit` and returns its name. Takes the first name that is free, or that
 * holds only this run's earlier delivery and is not checked out.
 */
async function createOrMoveBranch(
  { repo, delivered }: Target,
  runId: string,
  commit: string,
): Promise<string> {
  const listing = await runUserGit(repo, [
    'for-each-ref',
    '--format=%(refname:lstrip=2) %(objectname)',
    'refs/heads',
  ]);
  const branches = listing
    .split('\n')
    .map((line) => line.split(' '))
    .map(([name = '', tip]) => ({ name, tip }));
  // A branch called `troupe` rules out every name under `troupe/`.
  const baseName = branches.some(({ name }) => name.toLowerCase() === 'troupe')
    ? `troupe-${runId}`
    : `troupe/${runId}`;

  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? baseName : `${baseName}-${attempt}`;
    const taken = branches.find(
      (branch) => branch.name === name || branch.name.startsWith(`${name}/`),
    );
    if (!taken) {
      await runUserGit(repo, [
        'update-ref',
        '--no-deref',
        '-m',
        `troupe: deliver ${runId}`,
        `refs/heads/${name}`,
        commit,
        '',
      ]);
      return name;
    }
    if (taken.name !== name) continue;
    const isEarlierDelivery = name === delivered?.branch && taken.tip === delivered.commit;
    if (taken.tip === commit || (isEarlierDelivery && (await moveIfUnused(repo, name, commit))))
      return name;
  }
}

/**
 * Moves a branch unless it is in use, and returns whether it moved. Only `git branch` knows that a
 * branch is being rebased or bisected.
 */
async function moveIfUnused(repo: string, name: string, commit: string): Promise<boolean> {
  await runUserGit(repo, ['branch', '--force', '--no-track', name, commit], { allow: [128] });
  return (await runUserGit(repo, ['rev-parse', `refs/heads/${name}`])) === commit;
}

/** Switches to the branch, unless the user has changed files or committed in the meantime. */
async function checkOutIfUntouched(
  { repo, head, delivered }: Target,
  branch: string,
): Promise<void> {
  const [current, changes] = await Promise.all([
    runUserGit(repo, ['rev-parse', 'HEAD']),
    runUserGit(repo, ['status', '--porcelain']),
  ]);
  if (!changes && [head, delivered?.commit].includes(current))
    await runUserGit(repo, ['switch', '--quiet', '--no-overwrite-ignore', branch]);
}
