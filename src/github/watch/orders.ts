import { createHash } from 'node:crypto';
import { formatCodeBlock } from '../../core/text.ts';
import { apiUrl } from '../api/access.ts';
import type { Github } from '../api/client.ts';
import { unlessRefused } from '../api/refusals.ts';
import type { Issue, Pull, Repo } from '../api/shapes.ts';
import { commentOnce, conversationOf } from '../comments.ts';
import { type Feedback, isCheck } from '../feedback.ts';
import { getThread, readJob } from '../job.ts';
import { filterOwn, markerIn } from '../markers.ts';
import { createFollowUpOrder, type Order } from '../prepare.ts';
import { formatIssueRequirement } from '../requirement.ts';
import { takenOn } from './claims.ts';
import { readLabelling, requestLabels } from './labelling.ts';

/** `occasion` names what asked for it, so that a request that was declined is not taken up again. */
export type WatchedOrder = Order & { occasion: string };
type Declined = Omit<WatchedOrder, 'requirement'>;

/** A check that fails whatever troupe does must not be paid for without end. */
const maxFollowUpsForChecks = 3;

/** Every watcher gives the same work the same id. Its ending keeps the runs of several repositories apart. */
export function idEndingOf(repo: string): string {
  return `-${createHash('sha256').update(`${apiUrl()} ${repo.toLowerCase()}`).digest('hex').slice(0, 6)}`;
}

/** The run that an issue asks for, if it does, and has had none. */
export async function orderOfIssue(
  github: Github,
  number: number,
  label: string,
): Promise<WatchedOrder | undefined> {
  const issue = await unlessRefused([404, 410], github.send<Issue>('GET', `/issues/${number}`));
  if (issue?.state !== 'open' || requestLabels(issue, label).length === 0) return undefined;
  const comments = await conversationOf(github, number);
  const written = await filterOwn(github, comments);
  const labelling =
    takenOn(written).length === 0 ? await readLabelling(github, issue, label, comments) : undefined;
  if (!labelling) return undefined;

  const { event, pipeline, text } = labelling;
  const order = {
    id: `issue-${number}${idEndingOf(github.repo)}`,
    issue: number,
    occasion: `label-${event.id}`,
  };
  if (written.some(({ kind, about }) => kind === 'declined' && about.includes(order.occasion)))
    return undefined;
  if (text) return { ...order, requirement: formatIssueRequirement(text), watched: { pipeline } };
  await decline(github, order, 'The issue was edited after it was labelled. Read it as it is now.');
  return undefined;
}

/** The follow-up that the feedback on one of troupe's pull requests asks for, if any. It takes the first run's pipeline. */
export async function orderOfFeedback(
  github: Github,
  repo: Repo,
  pull: Pull,
  { unanswered, own }: Feedback,
): Promise<WatchedOrder | undefined> {
  const earlier = takenOn(own);
  const taken = new Set(earlier.flatMap(({ about }) => about));
  const fresh = unanswered.filter(({ key }) => !taken.has(key));
  const forChecks = earlier.filter(({ about }) => about.length > 0 && about.every(isCheck)).length;
  if (!fresh[0] || (forChecks >= maxFollowUpsForChecks && fresh.every(({ key }) => isCheck(key))))
    return undefined;

  const occasion = `${fresh[0].key}-and-${fresh.length - 1}-more`;
  if (own.some(({ kind, about }) => kind === 'declined' && about.includes(occasion)))
    return undefined;
  const first = await readJob(markerIn(pull)?.run ?? '').catch(() => undefined);
  const id = `pr-${pull.number}-${fresh[0].key}${idEndingOf(github.repo)}`;
  return {
    ...(await createFollowUpOrder(github, repo, pull, fresh)),
    id,
    occasion,
    watched: { pipeline: first?.watched?.pipeline },
  };
}

export async function decline(
  github: Github,
  { id, issue, pull, occasion }: Declined,
  why: string,
): Promise<void> {
  const thread = getThread({ issue, pull }) as number;
  const again = pull ? 'comment here' : 'take the label off and put it on again';
  github.patience.notify(`#${thread}: not started. ${why}`);
  const text = `**troupe did not start.**\n\n${formatCodeBlock(why)}\n\nTo ask once more, ${again}.`;
  await commentOnce(github, thread, { kind: 'declined', run: id, about: [occasion] }, text);
}
