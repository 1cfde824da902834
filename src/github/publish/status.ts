import type { CommentInput } from '../../activities/contract.ts';
import { getErrorMessage } from '../../core/errors.ts';
import { formatScore, joinParagraphs } from '../../core/text.ts';
import { toUsage } from '../../core/usage.ts';
import { formatCode, formatList } from '../../engine/report/markdown.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import type { Github } from '../api/client.ts';
import { ignoreStatuses, type RetryContext } from '../api/errors.ts';
import type { Comment } from '../api/types.ts';
import {
  commentOnce,
  filterOwn,
  formatCommentBody,
  hasMarker,
  listComments,
  type Marker,
  upsertComment,
} from '../comments.ts';
import { getThread, type GithubRun, openGithubRun } from '../github-run.ts';
import { formatReasons } from '../markdown.ts';

type StatusUpdate = Omit<CommentInput, 'run'>;

/** Edits the run's one status comment. A fault is told, and stops nothing. */
export async function showStatus(
  context: RetryContext,
  id: string,
  update: StatusUpdate,
): Promise<void> {
  try {
    const { githubRun, github } = await openGithubRun(id, context);
    const thread = getThread(githubRun);
    if (thread !== undefined)
      await upsertComment(
        github,
        thread,
        createStatusMarker(githubRun),
        formatStatus(githubRun, update),
      );
  } catch (error) {
    context.notify(`The status comment could not be written: ${getErrorMessage(error)}`);
  }
}

/** It names the feedback that the run has taken on, so that no watcher takes that on again. */
export function createStatusMarker({ id, pull }: Pick<GithubRun, 'id' | 'pull'>): Marker {
  return { kind: 'status', run: id, about: pull?.feedback.map(({ key }) => key) ?? [] };
}

function formatStatus(
  { id, pull }: GithubRun,
  { outcome, reasons, tests, spent, pullRequest, stages }: StatusUpdate,
): string {
  const { calls, usd } = toUsage(spent);
  const score = tests && `${formatScore(tests)} tests`;
  const figures = [score, `model calls: ${calls}`, usd !== null && `$${usd.toFixed(2)}`].filter(
    Boolean,
  );
  return joinParagraphs(
    `**troupe: ${outcome}** · run \`${id}\` · ${figures.join(' · ')}`,
    formatReasons(reasons),
    !pull && pullRequest && `Pull request: ${pullRequest}`,
    formatList(
      stages.map((stage) => `${formatCode(stage.name)} ${formatVerdict(stage) ?? stage.status}`),
    ),
  );
}

// Watchers that share no TROUPE_HOME share only GitHub. So a run's status comment is posted before the run starts,
// and the earliest one decides whose run it is.

const lockText = '**troupe: starting**';

/** Safe to repeat. A watcher that comes second takes its comment back. */
export async function acquireRunLock(
  github: Github,
  thread: number,
  githubRun: GithubRun,
): Promise<boolean> {
  const mine = await commentOnce(github, thread, createStatusMarker(githubRun), lockText);
  const written = await filterOwn(github, await listComments(github, thread));
  const first = written.find(({ kind, run }) => kind === 'status' && run === githubRun.id) ?? mine;
  if (first.id !== mine.id)
    await ignoreStatuses([404], github.send('DELETE', `/issues/comments/${mine.id}`));
  return first.id === mine.id;
}

/** The status comments of runs that have been taken on. A claim of this home's that a crash left without a run is not one. */
export function filterStartedRuns<Written extends Comment & Marker>(written: Written[]): Written[] {
  const statuses = written.filter(({ kind }) => kind === 'status');
  const unused = statuses.filter(
    (status) => hasMarker(status, status) && status.body === formatCommentBody(status, lockText),
  );
  return statuses.filter((status) => !unused.some(({ run }) => run === status.run));
}
