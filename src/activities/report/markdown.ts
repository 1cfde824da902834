import { fenced, headline, oneLine } from '../../text.ts';

// Text from models, tests and file names stays text: it can open no link, image, tag or table cell.

const mostBullets = 200;
const longestCode = 300;

/** An underscore within a word means nothing in Markdown, and is left as it is. */
const inlineMarkup = /[\\`*[\]<>|~&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const codeBlock = /^```[^\n`]*\n([\s\S]*?)^```[ \t]*$/m;

export function inline(text: string): string {
  return oneLine(text).replaceAll(inlineMarkup, '\\$&');
}

export function code(text: string): string {
  const line = headline(oneLine(text), longestCode);
  const ticks = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** A model's prose, set apart so that it cannot pass for the engine's. Its code blocks are kept as code. */
export function quoted(text: string): string {
  // Prose and code take turns.
  const parts = text.trim().split(codeBlock);
  const safe = parts.map((part, index) =>
    index % 2 === 1 ? fenced(part) : part.split('\n').map(proseLine).join('\n'),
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

export function bullets(lines: string[]): string {
  const more = lines.length > mostBullets ? [`… and ${lines.length - mostBullets} more`] : [];
  return [...lines.slice(0, mostBullets), ...more].map((line) => `- ${line}`).join('\n');
}

function proseLine(line: string): string {
  const escaped = (text: string): string =>
    text.replaceAll(/[\\`[\]<]|^\s*#|~(?=~)/g, (mark) => `\\${mark.trim()}`);
  return line
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : escaped(part)))
    .join('');
}
