import { closest } from 'fastest-levenshtein';
import { ToolError } from './tool.ts';

interface Match {
  start: number;
  end: number;
  replacement: string;
}

/** Replaces the one occurrence of `old`. Every other byte stays as it was. */
export function replaceOnce(text: string, old: string, replacement: string): string {
  const match = findOnce(text, old, replacement, 'old');
  return (
    text.slice(0, match.start) + matchLineEnds(text, match.replacement) + text.slice(match.end)
  );
}

/** Adds whole lines below the one occurrence of `after`, or at the end if that is empty. */
export function insertAfter(text: string, after: string, lines: string): string {
  const { end, replacement } = after
    ? findOnce(text, after, lines, 'after')
    : { end: text.length, replacement: lines };
  const lineStart = /(?<=^\uFEFF?$|\n|\r(?!\n))/g;
  lineStart.lastIndex = end;
  const at = lineStart.exec(text)?.index;
  const added = `${at === undefined ? '\n' : ''}${replacement.replace(/\r?\n$/, '')}\n`;
  return text.slice(0, at) + matchLineEnds(text, added) + text.slice(at ?? text.length);
}

/**
 * Finds the one occurrence of `quoted`, which was given as `parameter`. Models misquote, so failing an exact match it takes
 * whole lines that differ only in trailing blanks, typographic punctuation or an even shift of indentation.
 */
function findOnce(text: string, quoted: string, replacement: string, parameter: string): Match {
  const exact = findExactMatches(text, matchLineEnds(text, quoted), replacement);
  const matches = exact.length > 0 ? exact : findLooseMatches(text, quoted, replacement);
  const [match] = matches;
  if (!match)
    throw new ToolError(
      `\`${parameter}\` is not in the file, so nothing was changed. The nearest lines are:\n${findNearestLines(text, quoted)}`,
    );
  if (matches.length > 1) {
    const lines = matches.slice(0, 10).map(({ start }) => text.slice(0, start).split('\n').length);
    throw new ToolError(
      `\`${parameter}\` matches in several places (lines ${lines.join(', ')}), so nothing was changed. Quote more around it.`,
    );
  }
  return match;
}

/** Gives `part` the line ends of `text`. */
function matchLineEnds(text: string, part: string): string {
  const lineEnd = /(?<!\r)\n/.test(text) ? undefined : (/\r\n/.exec(text) ?? /\r/.exec(text))?.[0];
  return lineEnd ? part.replaceAll(/\r?\n/g, lineEnd) : part;
}

function findExactMatches(text: string, old: string, replacement: string): Match[] {
  const matches: Match[] = [];
  for (
    let start = text.indexOf(old);
    start >= 0 && matches.length < 10;
    start = text.indexOf(old, start + 1)
  ) {
    matches.push({ start, end: start + old.length, replacement });
  }
  return matches;
}

function findLooseMatches(text: string, old: string, replacement: string): Match[] {
  if (old.trim() === '') return [];
  const wanted = old
    .replace(/\r?\n$/, '')
    .split('\n')
    .map(normalizeLine);
  const bodyStart = text.startsWith('\uFEFF') ? 1 : 0;
  const lines = text.slice(bodyStart).split(/(?<=\n)/);
  const plainLines = lines.map(normalizeLine);

  const matches: Match[] = [];
  let start = bodyStart;
  for (const [index, line] of lines.entries()) {
    const shift =
      wanted.every(
        (part, offset) => part.trimStart() === plainLines[index + offset]?.trimStart(),
      ) && findEvenShift(wanted, plainLines.slice(index, index + wanted.length));
    if (shift) {
      const found = lines.slice(index, index + wanted.length).join('');
      const length = old.endsWith('\n') ? found.length : found.replace(/\r?\n$/, '').length;
      matches.push({
        start,
        end: start + length,
        replacement: replacement.split('\n').map(shift).join('\n'),
      });
    }
    start += line.length;
  }
  return matches;
}

/** The one change of indentation that turns each quoted line into the file's, if there is one. */
function findEvenShift(quoted: string[], found: string[]): ((line: string) => string) | undefined {
  const first = quoted.findIndex(Boolean);
  const [from, to] = [getIndent(quoted[first] ?? ''), getIndent(found[first] ?? '')];
  const shift = (line: string): string => {
    if (line.trim() === '') return line;
    if (to.length >= from.length) return to.slice(0, to.length - from.length) + line;
    return line.slice(Math.min(from.length - to.length, getIndent(line).length));
  };
  return quoted.every((line, index) => shift(line) === found[index]) ? shift : undefined;
}

function getIndent(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

function normalizeLine(line: string): string {
  return line
    .trimEnd()
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/[“”]/g, '"')
    .replaceAll(/[–—]/g, '-')
    .replaceAll('\u00A0', ' ');
}

function findNearestLines(text: string, old: string): string {
  const lines = text.split('\n');
  const starts = lines.map((line) => line.trim().slice(0, 120));
  const quoted = old.trim().split('\n');
  const index = starts.indexOf(closest(quoted[0]?.trim().slice(0, 120) ?? '', starts));
  return lines
    .slice(Math.max(index - 2, 0), index + Math.min(quoted.length, 20) + 2)
    .map((line) => line.slice(0, 300))
    .join('\n');
}
