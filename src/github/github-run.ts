import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../core/errors.ts';
import { getRunFolder } from '../git/run-folder.ts';
import { getApiUrl } from './api/access.ts';
import type { Github } from './api/client.ts';
import type { RetryContext } from './api/errors.ts';
import type { FeedbackItem } from './feedback.ts';

/** What a run is to do on GitHub. Only the machine that started the run has this, so no workflow input can aim a push. */
export interface GithubRun {
  version: 1;
  id: string;
  api: string;
  repo: string;
  cloneUrl: string;
  /** The branch that a new pull request goes into. */
  base: string;
  title: string;
  /** The issue that it closes. */
  issue?: number;
  /** The pull request that it follows up. */
  pull?: { number: number; branch: string; feedback: Omit<FeedbackItem, 'text'>[] };
  /** Set if a watcher started it. `pipeline` is what a label chose. */
  watched?: { pipeline?: string };
}

/** The issue or pull request on which the run speaks. */
export function getThread({ issue, pull }: Pick<GithubRun, 'issue' | 'pull'>): number | undefined {
  return pull?.number ?? issue;
}

export function getCloneFolder(id: string): string {
  return join(getRunFolder(id), 'clone');
}

export async function readGithubRun(id: string): Promise<GithubRun | undefined> {
  return existsSync(getGithubRunFile(id))
    ? JSON.parse(await readFile(getGithubRunFile(id), 'utf8'))
    : undefined;
}

export async function writeGithubRun(githubRun: GithubRun): Promise<void> {
  await writeFileAtomic(getGithubRunFile(githubRun.id), JSON.stringify(githubRun, null, 2));
}

export async function openGithubRun(
  id: string,
  context: RetryContext,
): Promise<{ githubRun: GithubRun; github: Github }> {
  const githubRun = await readGithubRun(id);
  if (!githubRun)
    throw new UserError(
      `${id} was started from another TROUPE_HOME, and can only write to GitHub from there.`,
    );
  // The token that is set now may be meant for another server.
  if (githubRun.api !== getApiUrl())
    throw new UserError(
      `${id} works on the GitHub at ${githubRun.api}. Set GITHUB_API_URL to that.`,
    );
  const { openGithub } = await import('./api/client.ts');
  return { githubRun, github: await openGithub(githubRun.repo, context) };
}

function getGithubRunFile(id: string): string {
  return join(getRunFolder(id), 'github.json');
}
