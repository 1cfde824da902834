import { joinParagraphs, truncate } from '../core/text.ts';
import type { Github } from './api/client.ts';
import type { Comment, Thread } from './api/types.ts';
import { parseMarker } from './comments.ts';
import { asksForNothing, formatIssueRequirement, stripHiddenText } from './markdown.ts';

/** Limits in characters. */
const maxLength = { comment: 8000, allComments: 40_000 };

/**
 * Builds a run's requirement from an issue's text and the comments of people with write access. If
 * those are too long, the latest are kept.
 */
export async function readIssueRequirement(
  github: Github,
  issue: Pick<Thread, 'title' | 'body'>,
  comments: Comment[],
): Promise<string> {
  const sections: string[] = [];
  let size = 0;
  for (const comment of comments.toReversed()) {
    const text = truncate(stripHiddenText(comment.body), maxLength.comment);
    if (parseMarker(comment) || asksForNothing(text) || !(await github.canWrite(comment.user)))
      continue;
    size += text.length;
    if (size > maxLength.allComments) break;
    sections.unshift(`## Comment by the maintainer ${comment.user?.login}\n${text}`);
  }
  return joinParagraphs(
    formatIssueRequirement(issue),
    sections.length > 0 && 'Where a comment differs from the text before it, follow the comment.',
    ...sections,
  );
}
