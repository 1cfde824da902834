import type { TestCounts } from './test-report.ts';

/** The head and tail of a text that is too long, with a notice of what was left out. */
export function truncate(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  const half = Math.floor(maxCharacters / 2);
  return dropLoneSurrogates(
    `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(text.length - half)}`,
  );
}

/** The first line, shortened to fit. */
export function getFirstLine(text: string, maxCharacters: number): string {
  const line = text.trim().split('\n', 1)[0]?.trim() ?? '';
  return line.length <= maxCharacters
    ? line
    : dropLoneSurrogates(`${line.slice(0, maxCharacters - 1)}…`);
}

/** With each run of blanks, line breaks and control characters as one space. */
export function collapseWhitespace(text: string): string {
  return text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** A document's first line, without the marks of a heading. */
export function getTitle(markdown: string, maxCharacters: number): string {
  return getFirstLine(markdown.replace(/^[#\s]+/, ''), maxCharacters);
}

/** The parts that are there, with a blank line between them. */
export function joinParagraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A Markdown code block that nothing in the text can close. */
export function formatCodeBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Drops halves of surrogate pairs, which truncation can leave and model servers refuse. */
export function dropLoneSurrogates(text: string): string {
  return text.replaceAll(/\p{Surrogate}/gu, '');
}

/** As in `1 module` and `2 modules`. */
export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** As in `5,000,000`. */
export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

/** As in `14/21`: passed, out of those that ran. */
export function formatScore({ passed, failed }: TestCounts): string {
  return `${passed}/${passed + failed}`;
}
