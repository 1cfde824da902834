import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../core/errors.ts';

/** The first version with `merge-tree --write-tree`. */
const minGitVersion = '2.38';

/** Returns git's version. Throws if git is missing or too old. */
export async function requireGit(): Promise<string> {
  const needed = `troupe needs git ${minGitVersion} or later`;
  const fix = 'Install it from your package manager or https://git-scm.com/downloads.';
  const { stdout } = await promisify(execFile)('git', ['--version']).catch(() => ({ stdout: '' }));
  const version = /\d+(\.\d+)+/.exec(stdout)?.[0];
  if (!version) throw new UserError(`${needed}, and there is none on PATH. ${fix}`);
  if (version.localeCompare(minGitVersion, 'en', { numeric: true }) < 0)
    throw new UserError(`${needed}, and this is ${version}. ${fix}`);
  return version;
}
