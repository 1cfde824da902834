import type { PushInput } from '../../activities/contract.ts';
import { getErrorMessage } from '../../core/errors.ts';
import type { TestCounts } from '../../core/test-report.ts';
import { formatScore, getFirstLine, joinParagraphs, truncate } from '../../core/text.ts';
import { escapeInline, formatQuote } from '../../engine/report/markdown.ts';
import type { Github } from '../api/client.ts';
import { ignoreStatuses, RefusedError, retryOutages } from '../api/errors.ts';
import type { Comment, Pull } from '../api/types.ts';
import {
  commentOnce,
  formatCommentBody,
  formatMarker,
  hasMarker,
  type Marker,
  parseMarker,
} from '../comments.ts';
import type { GithubRun } from '../github-run.ts';
import {
  formatCollapsed,
  formatCollapsedDocument,
  formatReasons,
  maxSectionLength,
  sanitize,
  truncateMarkdown,
} from '../markdown.ts';

/** A finished run, as GitHub is told of it. */
export interface RunResult extends Pick<PushInput, 'outcome' | 'reasons'> {
  /** The branch's tip, or undefined if the run changed nothing. */
  commit: string | undefined;
  tests: TestCounts | null;
  documents: Partial<Record<'report' | 'prd' | 'design', string>>;
  /** The messages of its commits. */
  commitMessages: string;
}

export function formatRunVerdict({ outcome, reasons, commit, tests }: RunResult): string {
  const where = commit?.slice(0, 7);
  if (outcome === 'green')
    return `**Green.** Every test and check passed on ${where}${tests ? ` (${formatScore(tests)} tests)` : ''}.`;
  return `**Not green: the run ended as ${outcome}** on ${where}.\n\n${formatReasons(reasons)}`;
}

export function formatReport({ documents }: RunResult): string {
  return truncateMarkdown(sanitize(documents.report ?? ''), maxSectionLength.report);
}

/** A follow-up rewrites what stands between the marker and this. */
const endOfVerdict = '<!-- end of verdict -->';

/** Safe to repeat: the branch's pull request is adopted, and brought up to date. */
export async function openPullRequest(
  github: Github,
  githubRun: GithubRun,
  branch: string,
  result: RunResult,
): Promise<Pull> {
  const marker: Marker = {
    kind: 'pull',
    run: githubRun.id,
    about: githubRun.issue ? [String(githubRun.issue)] : [],
  };
  const body = formatPullRequestBody(marker, githubRun, result);
  const fields = {
    title: getFirstLine(sanitize(githubRun.title), 250),
    head: branch,
    base: githubRun.base,
    body,
  };

  const find = async (): Promise<Pull | undefined> => {
    const pulls = await github.list<Pull>('/pulls', {
      head: `${githubRun.repo.split('/')[0]}:${branch}`,
      state: 'all',
    });
    return pulls.find(
      (pull) => pull.head.ref === branch && (pull.state === 'open' || hasMarker(pull, marker)),
    );
  };
  const create = async (draft: boolean): Promise<Pull> => {
    try {
      return await github.send<Pull>('POST', '/pulls', { ...fields, draft });
    } catch (error) {
      if (!(error instanceof RefusedError) || error.status !== 422) throw error;
      // Some plans have no drafts in private repositories.
      if (draft && /draft/i.test(error.message)) return create(false);
      return (await find()) ?? Promise.reject(error);
    }
  };

  const pull = await github.createOnce(find, () => create(result.outcome !== 'green'));
  if (hasMarker(pull, marker) && pull.body !== body)
    await updatePullRequest(github, pull, body, result);
  return pull;
}

/** Puts a follow-up's verdict at the top of a pull request of troupe's. Other people's are left as they wrote them. */
export async function updateVerdict(
  github: Github,
  githubRun: GithubRun,
  pull: Pull,
  result: RunResult,
): Promise<void> {
  const old = pull.body ?? '';
  if (!parseMarker(pull) || !old.includes(endOfVerdict)) return;
  const source = `That is from the follow-up \`${githubRun.id}\`, whose report is in its comment. The report below is the first run's.`;
  const body = `${old.split(/\r?\n/, 1)[0]}\n${joinParagraphs(formatRunVerdict(result), source, old.slice(old.indexOf(endOfVerdict)))}`;
  await updatePullRequest(github, pull, body, result);
}

export function formatPullRequestBody(
  marker: Marker,
  { issue }: Pick<GithubRun, 'issue'>,
  result: RunResult,
): string {
  const { prd, design } = result.documents;
  const closing = issue !== undefined && `Closes #${issue}`;
  const evidence = [
    formatReport(result),
    formatCollapsedDocument('PRD', prd),
    formatCollapsedDocument('Design', design),
  ];
  return `${formatMarker(marker)}\n${joinParagraphs(formatRunVerdict(result), endOfVerdict, closing, ...evidence)}`;
}

async function updatePullRequest(
  github: Github,
  pull: Pull,
  body: string,
  { outcome }: RunResult,
): Promise<void> {
  const isDraft = outcome !== 'green';
  if (isDraft !== Boolean(pull.draft)) await setDraft(github, pull, isDraft);
  if (pull.body !== body) await github.send('PATCH', `/pulls/${pull.number}`, { body });
}

/** REST can neither make nor unmake a draft. A failure is only told, since the verdict at the top is right either way. */
async function setDraft(github: Github, { node_id: id }: Pull, isDraft: boolean): Promise<void> {
  const mutation = isDraft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { clientMutationId } }`;
  const tell = (cause: string): void =>
    github.context.notify(`The pull request's draft state could not be changed: ${cause}`);
  try {
    if (!id || !(await github.graphql(query, { id })))
      tell('GitHub does not allow it here, or not with this token.');
  } catch (error) {
    tell(getErrorMessage(error));
  }
}

type FollowUp = NonNullable<GithubRun['pull']>;

/** In characters. With the report, these stay within the size of one comment. */
const maxAnswerLength = { answers: 15_000, oneAnswer: 1000, commitMessages: 2000 };

/** Replies to each inline comment, and to all other feedback in one comment that carries the report. Safe to repeat. */
export async function answerFeedback(
  github: Github,
  run: string,
  pull: FollowUp,
  result: RunResult,
): Promise<void> {
  const repliedTo = await retryOutages(github.context, () =>
    replyInline(github, run, pull, result),
  );

  const lines = pull.feedback.flatMap(({ key, label, url }, index) => {
    const name = url ? `[${escapeInline(label)}](${url})` : escapeInline(label);
    return repliedTo.includes(key) ? [] : [`- ${name}: ${formatAnswer(index, result)}`];
  });
  const text = joinParagraphs(
    result.commit
      ? formatRunVerdict(result)
      : '**Nothing was changed** for this feedback, and nothing was pushed.',
    truncateMarkdown(lines.join('\n'), maxAnswerLength.answers),
    formatQuote(truncate(result.commitMessages, maxAnswerLength.commitMessages)),
    formatCollapsed('Report', formatReport(result)),
  );
  await commentOnce(
    github,
    pull.number,
    { kind: 'answer', run, about: pull.feedback.map(({ key }) => key) },
    text,
  );
}

/** Returns the keys of the comments that now have a reply. One that has been deleted can take none. */
async function replyInline(
  github: Github,
  run: string,
  { number, feedback }: FollowUp,
  result: RunResult,
): Promise<string[]> {
  const posted = await github.list<Comment>(`/pulls/${number}/comments`);
  const repliedTo: string[] = [];
  for (const [index, { key, replyTo }] of feedback.entries()) {
    if (replyTo === undefined) continue;
    const marker: Marker = { kind: 'answer', run, about: [key] };
    const body = formatCommentBody(marker, formatAnswer(index, result));
    const reply =
      posted.find((comment) => hasMarker(comment, marker)) ??
      (await ignoreStatuses(
        [404],
        github.send('POST', `/pulls/${number}/comments/${replyTo}/replies`, { body }),
      ));
    if (reply) repliedTo.push(key);
  }
  return repliedTo;
}

/** The engineer's word on the point, if it gave one, and what the engine knows. */
function formatAnswer(index: number, { commitMessages, commit, outcome }: RunResult): string {
  if (!commit) return 'The follow-up read this, and changed nothing.';
  // Such as `F2: Renamed it` or `- **F2.** Renamed it`.
  const lineOnPoint = new RegExp(`^[-* ]*F${index + 1}[*:.)]+ *(.+)`, 'gm');
  const said = [...commitMessages.matchAll(lineOnPoint)].at(-1)?.[1];
  const facts = `${commit.slice(0, 7)}, which is ${outcome}.`;
  return said
    ? `“${escapeInline(getFirstLine(said, maxAnswerLength.oneAnswer))}” See ${facts}`
    : `This was worked on in ${facts}`;
}
