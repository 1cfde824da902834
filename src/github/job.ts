import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../core/errors.ts';
import { getRunFolder } from '../git/run-folder.ts';
import { apiUrl } from './api/access.ts';
import type { Github } from './api/client.ts';
import type { Patience } from './api/patience.ts';
import type { FeedbackItem } from './feedback.ts';

/** What a run is to do on GitHub. Only the machine that started the run has this, so no workflow input can aim a push. */
export interface Job {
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
export function getThread({ issue, pull }: Pick<Job, 'issue' | 'pull'>): number | undefined {
  return pull?.number ?? issue;
}

export function cloneFolder(id: string): string {
  return join(getRunFolder(id), 'clone');
}

export async function readJob(id: string): Promise<Job | undefined> {
  return existsSync(jobFile(id)) ? JSON.parse(await readFile(jobFile(id), 'utf8')) : undefined;
}

export async function writeJob(job: Job): Promise<void> {
  await writeFileAtomic(jobFile(job.id), JSON.stringify(job, null, 2));
}

export async function openJob(
  id: string,
  patience: Patience,
): Promise<{ job: Job; github: Github }> {
  const job = await readJob(id);
  if (!job)
    throw new UserError(
      `${id} was started from another TROUPE_HOME, and can only write to GitHub from there.`,
    );
  // The token that is set now may be meant for another server.
  if (job.api !== apiUrl())
    throw new UserError(`${id} works on the GitHub at ${job.api}. Set GITHUB_API_URL to that.`);
  const { openGithub } = await import('./api/client.ts');
  return { job, github: await openGithub(job.repo, patience) };
}

function jobFile(id: string): string {
  return join(getRunFolder(id), 'github.json');
}
