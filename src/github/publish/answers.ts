import { getFirstLine, joinParagraphs, truncate } from '../../core/text.ts';
import { escapeInline, formatQuote } from '../../engine/report/markdown.ts';
import type { Github } from '../api/client.ts';
import { throughOutages } from '../api/patience.ts';
import { unlessRefused } from '../api/refusals.ts';
import type { Comment } from '../api/shapes.ts';
import { bodyOf, commentOnce, fitted } from '../comments.ts';
import type { Job } from '../job.ts';
import { bears, type Marker } from '../markers.ts';
import { folded, reportOf, type Result, verdictOf } from './wording.ts';

type FollowedUp = NonNullable<Job['pull']>;

/** In characters. With the report, these stay within the size of one comment. */
const room = { answers: 15_000, oneAnswer: 1000, account: 2000 };

/** Replies to each inline comment, and to all other feedback in one comment that carries the report. Safe to repeat. */
export async function answerFeedback(
  github: Github,
  run: string,
  pull: FollowedUp,
  result: Result,
): Promise<void> {
  const repliedTo = await throughOutages(github.patience, () =>
    replyInline(github, run, pull, result),
  );

  const lines = pull.feedback.flatMap(({ key, label, url }, index) => {
    const name = url ? `[${escapeInline(label)}](${url})` : escapeInline(label);
    return repliedTo.includes(key) ? [] : [`- ${name}: ${answerTo(index, result)}`];
  });
  const text = joinParagraphs(
    result.commit
      ? verdictOf(result)
      : '**Nothing was changed** for this feedback, and nothing was pushed.',
    fitted(lines.join('\n'), room.answers),
    formatQuote(truncate(result.account, room.account)),
    folded('Report', reportOf(result)),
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
  { number, feedback }: FollowedUp,
  result: Result,
): Promise<string[]> {
  const posted = await github.list<Comment>(`/pulls/${number}/comments`);
  const repliedTo: string[] = [];
  for (const [index, { key, replyTo }] of feedback.entries()) {
    if (replyTo === undefined) continue;
    const marker: Marker = { kind: 'answer', run, about: [key] };
    const body = bodyOf(marker, answerTo(index, result));
    const reply =
      posted.find((comment) => bears(comment, marker)) ??
      (await unlessRefused(
        [404],
        github.send('POST', `/pulls/${number}/comments/${replyTo}/replies`, { body }),
      ));
    if (reply) repliedTo.push(key);
  }
  return repliedTo;
}

/** The engineer's word on the point, if it gave one, and what the engine knows. */
function answerTo(index: number, { account, commit, outcome }: Result): string {
  if (!commit) return 'The follow-up read this, and changed nothing.';
  // Such as `F2: Renamed it` or `- **F2.** Renamed it`.
  const lineOnPoint = new RegExp(`^[-* ]*F${index + 1}[*:.)]+ *(.+)`, 'gm');
  const said = [...account.matchAll(lineOnPoint)].at(-1)?.[1];
  const facts = `${commit.slice(0, 7)}, which is ${outcome}.`;
  return said
    ? `“${escapeInline(getFirstLine(said, room.oneAnswer))}” See ${facts}`
    : `This was worked on in ${facts}`;
}
