import { collapseWhitespace, formatCodeBlock, getFirstLine } from '../../core/text.ts';

// Text from models, tests and file names stays text: it can open no link, image, tag or table cell.

const maxBullets = 200;
const maxCodeLength = 300;

/** An underscore within a word means nothing in Markdown, and is left as it is. */
const inlineMarkup = /[\\`*[\]<>|~&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const codeBlock = /^```[^\n`]*\n([\s\S]*?)^```[ \t]*$/m;

export function escapeInline(text: string): string {
  return collapseWhitespace(text).replaceAll(inlineMarkup, '\\$&');
}

/** Like `escapeInline`, but what stands between backticks is kept as code. */
export function formatSentence(text: string): string {
  return collapseWhitespace(text)
    .split(/(?<!`)(`[^`]+`)(?!`)/)
    .map((part, index) => (index % 2 === 1 ? part : part.replaceAll(inlineMarkup, '\\$&')))
    .join('');
}

export function formatCode(text: string): string {
  const line = getFirstLine(collapseWhitespace(text), maxCodeLength);
  const ticks = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** A model's prose, set apart so that it cannot pass for the engine's. Its code blocks are kept as code. */
export function formatQuote(text: string): string {
  // Prose and code take turns.
  const parts = text.trim().split(codeBlock);
  const safe = parts.map((part, index) =>
    index % 2 === 1 ? formatCodeBlock(part) : part.split('\n').map(escapeProse).join('\n'),
  );
  return (
    text.trim() &&
    safe
      .join('')
      .split('\n')
      .map((line) => `> ${line}`.trimEnd())
      .join('\n')
  );
}

export function formatList(lines: string[]): string {
  const more = lines.length > maxBullets ? [`… and ${lines.length - maxBullets} more`] : [];
  return [...lines.slice(0, maxBullets), ...more].map((line) => `- ${line}`).join('\n');
}

function escapeProse(line: string): string {
  const escapeMarks = (text: string): string =>
    text.replaceAll(/[\\`[\]<]|^\s*#|~(?=~)/g, (mark) => `\\${mark.trim()}`);
  return line
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : escapeMarks(part)))
    .join('');
}
