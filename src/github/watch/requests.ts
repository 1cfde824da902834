import { createHash } from 'node:crypto';
import { formatCodeBlock } from '../../core/text.ts';
import { getApiUrl } from '../api/access.ts';
import type { Github } from '../api/client.ts';
import { ignoreStatuses } from '../api/errors.ts';
import type { Issue, Pull, Repo } from '../api/types.ts';
import { commentOnce, filterOwn, listComments, parseMarker } from '../comments.ts';
import { type Feedback, isCheck } from '../feedback.ts';
import { getThread, readGithubRun } from '../github-run.ts';
import { readIssueRequirement } from '../issue.ts';
import { createFollowUpRequest, type RunRequest } from '../prepare.ts';
import { filterStartedRuns } from '../publish/status.ts';
import { getTriggerLabels, readLabelRequest } from './labels.ts';

// Turns labelled issues and pull request feedback into requests for runs.

/**
 * A request that a watcher found. `trigger` identifies the label event or the feedback behind it,
 * so that a declined request is not tried again.
 */
export type WatchedRequest = RunRequest & { trigger: string };
type DeclinedRequest = Omit<WatchedRequest, 'requirement'>;

/** Limits the follow-ups for failed checks alone, because troupe cannot fix every check. */
const maxFollowUpsForChecks = 3;

/**
 * Returns the suffix of the ids of a repository's watched runs. It keeps repositories apart, and is
 * the same for every watcher, so that the same work gets the same id.
 */
export function getRunIdSuffix(repo: string): string {
  return `-${createHash('sha256').update(`${getApiUrl()} ${repo.toLowerCase()}`).digest('hex').slice(0, 6)}`;
}

/** Returns the request of a labelled issue, unless it already had a run or was declined. */
export async function readIssueRequest(
  github: Github,
  number: number,
  label: string,
): Promise<WatchedRequest | undefined> {
  const issue = await ignoreStatuses([404, 410], github.send<Issue>('GET', `/issues/${number}`));
  if (issue?.state !== 'open' || getTriggerLabels(issue, label).length === 0) return undefined;
  const comments = await listComments(github, number);
  const ownComments = await filterOwn(github, comments);
  const labelRequest =
    filterStartedRuns(ownComments).length === 0
      ? await readLabelRequest(github, issue, label)
      : undefined;
  if (!labelRequest) return undefined;

  const { event, pipeline, text } = labelRequest;
  const request = {
    id: `issue-${number}${getRunIdSuffix(github.repo)}`,
    issue: number,
    trigger: `label-${event.id}`,
  };
  if (ownComments.some(({ kind, about }) => kind === 'declined' && about.includes(request.trigger)))
    return undefined;
  if (text) {
    const requirement = await readIssueRequirement(github, text, comments);
    return { ...request, requirement, watched: { pipeline } };
  }
  await declineRequest(
    github,
    request,
    'The issue may have been edited after it was labelled, and GitHub does not show the earlier text. Check its current text.',
  );
  return undefined;
}

/**
 * Returns the request for a follow-up if one of troupe's pull requests has new feedback. The
 * follow-up uses the first run's pipeline.
 */
export async function readFeedbackRequest(
  github: Github,
  repo: Repo,
  pull: Pull,
  { unanswered, own }: Feedback,
): Promise<WatchedRequest | undefined> {
  const earlier = filterStartedRuns(own);
  const handled = new Set(earlier.flatMap(({ about }) => about));
  const unhandled = unanswered.filter(({ key }) => !handled.has(key));
  const checkFollowUps = earlier.filter(
    ({ about }) => about.length > 0 && about.every(isCheck),
  ).length;
  if (
    !unhandled[0] ||
    (checkFollowUps >= maxFollowUpsForChecks && unhandled.every(({ key }) => isCheck(key)))
  )
    return undefined;

  const trigger = `${unhandled[0].key}-and-${unhandled.length - 1}-more`;
  if (own.some(({ kind, about }) => kind === 'declined' && about.includes(trigger)))
    return undefined;
  const firstRun = await readGithubRun(parseMarker(pull)?.run ?? '').catch(() => undefined);
  const id = `pr-${pull.number}-${unhandled[0].key}${getRunIdSuffix(github.repo)}`;
  return {
    ...(await createFollowUpRequest(github, repo, pull, unhandled)),
    id,
    trigger,
    watched: { pipeline: firstRun?.watched?.pipeline },
  };
}

/** Posts a comment that says why the run did not start. Safe to repeat. */
export async function declineRequest(
  github: Github,
  { id, issue, pull, trigger }: DeclinedRequest,
  reason: string,
): Promise<void> {
  const thread = getThread({ issue, pull }) as number;
  const retryHint = pull ? 'comment here' : 'remove the label and add it again';
  github.context.notify(`#${thread}: not started. ${reason}`);
  const text = `**troupe did not start.**\n\n${formatCodeBlock(reason)}\n\nTo try again, ${retryHint}.`;
  await commentOnce(github, thread, { kind: 'declined', run: id, about: [trigger] }, text);
}
