import { setTimeout as sleep } from 'node:timers/promises';
import { formatCodeBlock, joinParagraphs, truncate } from '../core/text.ts';
import type { Github } from './api/client.ts';
import type { Comment, InlineComment, Pull, Review } from './api/types.ts';
import {
  type FailedCheck,
  listFailedCheckRuns,
  listFailedJobs,
  listFailedStatuses,
  listFailedWorkflowRuns,
} from './checks.ts';
import { filterOwn, type Marker, parseMarker } from './comments.ts';
import { asksForNothing, stripHiddenText } from './markdown.ts';

// Reads the feedback on a pull request, and turns it into the requirement of a follow-up run.

export interface FeedbackItem {
  /** An id that is unique in the repository, such as `inline-17`. */
  key: string;
  /** A heading, such as `Review by LOGIN`. */
  label: string;
  url?: string;
  /**
   * For an inline comment, the id of its thread's first comment. GitHub accepts replies only to
   * that one.
   */
  replyTo?: number;
  text: string;
}

export interface Feedback {
  /** The feedback that has no answer yet, oldest first within each kind. */
  unanswered: FeedbackItem[];
  /** The comments that troupe wrote on the pull request. */
  own: (Comment & Marker)[];
  /** The keys of every item that was read, whoever wrote it. */
  seen: Set<string>;
}

type AnyComment = Comment & Partial<Review & InlineComment>;

/**
 * An item before filtering. A check has no `comment`, and its author is not checked: only apps and
 * users with access to the repository can report one.
 */
type Entry = FeedbackItem & { comment?: AnyComment; isFeedback: boolean; check?: FailedCheck };
/** Reads one kind of feedback. With `maxPages` it only looks for new keys, in few requests. */
type Source = (github: Github, pull: Pull, maxPages?: number) => Promise<Entry[]>;

export const feedbackSources: Source[] = [
  readReviews,
  readInlineComments,
  readComments,
  readCheckRuns,
  readWorkflowRuns,
  readCommitStatuses,
  readConflict,
];

const maxFeedbackItems = 300;
const maxFeedbackLength = 150_000;
const maxItemLength = 8000;
const maxHunk = { lines: 8, characters: 1000 };
/** The jobs of a large matrix mostly fail alike, and each one's cause costs requests. */
const maxDescribedChecks = 10;
const mergeableDelaysMs = [1000, 2000];

/** Reads the comments of people with write access, the tip's failed checks, and any conflict. */
export async function readFeedback(github: Github, pull: Pull): Promise<Feedback> {
  const entries = (await Promise.all(feedbackSources.map((source) => source(github, pull)))).flat();
  const comments = entries.flatMap(({ comment }) => comment ?? []);
  const own = await filterOwn(github, comments);
  const answered = new Set(
    own.filter(({ kind }) => kind === 'answer').flatMap(({ about }) => about),
  );
  const pendingReviews = comments.filter(({ state }) => state === 'PENDING');
  const isPending = (comment: AnyComment): boolean =>
    pendingReviews.some(({ id }) => id === comment.pull_request_review_id);

  const unanswered: FeedbackItem[] = [];
  let checkCount = 0;
  for (const { comment, isFeedback, check, ...item } of entries) {
    if (!isFeedback || answered.has(item.key) || unanswered.some(({ key }) => key === item.key))
      continue;
    if (
      comment &&
      (isPending(comment) || parseMarker(comment) || !(await github.canWrite(comment.user)))
    )
      continue;
    if (check && checkCount++ < maxDescribedChecks) item.text = await check.describe();
    unanswered.push(item);
  }
  return { unanswered, own, seen: new Set(entries.map(({ key }) => key)) };
}

/** Returns as many items as fit in one run. The rest stay unanswered until the next run. */
export function limitFeedback(items: FeedbackItem[]): FeedbackItem[] {
  const kept: FeedbackItem[] = [];
  let size = 0;
  for (const item of items.slice(0, maxFeedbackItems)) {
    size += item.text.length;
    if (size > maxFeedbackLength) break;
    kept.push(item);
  }
  return kept;
}

export function formatFeedbackRequirement(
  number: number,
  items: FeedbackItem[],
  extraRequirement = '',
): string {
  const list = items.map(({ label, text }, index) => `## F${index + 1}. ${label}\n${text}`);
  return joinParagraphs(
    `Address the feedback on pull request ${number}`,
    'The repository is at the tip of its branch. Change only what the feedback calls for. A question calls for an answer and no change. A point that changes no behaviour needs no test: if all are such, QA submits without writing any.',
    'Engineers: end your summary with a line for each point, such as "F1: what you changed, why you did not, or your answer". It is posted as the reply, even if you change no file.',
    extraRequirement,
    ...list,
  );
}

export function isCheck(key: string): boolean {
  return /^(check|status)-/.test(key);
}

export function isConflict(key: string): boolean {
  return key.startsWith('conflict-');
}

async function readReviews(github: Github, { number }: Pull, maxPages?: number): Promise<Entry[]> {
  return (await github.list<Review>(`/pulls/${number}/reviews`, {}, maxPages)).map((review) => {
    const entry = toEntry('review', 'Review', review);
    return {
      ...entry,
      isFeedback: entry.isFeedback && ['CHANGES_REQUESTED', 'COMMENTED'].includes(review.state),
    };
  });
}

async function readInlineComments(
  github: Github,
  { number }: Pull,
  maxPages?: number,
): Promise<Entry[]> {
  return (await github.list<InlineComment>(`/pulls/${number}/comments`, {}, maxPages)).map(
    (comment) => {
      const entry = toEntry('inline', 'Inline comment', comment);
      const line = comment.line ?? comment.original_line;
      const hunk = comment.diff_hunk && formatHunk(comment.diff_hunk);
      const text = [`On ${comment.path}${line ? `, line ${line}` : ''}:`, hunk, entry.text]
        .filter(Boolean)
        .join('\n');
      return { ...entry, text, replyTo: comment.in_reply_to_id ?? comment.id };
    },
  );
}

/** Formats the last lines of a diff hunk, which ends at the line that was commented on. */
function formatHunk(hunk: string): string {
  const lastLines = hunk.split('\n').slice(-maxHunk.lines).join('\n');
  return formatCodeBlock(truncate(lastLines, maxHunk.characters), 'diff');
}

async function readComments(github: Github, { number }: Pull, maxPages?: number): Promise<Entry[]> {
  const comments = await github.list<Comment>(`/issues/${number}/comments`, {}, maxPages);
  return comments.map((comment) => toEntry('comment', 'Comment', comment));
}

async function readCheckRuns(github: Github, { head }: Pull, maxPages?: number): Promise<Entry[]> {
  return (await listFailedCheckRuns(github, head.sha, maxPages)).map(toCheckEntry);
}

/** Reads the failed jobs. Each failed run has an entry too, so that one request shows a new one. */
async function readWorkflowRuns(
  github: Github,
  { head }: Pull,
  maxPages?: number,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const run of await listFailedWorkflowRuns(github, head.sha)) {
    const key = `workflow-${run.id}-${run.run_attempt}`;
    entries.push({ key, label: 'Failed workflow', text: '', isFeedback: false });
    if (!maxPages) entries.push(...(await listFailedJobs(github, run)).map(toCheckEntry));
  }
  return entries;
}

async function readCommitStatuses(github: Github, { head }: Pull): Promise<Entry[]> {
  return (await listFailedStatuses(github, head.sha)).map(toCheckEntry);
}

/** Reads whether the branch conflicts with its base. GitHub starts to work that out when asked. */
async function readConflict(github: Github, pull: Pull, maxPages?: number): Promise<Entry[]> {
  const reread = (): Promise<Pull> => github.send<Pull>('GET', `/pulls/${pull.number}`);
  let current = maxPages ? await reread() : pull;
  for (const delayMs of maxPages ? [] : mergeableDelaysMs) {
    if (current.mergeable !== null) break;
    await sleep(delayMs, undefined, { signal: github.context.signal });
    current = await reread();
  }
  if (current.mergeable !== false) return [];
  return [
    {
      key: `conflict-${current.head.sha.slice(0, 12)}`,
      label: `Conflict with ${current.base?.ref ?? 'the base branch'}`,
      text: 'The branches are merged in a step of their own, after the other points. Until then, do nothing about this one.',
      isFeedback: true,
    },
  ];
}

function toEntry(kind: string, label: string, comment: Comment): Entry {
  const { id, user, body, html_url: url } = comment;
  const text = truncate(stripHiddenText(body), maxItemLength);
  return {
    key: `${kind}-${id}`,
    label: `${label} by ${user?.login}`,
    url,
    text,
    comment,
    isFeedback: !asksForNothing(text),
  };
}

function toCheckEntry(check: FailedCheck): Entry {
  const text = 'Its output was not read, because many checks failed.';
  return { key: check.key, label: `Failed check ${check.name}`, text, check, isFeedback: true };
}
