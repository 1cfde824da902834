import { createHash } from 'node:crypto';
import { formatCodeBlock } from '../../core/text.ts';
import { getApiUrl } from '../api/access.ts';
import type { Github } from '../api/client.ts';
import { ignoreStatuses } from '../api/errors.ts';
import type { Issue, Pull, Repo } from '../api/types.ts';
import { commentOnce, filterOwn, listComments, parseMarker } from '../comments.ts';
import { type Feedback, isCheck } from '../feedback.ts';
import { getThread, readGithubRun } from '../github-run.ts';
import { formatIssueRequirement } from '../markdown.ts';
import { createFollowUpRequest, type RunRequest } from '../prepare.ts';
import { filterStartedRuns } from '../publish/status.ts';
import { getTriggerLabels, readLabelRequest } from './labels.ts';

/** `trigger` names what asked for it, so that a request that was declined is not taken up again. */
export type WatchedRequest = RunRequest & { trigger: string };
type Declined = Omit<WatchedRequest, 'requirement'>;

/** A check that fails whatever troupe does must not be paid for without end. */
const maxFollowUpsForChecks = 3;

/** Every watcher gives the same work the same id. Its ending keeps the runs of several repositories apart. */
export function getRunIdSuffix(repo: string): string {
  return `-${createHash('sha256').update(`${getApiUrl()} ${repo.toLowerCase()}`).digest('hex').slice(0, 6)}`;
}

/** The run that an issue asks for, if it does, and has had none. */
export async function readIssueRequest(
  github: Github,
  number: number,
  label: string,
): Promise<WatchedRequest | undefined> {
  const issue = await ignoreStatuses([404, 410], github.send<Issue>('GET', `/issues/${number}`));
  if (issue?.state !== 'open' || getTriggerLabels(issue, label).length === 0) return undefined;
  const comments = await listComments(github, number);
  const written = await filterOwn(github, comments);
  const labelRequest =
    filterStartedRuns(written).length === 0
      ? await readLabelRequest(github, issue, label, comments)
      : undefined;
  if (!labelRequest) return undefined;

  const { event, pipeline, text } = labelRequest;
  const request = {
    id: `issue-${number}${getRunIdSuffix(github.repo)}`,
    issue: number,
    trigger: `label-${event.id}`,
  };
  if (written.some(({ kind, about }) => kind === 'declined' && about.includes(request.trigger)))
    return undefined;
  if (text) return { ...request, requirement: formatIssueRequirement(text), watched: { pipeline } };
  await declineRequest(
    github,
    request,
    'The issue was edited after it was labelled. Read it as it is now.',
  );
  return undefined;
}

/** The follow-up that the feedback on one of troupe's pull requests asks for, if any. It takes the first run's pipeline. */
export async function readFeedbackRequest(
  github: Github,
  repo: Repo,
  pull: Pull,
  { unanswered, own }: Feedback,
): Promise<WatchedRequest | undefined> {
  const earlier = filterStartedRuns(own);
  const taken = new Set(earlier.flatMap(({ about }) => about));
  const fresh = unanswered.filter(({ key }) => !taken.has(key));
  const forChecks = earlier.filter(({ about }) => about.length > 0 && about.every(isCheck)).length;
  if (!fresh[0] || (forChecks >= maxFollowUpsForChecks && fresh.every(({ key }) => isCheck(key))))
    return undefined;

  const trigger = `${fresh[0].key}-and-${fresh.length - 1}-more`;
  if (own.some(({ kind, about }) => kind === 'declined' && about.includes(trigger)))
    return undefined;
  const first = await readGithubRun(parseMarker(pull)?.run ?? '').catch(() => undefined);
  const id = `pr-${pull.number}-${fresh[0].key}${getRunIdSuffix(github.repo)}`;
  return {
    ...(await createFollowUpRequest(github, repo, pull, fresh)),
    id,
    trigger,
    watched: { pipeline: first?.watched?.pipeline },
  };
}

export async function declineRequest(
  github: Github,
  { id, issue, pull, trigger }: Declined,
  reason: string,
): Promise<void> {
  const thread = getThread({ issue, pull }) as number;
  const again = pull ? 'comment here' : 'take the label off and put it on again';
  github.context.notify(`#${thread}: not started. ${reason}`);
  const text = `**troupe did not start.**\n\n${formatCodeBlock(reason)}\n\nTo ask once more, ${again}.`;
  await commentOnce(github, thread, { kind: 'declined', run: id, about: [trigger] }, text);
}
