import type { Closed, CommentInput } from '../../activities/contract.ts';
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
import { checkClosed } from '../prepare.ts';

// A run's status comment. It also works as a lock, because watchers with different TROUPE_HOMEs
// share only GitHub: each posts the comment before it starts the run, and the first one wins.

type StatusUpdate = Omit<CommentInput, 'run'>;

/** The text before the run starts. Posted comments are compared with it, so it must not change. */
const lockText = '**troupe: starting**';

/**
 * Posts or edits the run's status comment, and says if the issue or pull request has been closed.
 * An error is reported, but does not stop the run.
 */
export async function updateStatusComment(
  context: RetryContext,
  id: string,
  update: StatusUpdate,
): Promise<Closed | undefined> {
  try {
    const { githubRun, github } = await openGithubRun(id, context);
    const thread = getThread(githubRun);
    if (thread === undefined) return undefined;
    await upsertComment(
      github,
      thread,
      createStatusMarker(githubRun),
      formatStatus(githubRun, update),
    );
    return update.outcome === 'running' ? await checkClosed(github, githubRun) : undefined;
  } catch (error) {
    context.notify(`The status comment could not be written: ${getErrorMessage(error)}`);
    return undefined;
  }
}

/**
 * Creates the status comment's marker. It lists the feedback that the run handles, so that no
 * watcher starts a second run for it.
 */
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

/**
 * Posts the status comment, and returns whether this TROUPE_HOME was first. If not, deletes the
 * comment again. Safe to repeat.
 */
export async function acquireRunLock(
  github: Github,
  thread: number,
  githubRun: GithubRun,
): Promise<boolean> {
  const ours = await commentOnce(github, thread, createStatusMarker(githubRun), lockText);
  const ownComments = await filterOwn(github, await listComments(github, thread));
  const first =
    ownComments.find(({ kind, run }) => kind === 'status' && run === githubRun.id) ?? ours;
  if (first.id !== ours.id)
    await ignoreStatuses([404], github.send('DELETE', `/issues/comments/${ours.id}`));
  return first.id === ours.id;
}

/**
 * Keeps the status comments of runs that have started. Leaves out a lock that this TROUPE_HOME took
 * without starting the run, as after a crash.
 */
export function filterStartedRuns<OwnComment extends Comment & Marker>(
  ownComments: OwnComment[],
): OwnComment[] {
  const statuses = ownComments.filter(({ kind }) => kind === 'status');
  const unusedLocks = statuses.filter(
    (status) => hasMarker(status, status) && status.body === formatCommentBody(status, lockText),
  );
  return statuses.filter((status) => !unusedLocks.some(({ run }) => run === status.run));
}
