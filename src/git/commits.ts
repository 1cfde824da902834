import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { getErrorMessage } from '../core/errors.ts';
import { runUserGit } from './git.ts';

// Commits in the user's repository, with their identity and their signature.

export interface CommitStep {
  tree: string;
  message: string;
  /** The second parent of a merge commit. */
  merged?: string;
}

export interface CommitOptions {
  /** The date of the commits, in milliseconds since 1970. */
  time: number;
  /** A file that remembers signed commits. Signing again would give other ids. */
  signedFile?: string;
  /** How long one signature may take, as when a hardware key waits for a touch. */
  maxSigningMs?: number;
  warn?(text: string): void;
}

/**
 * Makes a line of commits on `parent`, and returns the last. They are signed if the user's git signs
 * commits. If that fails, none is signed, and the user is told.
 */
export async function createCommits(
  repo: string,
  parent: string | null,
  steps: CommitStep[],
  { time, signedFile, maxSigningMs = 30_000, warn }: CommitOptions,
): Promise<string> {
  const [identity, signs] = await Promise.all([
    getFallbackIdentity(repo),
    runUserGit(repo, ['config', '--type=bool', 'commit.gpgSign'], { allow: [1] }),
  ]);
  const date = `@${Math.floor(time / 1000)} +0000`;
  const env = { ...identity, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const signed: Record<string, string> =
    signedFile && existsSync(signedFile) ? JSON.parse(await readFile(signedFile, 'utf8')) : {};

  async function createAll(sign: boolean): Promise<string> {
    let commit = parent;
    for (const { tree, message, merged } of steps) {
      const key = createHash('sha1')
        .update([commit, tree, message, date].concat(merged ?? []).join('\n'))
        .digest('hex');
      const known = sign ? signed[key] : undefined;
      if (known && (await hasCommit(repo, known))) {
        commit = known;
        continue;
      }
      const args = [
        sign ? '--gpg-sign' : '--no-gpg-sign',
        ...[commit, merged].flatMap((id) => (id ? ['-p', id] : [])),
        tree,
      ];
      const timeoutMs = sign ? maxSigningMs : undefined;
      commit = await runUserGit(repo, ['commit-tree', ...args], { env, input: message, timeoutMs });
      signed[key] = commit;
      if (sign && signedFile) await writeFileAtomic(signedFile, JSON.stringify(signed));
    }
    return commit as string;
  }

  if (signs !== 'true') return createAll(false);
  try {
    return await createAll(true);
  } catch (error) {
    const commit = await createAll(false);
    const cause = getErrorMessage(error).replaceAll(/\s+/g, ' ').slice(0, 200);
    const range = parent ? parent.slice(0, 10) : '--root';
    warn?.(
      `The commits are unsigned, because signing failed (${cause}). To sign them, run \`git rebase --force-rebase --gpg-sign ${range}\` on the branch.`,
    );
    return commit;
  }
}

async function hasCommit(repo: string, id: string): Promise<boolean> {
  const args = ['rev-parse', '--verify', '--quiet', `${id}^{commit}`];
  return (await runUserGit(repo, args, { allow: [1] })) !== '';
}

/** Returns the variables that name an author and a committer, if the user has set none. */
export async function getFallbackIdentity(dir: string): Promise<Record<string, string>> {
  const configured = await runUserGit(dir, ['config', '--get-regexp', '^user\\.(name|email)$'], {
    allow: [1],
  });
  const fallback = { name: 'troupe', email: 'troupe@localhost' };
  const unset = Object.entries(fallback).filter(([key]) => !configured.includes(`user.${key} `));
  const variables = unset.flatMap(([key, value]) =>
    ['AUTHOR', 'COMMITTER'].map((who) => [`GIT_${who}_${key.toUpperCase()}`, value] as const),
  );
  return Object.fromEntries(variables.map(([name, value]) => [name, process.env[name] || value]));
}
