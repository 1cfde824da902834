import { UserError } from '../core/errors.ts';
import { GitError, runUserGit, splitFields } from './git.ts';

// Moves a branch of the user's forwards. Uncommitted, untracked and ignored files stay as they are.

const maxPathsNamed = 10;

/** Moves `branch` from `from` to `to`, with the files of the working tree that has it checked out. */
export async function fastForward(
  repo: string,
  branch: string,
  from: string | null,
  to: string,
): Promise<void> {
  await checkNothingIsInTheWay(repo, branch, from, to);
  const worktree = await findWorktree(repo, branch);
  try {
    if (worktree) {
      const safely = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore'];
      await runUserGit(worktree, ['-c', 'maintenance.auto=false', 'merge', '-q', ...safely, to]);
    } else {
      // Unlike `update-ref`, this refuses a branch that is being rebased or bisected.
      const only = [
        '--no-tags',
        '--no-write-fetch-head',
        '--no-auto-gc',
        '--no-recurse-submodules',
      ];
      await runUserGit(repo, ['fetch', '-q', ...only, '.', `${to}:refs/heads/${branch}`]);
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UserError(`${branch} was left as it is. ${error.message}`);
  }
}

/** Throws if the changes between two commits touch a file whose content git has not committed. */
export async function checkNothingIsInTheWay(
  repo: string,
  branch: string,
  from: string | null,
  to: string,
): Promise<void> {
  const worktree = await findWorktree(repo, branch);
  if (!worktree) return;
  const everyFile = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all'];
  const [status, changes] = await Promise.all([
    runUserGit(worktree, ['status', '--porcelain', '-z', '--no-renames', ...everyFile]),
    runUserGit(
      repo,
      from
        ? ['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]
        : ['ls-tree', '-r', '-z', '--name-only', to],
    ),
  ]);
  const changed = new Set(splitFields(changes));
  const paths = splitFields(status)
    .map((line) => line.slice(3))
    .filter((path) => changed.has(path));
  if (paths.length === 0) return;
  const names = paths.slice(0, maxPathsNamed).join(', ');
  throw new UserError(
    `${branch} was left as it is, because the merge would change uncommitted work in ${worktree}: ${names}. Commit it, stash it or move it away, then merge again.`,
  );
}

async function findWorktree(repo: string, branch: string): Promise<string | undefined> {
  const listing = await runUserGit(repo, ['worktree', 'list', '--porcelain', '-z']);
  const fields = listing
    .split('\0\0')
    .map((entry) => entry.split('\0'))
    .find((entry) => entry.includes(`branch refs/heads/${branch}`));
  return fields?.[0]?.slice('worktree '.length);
}
