import { joinParagraphs } from '../core/text.ts';
import type { Thread } from './api/shapes.ts';
import type { FeedbackItem } from './feedback.ts';

// Turns what people wrote on GitHub into what the agents read.

const maxItems = 300;
const maxCharacters = 150_000;

const codeBlock = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n[\s\S]*?^ {0,3}\1/;
const codeSpan = /(?<![\\`])`[^`\n]+`(?!`)/;
const comment = /<!--[\s\S]*?-->/;
const unclosedComment = /(?<=^ {0,3})<!--[\s\S]*/;
const codeOrComment = new RegExp(
  [codeBlock, codeSpan, comment, unclosedComment].map(({ source }) => source).join('|'),
  'gm',
);
const invisibleLetters = /[\u{E0000}-\u{E007F}]/gu;

export function formatIssueRequirement({ title, body }: Pick<Thread, 'title' | 'body'>): string {
  return `${title.replaceAll(invisibleLetters, '').trim()}\n\n${visibleText(body)}`.trim();
}

/** The feedback that one run can take in. The rest stays unanswered, for the next. */
export function portionOf(items: FeedbackItem[]): FeedbackItem[] {
  const taken: FeedbackItem[] = [];
  let size = 0;
  for (const item of items.slice(0, maxItems)) {
    size += item.text.length;
    if (size > maxCharacters) break;
    taken.push(item);
  }
  return taken;
}

export function requirementOfFeedback(
  number: number,
  items: FeedbackItem[],
  alsoAsked = '',
): string {
  const list = items.map(({ label, text }, index) => `## F${index + 1}. ${label}\n${text}`);
  return joinParagraphs(
    `Address the feedback on pull request ${number}`,
    'The repository is at the tip of its branch. Change only what the feedback calls for.',
    'Engineers: end your summary with a line for each point, such as "F1: what you changed, or why you did not".',
    alsoAsked,
    ...list,
  );
}

/** Without the HTML comments that GitHub hides, since whoever vouched for the text has not seen those. Code keeps its own. */
export function visibleText(body: string | null | undefined): string {
  const text = (body ?? '').replaceAll(/\r\n?/g, '\n').replaceAll(invisibleLetters, '');
  return text.replaceAll(codeOrComment, (part) => (part.startsWith('<') ? '' : part)).trim();
}
