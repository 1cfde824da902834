import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { runUserGit } from '../../git/git.ts';
import { getWebHost, parseRepositoryName } from '../../github/api/access.ts';
import type { Project } from '../../pipeline/project.ts';

/** What was typed, else `github.repo`, else the current folder's origin. A checkout stands for its origin. */
export async function repoNameOf(
  typed: string | undefined,
  { settings }: Project,
): Promise<string> {
  const given = typed ?? settings.github.repo ?? '.';
  const isCheckout = given === '.' || existsSync(join(given, '.git'));
  const origin = isCheckout
    ? await runUserGit(given, ['config', '--get', 'remote.origin.url'], { allow: [1] })
    : '';
  const name = parseRepositoryName(origin) ?? parseRepositoryName(given);
  if (name) return name;
  const fault = isCheckout
    ? `${resolve(given)} has no origin on ${getWebHost()}`
    : `'${given}' is no repository on ${getWebHost()}`;
  throw new UserError(
    `${fault}. Name one with --repo OWNER/NAME, or with github.repo in config.yaml.`,
  );
}
