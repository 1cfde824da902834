import type { Closed } from '../activities/contract.ts';
import { UserError } from '../core/errors.ts';
import type { RunState } from '../core/state.ts';
import { getTitle } from '../core/text.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { getApiUrl } from './api/access.ts';
import type { Github } from './api/client.ts';
import { Clone } from './api/clone.ts';
import { ignoreStatuses } from './api/errors.ts';
import type { Issue, Pull, Repo, Thread } from './api/types.ts';
import { parseMarker } from './comments.ts';
import {
  type FeedbackItem,
  formatFeedbackRequirement,
  isCheck,
  isConflict,
  limitFeedback,
} from './feedback.ts';
import { getCloneFolder, getThread, type GithubRun, writeGithubRun } from './github-run.ts';
import { stripHiddenText } from './markdown.ts';

// Checks and setup before a GitHub run starts, so that no money is spent on work that cannot be
// pushed.

/** A request to start a run on a GitHub repository. */
export interface RunRequest extends Pick<GithubRun, 'id' | 'issue' | 'pull' | 'watched'> {
  requirement: string;
  notes?: Record<string, string>;
  feedback?: RunState['feedback'];
}

/**
 * Clones the repository, checks that the branch can be pushed, and writes github.json. The clone
 * has the default branch checked out, because only that branch's settings are trusted.
 */
export async function prepareGithubRun(
  github: Github,
  repo: Repo,
  request: RunRequest,
): Promise<{ githubRun: GithubRun; repository: Repository }> {
  const { id, issue, pull, watched, requirement } = request;
  const clone = new Clone(getCloneFolder(id), repo.clone_url, github);
  const branch = pull?.branch ?? `troupe/${id}`;
  await clone.create(repo.default_branch).catch((error: unknown) => {
    if (!/couldn't find remote ref/.test(String(error))) throw error;
    throw new UserError(
      `${github.repo} has no commit on ${repo.default_branch} for a pull request to go into. Push one first.`,
    );
  });
  if (!pull && (await clone.hasBranch(branch)))
    throw new UserError(`${github.repo} already has a branch ${branch}. Choose another --id.`);

  const head = pull
    ? await clone.fetch(branch, { shallow: true })
    : await clone.git(['rev-parse', 'HEAD']);
  await clone.push(head, branch, { dryRun: true });

  const title = getTitle(requirement, 200);
  const location = {
    api: getApiUrl(),
    repo: repo.full_name ?? github.repo,
    cloneUrl: repo.clone_url,
    base: repo.default_branch,
  };
  const githubRun: GithubRun = { version: 1, id, ...location, title, issue, pull, watched };
  await writeGithubRun(githubRun);
  return { githubRun, repository: { ...((await findRepository(clone.dir)) as Repository), head } };
}

/** Reads the repository. Throws if it is missing or the token cannot push to it. */
export async function readWritableRepo(github: Github): Promise<Repo> {
  const repo = await ignoreStatuses([404], github.send<Repo>('GET', ''));
  if (!repo)
    throw new UserError(
      `There is no repository ${github.repo} at ${getApiUrl()}, or the token may not see it.`,
    );
  if (repo.archived)
    throw new UserError(`${github.repo} is archived, so nothing can be pushed to it.`);
  // GitHub reports no permissions for an app's token, even if it has them. The dry-run push checks
  // those.
  if (repo.permissions?.push === false && !github.token.startsWith('ghs_')) {
    const permissions =
      'the scope "repo", or write permission on Contents, Pull requests and Issues';
    throw new UserError(
      `The token has no write access to ${github.repo}. Its owner must be allowed to push, and it needs ${permissions}.`,
    );
  }
  return repo;
}

export async function readIssue(github: Github, number: number): Promise<Issue> {
  const issue = await ignoreStatuses([404, 410], github.send<Issue>('GET', `/issues/${number}`));
  if (!issue) throw new UserError(`${github.repo} has no issue #${number}.`);
  if (issue.pull_request)
    throw new UserError(
      `#${number} in ${github.repo} is a pull request. For its feedback, use --pr ${number}.`,
    );
  if (issue.state !== 'open')
    throw new UserError(`The issue #${number} in ${github.repo} is closed. Reopen it first.`);
  return issue;
}

/** Says if a run's issue or pull request has been closed, merged or deleted. */
export async function checkClosed(
  github: Github,
  githubRun: Pick<GithubRun, 'issue' | 'pull'>,
): Promise<Closed | undefined> {
  const number = getThread(githubRun);
  if (number === undefined) return undefined;
  const [path, name] = githubRun.pull ? ['pulls', 'pull request'] : ['issues', 'issue'];
  const thread = await ignoreStatuses([410], github.send<Thread>('GET', `/${path}/${number}`));
  return thread?.state === 'open' ? undefined : { closed: `The ${name} #${number} was closed` };
}

export async function readOpenPull(github: Github, number: number): Promise<Pull> {
  const pull = await ignoreStatuses([404], github.send<Pull>('GET', `/pulls/${number}`));
  if (!pull) throw new UserError(`${github.repo} has no pull request #${number}.`);
  if (pull.state !== 'open')
    throw new UserError(
      `The pull request #${number} in ${github.repo} is closed. Reopen it first.`,
    );
  return pull;
}

/**
 * Builds the request for a follow-up run. Agents see the pull request's description only if its
 * author is trusted.
 */
export async function createFollowUpRequest(
  github: Github,
  repo: Repo,
  pull: Pull,
  items: FeedbackItem[],
  extraRequirement?: string,
): Promise<Omit<RunRequest, 'id'>> {
  const { number, head } = pull;
  const createError = (source: string): UserError =>
    new UserError(
      `The pull request #${number} in ${github.repo} comes from ${source}, and troupe never pushes there.`,
    );
  if (isFromFork(pull, repo.full_name ?? github.repo)) throw createError('a fork');
  if (head.ref === repo.default_branch) throw createError('the default branch');

  const feedback = limitFeedback(items);
  const isTrusted = await (parseMarker(pull)
    ? github.mayBeTroupe(pull.user)
    : github.canWrite(pull.user));
  return {
    requirement: formatFeedbackRequirement(number, feedback, extraRequirement),
    notes: isTrusted ? { 'pull request': `${pull.title}\n\n${stripHiddenText(pull.body)}` } : {},
    feedback: {
      needsChange:
        Boolean(extraRequirement) || feedback.some(({ key }) => isCheck(key) || isConflict(key)),
    },
    pull: {
      number,
      branch: head.ref,
      feedback: feedback.map(({ key, label, url, replyTo }) => ({ key, label, url, replyTo })),
    },
  };
}

/** Whether the pull request comes from a fork. `head.repo` is null if the fork was deleted. */
export function isFromFork({ head }: Pull, repo: string): boolean {
  return head.repo === null || (head.repo?.full_name ?? repo).toLowerCase() !== repo.toLowerCase();
}
