import type { CommentInput } from '../../activities/contract.ts';
import { getErrorMessage } from '../../core/errors.ts';
import { formatScore, joinParagraphs } from '../../core/text.ts';
import { toUsage } from '../../core/usage.ts';
import { formatCode, formatList } from '../../engine/report/markdown.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import type { Patience } from '../api/patience.ts';
import { keepComment } from '../comments.ts';
import { getThread, type Job, openJob } from '../job.ts';
import type { Marker } from '../markers.ts';
import { reasonsOf } from './wording.ts';

type News = Omit<CommentInput, 'run'>;

/** Edits the run's one status comment. A fault is told, and stops nothing. */
export async function showStatus(patience: Patience, id: string, news: News): Promise<void> {
  try {
    const { job, github } = await openJob(id, patience);
    const thread = getThread(job);
    if (thread !== undefined)
      await keepComment(github, thread, statusMarker(job), statusText(job, news));
  } catch (error) {
    patience.notify(`The status comment could not be written: ${getErrorMessage(error)}`);
  }
}

/** It names the feedback that the run has taken on, so that no watcher takes that on again. */
export function statusMarker({ id, pull }: Pick<Job, 'id' | 'pull'>): Marker {
  return { kind: 'status', run: id, about: pull?.feedback.map(({ key }) => key) ?? [] };
}

function statusText(
  { id, pull }: Job,
  { outcome, reasons, tests, spent, pullRequest, stages }: News,
): string {
  const { calls, usd } = toUsage(spent);
  const score = tests && `${formatScore(tests)} tests`;
  const figures = [score, `model calls: ${calls}`, usd !== null && `$${usd.toFixed(2)}`].filter(
    Boolean,
  );
  return joinParagraphs(
    `**troupe: ${outcome}** · run \`${id}\` · ${figures.join(' · ')}`,
    reasonsOf(reasons),
    !pull && pullRequest && `Pull request: ${pullRequest}`,
    formatList(
      stages.map((stage) => `${formatCode(stage.name)} ${formatVerdict(stage) ?? stage.status}`),
    ),
  );
}
