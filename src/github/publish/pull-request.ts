import type { PushInput } from '../../activities/contract.ts';
import { getErrorMessage } from '../../core/errors.ts';
import type { TestCounts } from '../../core/test-report.ts';
import {
  collapseWhitespace,
  formatScore,
  getFirstLine,
  joinParagraphs,
  truncate,
} from '../../core/text.ts';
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
import { fillTemplate } from './template.ts';

// Writes a finished run's result to GitHub: the pull request, and the answers to feedback.

/** The parts of a finished run that are published on GitHub. */
export interface RunResult extends Pick<PushInput, 'outcome' | 'reasons'> {
  /** The branch's tip, or undefined if the run changed nothing. */
  commit: string | undefined;
  tests: TestCounts | null;
  documents: Partial<Record<'report' | 'prd' | 'design', string>>;
  commitMessages: string;
  /** The engineers' summaries in a follow-up, those with no commit included. */
  answers?: string;
  /** The repository's pull request template. */
  template?: string;
}

type FollowUp = NonNullable<GithubRun['pull']>;

/** Limits in characters. Together with the report, these parts fit in one comment. */
const maxAnswerLength = { answers: 15_000, oneAnswer: 2000, commitMessages: 2000 };

/** Ends the verdict in a pull request's body. A follow-up replaces the text above it. */
const endOfVerdict = '<!-- end of verdict -->';

/**
 * Opens a pull request for the branch, as a draft unless the run is green. Safe to repeat: an
 * existing one is reused, and updated if this run opened it.
 */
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
      // Some GitHub plans do not allow drafts in private repositories.
      if (draft && /draft/i.test(error.message)) return create(false);
      return (await find()) ?? Promise.reject(error);
    }
  };

  const pull = await github.createOnce(find, () => create(result.outcome !== 'green'));
  if (hasMarker(pull, marker) && pull.body !== body)
    await updatePullRequest(github, pull, body, result);
  return pull;
}

/**
 * Replaces the verdict at the top of a pull request with that of a follow-up. Does nothing if
 * troupe did not open the pull request.
 */
export async function updateVerdict(
  github: Github,
  githubRun: GithubRun,
  pull: Pull,
  result: RunResult,
): Promise<void> {
  const old = pull.body ?? '';
  if (!parseMarker(pull) || !old.includes(endOfVerdict)) return;
  const source = `This verdict is from the follow-up \`${githubRun.id}\`, which posts its report as a comment. The report below is from the first run.`;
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
  const template =
    result.template &&
    fillTemplate(result.template, {
      issue,
      summary: formatQuote(truncate(result.commitMessages, maxAnswerLength.commitMessages)),
      testing: formatTesting(result),
    });
  const evidence = [
    template,
    formatReport(result, template?.length),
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

/**
 * Sets the draft state, which only GraphQL can change. A failure is just a warning, because the
 * verdict in the body is still correct.
 */
async function setDraft(github: Github, { node_id: id }: Pull, isDraft: boolean): Promise<void> {
  const mutation = isDraft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { clientMutationId } }`;
  const warn = (cause: string): void =>
    github.context.notify(`The pull request's draft state could not be changed: ${cause}`);
  try {
    if (!id || !(await github.graphql(query, { id })))
      warn('GitHub does not allow it here, or not with this token.');
  } catch (error) {
    warn(getErrorMessage(error));
  }
}

/**
 * Replies to each inline comment, and answers all other feedback in one comment that includes the
 * report. Safe to repeat.
 */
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
    result.commit ? formatRunVerdict(result) : '**No commit was made** for this feedback.',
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

/**
 * Replies to inline comments, and returns the keys of those that now have a reply. GitHub refuses
 * one if the comment was deleted, or if the token's owner has a pending review.
 */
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
        [404, 422],
        github.send('POST', `/pulls/${number}/comments/${replyTo}/replies`, { body }),
      ));
    if (reply) repliedTo.push(key);
  }
  return repliedTo;
}

/**
 * Formats the answer to one feedback item: the engineer's summary of it, if any, then the commit
 * and its outcome.
 */
function formatAnswer(index: number, result: RunResult): string {
  const { commitMessages, answers = '', commit, outcome } = result;
  const summary =
    findAnswer(joinParagraphs(commitMessages, answers), index) ?? (!commit && answers);
  const quote =
    summary &&
    `“${escapeInline(getFirstLine(collapseWhitespace(summary), maxAnswerLength.oneAnswer))}”`;
  if (!commit) return quote || 'The follow-up read this, and changed nothing.';
  const commitText = `${commit.slice(0, 7)}, which is ${outcome}.`;
  return quote ? `${quote} See ${commitText}` : `This was worked on in ${commitText}`;
}

/** Finds the last answer such as `F2: Renamed it` or `- **F2.** Renamed it`, to its paragraph's end. */
function findAnswer(summaries: string, index: number): string | undefined {
  const pattern = new RegExp(
    `^[-* ]*F${index + 1}[*:.)]+\\s*(.+(?:\\n(?![-* ]*F\\d+[*:.)]).+)*)`,
    'gm',
  );
  return [...summaries.matchAll(pattern)].at(-1)?.[1];
}

function formatRunVerdict({ outcome, reasons, commit, tests }: RunResult): string {
  const shortCommit = commit?.slice(0, 7);
  if (outcome === 'green')
    return `**Green.** The required tests and checks passed on ${shortCommit}${tests ? ` (${formatScore(tests)} tests)` : ''}.`;
  return `**Not green: the run ended as ${outcome}** on ${shortCommit}.\n\n${formatReasons(reasons)}`;
}

/** Says how the work was tested, in words that a follow-up leaves true. */
function formatTesting({ commit, tests }: RunResult): string {
  const score = tests ? `${formatScore(tests)} tests passed` : 'No test ran';
  return `${score} on ${commit?.slice(0, 7)}. The report below has the details.`;
}

/** `reserved` is the length of other text that shares the report's room. */
function formatReport({ documents }: RunResult, reserved = 0): string {
  return truncateMarkdown(sanitize(documents.report ?? ''), maxSectionLength.report - reserved);
}
