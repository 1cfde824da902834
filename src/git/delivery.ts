import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../core/errors.ts';
import { applyCommitStyle, readCommitStyle } from './commit-style.ts';
import { type CommitStep, createCommits } from './commits.ts';
import { restoreLfsPointers } from './filters.ts';
import { runStoreGit, runUserGit, splitFields } from './git.ts';
import { readTarget, type Target, writeTarget } from './run-folder.ts';
import type { Store } from './store.ts';
import { listUndeliverablePaths, removePaths } from './user-files.ts';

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
  warn?: (text: string) => void,
): Promise<Delivery | undefined> {
  const target = await readTarget(runId);
  if (!target) return undefined;
  if (!existsSync(target.repo))
    throw new UserError(
      `The repository ${target.repo} is gone. The work is safe: put it back, then retry.`,
    );

  const leftOut = await listUndeliverablePaths(store, runId, tip);
  if (leftOut.length > 0)
    warn?.(
      `The branch leaves out ${leftOut.slice(0, 10).join(', ')}, which your git ignores or which would replace a file of yours that git does not track.`,
    );
  const steps = await copySteps(store, target, tip, leftOut);
  const signedFile = join(store.dir, 'signed-commits.json');
  const commit = await createCommits(target.repo, target.head, steps, { time, signedFile, warn });
  const branch = await createOrMoveBranch(target, runId, commit);
  if (target.isNew) await checkOutIfUntouched(target, branch);
  await writeTarget(runId, { ...target, delivered: { branch, commit, tip } });
  return { branch, commit };
}

/** Copies the trees of the run's commits to the user's repository, and returns what to commit. */
async function copySteps(
  store: Store,
  target: Target,
  tip: string,
  leftOut: string[],
): Promise<CommitStep[]> {
  const { repo, base, head } = target;
  const format = ['-z', '--first-parent', '--reverse', '--format=%T%n%B'];
  const [log, style] = await Promise.all([
    store.git(['log', ...format, '--end-of-options', `${base}..${tip}`]),
    readCommitStyle(repo, head),
  ]);
  async function toUserTree(stored: string): Promise<string> {
    const tree = await removePaths(store, stored, leftOut);
    return restoreSubmodules(store, target, await restoreLfsPointers(store, repo, base, tree));
  }

  const baseTree = await toUserTree(await store.getTree(base));
  const steps: CommitStep[] = [];
  for (const entry of splitFields(log)) {
    const [stored = '', ...lines] = entry.split('\n');
    const tree = await toUserTree(stored);
    const changes = await store.listChanges(steps.at(-1)?.tree ?? baseTree, tree);
    const paths = changes.map(({ path }) => path);
    if (paths.length > 0)
      steps.push({ tree, message: applyCommitStyle(style, lines.join('\n'), paths) });
  }
  if (steps.length === 0 && !head) steps.push({ tree: baseTree, message: 'Start the project\n' });

  const wanted = [...steps.map((step) => step.tree), ...(head ? [`^${baseTree}`] : [])];
  const pack = await runStoreGit(
    store.dir,
    ['pack-objects', '--quiet', '--revs', '--stdout', '--window=0'],
    { input: `${wanted.join('\n')}\n` },
  );
  await runUserGit(repo, ['unpack-objects', '-q'], { input: pack });
  return steps;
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
