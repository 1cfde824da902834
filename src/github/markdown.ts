import { defuse } from '../core/defuse.ts';
import { mask } from '../core/secrets.ts';
import { collapseWhitespace, dropLoneSurrogates, getFirstLine, truncate } from '../core/text.ts';
import { escapeInline, formatList, formatQuote } from '../engine/report/markdown.ts';
import type { Thread } from './api/types.ts';

// Cleans and formats the Markdown that troupe reads from GitHub and writes to it.

const codeBlock = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n[\s\S]*?^ {0,3}\1/;
const codeSpan = /(?<![\\`])`[^`\n]+`(?!`)/;
const htmlComment = /<!--[\s\S]*?-->/;
const unclosedComment = /(?<=^ {0,3})<!--[\s\S]*/;
const codeOrComment = new RegExp(
  [codeBlock, codeSpan, htmlComment, unclosedComment].map(({ source }) => source).join('|'),
  'gm',
);
const invisibleCharacters = /[\u{E0000}-\u{E007F}]/gu;

/** Builds a run's requirement from an issue's title and body. */
export function formatIssueRequirement({ title, body }: Pick<Thread, 'title' | 'body'>): string {
  return `${title.replaceAll(invisibleCharacters, '').trim()}\n\n${stripHiddenText(body)}`.trim();
}

/**
 * Removes what GitHub does not display: invisible characters, and HTML comments outside code. The
 * maintainer who approved the text has not seen them, so agents must not either.
 */
export function stripHiddenText(body: string | null | undefined): string {
  const text = (body ?? '').replaceAll(/\r\n?/g, '\n').replaceAll(invisibleCharacters, '');
  return text.replaceAll(codeOrComment, (part) => (part.startsWith('<') ? '' : part)).trim();
}

const pauseCommand = /^\/(troupe +)?(approve|reject|answer|retry|cancel)\b/i;
const approval = new RegExp(
  `\\b(?:${[
    'lgtm|sgtm|approved?|ship ?it|ok(?:ay)?|well done|merging(?: now)?|(?:ready|good) to (?:merge|go)',
    '(?:many )?(?:thanks?(?: you)?|thx|ty)(?: a lot| (?:so|very) much)?(?: for (?:this|that|the (?:fix|work|change|pr)))?',
    '(?:(?:this|that|it|all|everything) )?(?:(?:looks?|sounds|is) )?(?:very |really )?(?:good|great|fine|nice|perfect|awesome|excellent)(?: (?:work|job|catch|one))?(?: to me)?(?: now)?',
  ].join('|')})\\b`,
  'gi',
);
const approvingSigns =
  /\+1\b|:(?:\+1|thumbsup|shipit|tada|rocket|heart):|@[\w/-]+|[👍🎉🚀✅💯🙏👏👌🙂😀😄❤]|\p{Emoji_Modifier}|\uFE0F/gu;

/** Whether a comment holds only approval or thanks, or is a command for a paused run. */
export function asksForNothing(text: string): boolean {
  const rest = text.replaceAll(approvingSigns, '').replaceAll(approval, '');
  return pauseCommand.test(text) || /^[\s.,;:!*_/)–—-]*$/.test(rest);
}

/** Limits in characters. Together with their headings, the sections fit in one body. */
export const maxSectionLength = { reasons: 5000, report: 30_000, document: 13_000 };

/** Masks secrets, and disables @mentions and keywords that would close an issue. */
export function sanitize(text: string): string {
  return defuse(mask(text)).trim();
}

/** Truncates at a line break, because half a line can turn quoted code into markup. */
export function truncateMarkdown(markdown: string, maxCharacters: number): string {
  if (markdown.length <= maxCharacters) return markdown;
  const notice = '\n\n*Truncated. `troupe show` prints the full text.*';
  const end = markdown.lastIndexOf('\n', maxCharacters - notice.length);
  return dropLoneSurrogates(markdown.slice(0, Math.max(end, 0)) + notice);
}

/** Formats the reasons why a run is not green as a list. */
export function formatReasons(reasons: string[]): string {
  const lines = reasons.map((reason) =>
    escapeInline(getFirstLine(collapseWhitespace(reason), 1000)),
  );
  return truncateMarkdown(sanitize(formatList(lines)), maxSectionLength.reasons);
}

/**
 * Formats a model's document as a collapsed section. The text is quoted and escaped, so that it
 * cannot add a tag, link or image, or close the section.
 */
export function formatCollapsedDocument(title: string, text: string | undefined): string {
  if (!text) return '';
  const quote = sanitize(formatQuote(truncate(text, maxSectionLength.document - 1000)));
  return formatCollapsed(title, truncateMarkdown(quote, maxSectionLength.document));
}

export function formatCollapsed(title: string, markdown: string): string {
  return `<details>\n<summary>${title}</summary>\n\n${markdown}\n\n</details>`;
}
