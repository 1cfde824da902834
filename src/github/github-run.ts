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

/**
 * What a run does on GitHub, stored as github.json in the run's folder. Only the machine that
 * started the run has this file, so workflow input cannot choose where a push goes.
 */
export interface GithubRun {
  version: 1;
  id: string;
  api: string;
  repo: string;
  cloneUrl: string;
  /** The base branch of a new pull request. */
  base: string;
  title: string;
  /** The issue that the pull request closes. */
  issue?: number;
  /** For a follow-up, the pull request and the feedback to answer. */
  pull?: { number: number; branch: string; feedback: Omit<FeedbackItem, 'text'>[] };
  /**
   * The parents of the merge commit that brings a pull request up to date, by the base in the store
   * that the work was synced to.
   */
  merges?: Record<string, { branchTip: string; baseTip: string }>;
  /** Set if a watcher started the run. `pipeline` comes from a label such as `troupe:tdd`. */
  watched?: { pipeline?: string };
}

/** Returns the number of the issue or pull request that the run comments on. */
export function getThread({ issue, pull }: Pick<GithubRun, 'issue' | 'pull'>): number | undefined {
  return pull?.number ?? issue;
}

export function getCloneFolder(id: string): string {
  return join(getRunFolder(id), 'clone');
}

/** Reads the run's github.json. Returns undefined for a local run. */
export async function readGithubRun(id: string): Promise<GithubRun | undefined> {
  return existsSync(getGithubRunFile(id))
    ? JSON.parse(await readFile(getGithubRunFile(id), 'utf8'))
    : undefined;
}

export async function writeGithubRun(githubRun: GithubRun): Promise<void> {
  await writeFileAtomic(getGithubRunFile(githubRun.id), JSON.stringify(githubRun, null, 2));
}

/** Reads the run's github.json, and creates a client for its repository. */
export async function openGithubRun(
  id: string,
  context: RetryContext,
): Promise<{ githubRun: GithubRun; github: Github }> {
  const githubRun = await readGithubRun(id);
  if (!githubRun)
    throw new UserError(
      `${id} was started from another TROUPE_HOME, and can only write to GitHub from there.`,
    );
  // The current token may be for another server, and must not be sent to this one.
  if (githubRun.api !== getApiUrl())
    throw new UserError(
      `${id} uses the GitHub API at ${githubRun.api}. Set GITHUB_API_URL to that URL.`,
    );
  // Imported on demand, so that a local run never loads octokit.
  const { openGithub } = await import('./api/client.ts');
  return { githubRun, github: await openGithub(githubRun.repo, context) };
}

function getGithubRunFile(id: string): string {
  return join(getRunFolder(id), 'github.json');
}
