import { defuse } from '../core/defuse.ts';
import { mask } from '../core/secrets.ts';
import { collapseWhitespace, dropLoneSurrogates, getFirstLine, truncate } from '../core/text.ts';
import { escapeInline, formatList, formatQuote } from '../engine/report/markdown.ts';
import type { Thread } from './api/types.ts';

export function sanitize(text: string): string {
  return defuse(mask(text)).trim();
}

/** Cut between lines, since half a line of Markdown can turn quoted code into markup. */
export function truncateMarkdown(markdown: string, maxCharacters: number): string {
  if (markdown.length <= maxCharacters) return markdown;
  const notice = '\n\n*The rest is cut. `troupe show` prints it in full.*';
  const end = markdown.lastIndexOf('\n', maxCharacters - notice.length);
  return dropLoneSurrogates(markdown.slice(0, Math.max(end, 0)) + notice);
}

export const codeBlock = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n[\s\S]*?^ {0,3}\1/;
export const codeSpan = /(?<![\\`])`[^`\n]+`(?!`)/;
export const htmlComment = /<!--[\s\S]*?-->/;
export const unclosedComment = /(?<=^ {0,3})<!--[\s\S]*/;
export const codeOrComment = new RegExp(
  [codeBlock, codeSpan, htmlComment, unclosedComment].map(({ source }) => source).join('|'),
  'gm',
);
export const invisibleCharacters = /[\u{E0000}-\u{E007F}]/gu;

export function formatIssueRequirement({ title, body }: Pick<Thread, 'title' | 'body'>): string {
  return `${title.replaceAll(invisibleCharacters, '').trim()}\n\n${stripHiddenText(body)}`.trim();
}

/** Without the HTML comments that GitHub hides, since whoever vouched for the text has not seen those. Code keeps its own. */
export function stripHiddenText(body: string | null | undefined): string {
  const text = (body ?? '').replaceAll(/\r\n?/g, '\n').replaceAll(invisibleCharacters, '');
  return text.replaceAll(codeOrComment, (part) => (part.startsWith('<') ? '' : part)).trim();
}

/** With the headings around them, these stay within the size of one body. */
export const maxSectionLength = { reasons: 5000, report: 30_000, document: 13_000 };

export function formatReasons(reasons: string[]): string {
  const lines = reasons.map((reason) =>
    escapeInline(getFirstLine(collapseWhitespace(reason), 1000)),
  );
  return truncateMarkdown(sanitize(formatList(lines)), maxSectionLength.reasons);
}

/** A model wrote the document, so it is quoted: it can open no tag, link or image, nor close its fold. */
export function formatCollapsedDocument(title: string, text: string | undefined): string {
  return text
    ? formatCollapsed(
        title,
        truncateMarkdown(
          sanitize(formatQuote(truncate(text, maxSectionLength.document - 1000))),
          maxSectionLength.document,
        ),
      )
    : '';
}

export function formatCollapsed(title: string, markdown: string): string {
  return `<details>\n<summary>${title}</summary>\n\n${markdown}\n\n</details>`;
}
