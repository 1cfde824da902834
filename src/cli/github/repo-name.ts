import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { repositoryNameIn, webHost } from '../../github/api/access.ts';
import type { Project } from '../../pipeline/project.ts';
import { userGit } from '../../workspace/git.ts';

/** What was typed, else `github.repo`, else the current folder's origin. A checkout stands for its origin. */
export async function repoNameOf(
  typed: string | undefined,
  { settings }: Project,
): Promise<string> {
  const given = typed ?? settings.github.repo ?? '.';
  const isCheckout = given === '.' || existsSync(join(given, '.git'));
  const origin = isCheckout
    ? await userGit(given, ['config', '--get', 'remote.origin.url'], { allow: [1] })
    : '';
  const name = repositoryNameIn(origin) ?? repositoryNameIn(given);
  if (name) return name;
  const fault = isCheckout
    ? `${resolve(given)} has no origin on ${webHost()}`
    : `'${given}' is no repository on ${webHost()}`;
  throw new UserError(
    `${fault}. Name one with --repo OWNER/NAME, or with github.repo in config.yaml.`,
  );
}
