import { cleanPath } from './paths.ts';

export type Change = { path: string; content: string } | { path: string; old: string; new: string };

const searchStart = /^<{5,9} ?(SEARCH|ORIGINAL|HEAD)\s*$/;
const searchEnd = /^>{5,9}( |$)/;

/** Models that are asked for whole files still send changes, which must never be saved as a file's content. */
export function isPatch(info: string, lines: string[]): boolean {
  const marked = (line: string): boolean =>
    searchStart.test(line) || /^@@( .*)? @@|^\d+ [+-] {2}/.test(line);
  const signed =
    lines.some((line) => /^\+( {2}|[a-z])/.test(line)) &&
    lines.some((line) => /^-( {2}|[a-z])/.test(line));
  return /^(diff|patch)\b/.test(info) || signed || lines.some(marked);
}

/** Undefined unless every part of the patch says exactly what to replace. */
export function readPatch(path: string | undefined, lines: string[]): Change[] | undefined {
  const changes = lines.some((line) => searchStart.test(line))
    ? readSearchBlocks(path, lines)
    : readDiff(lines);
  const isExact = changes?.every((change) => !('old' in change) || change.old.trim());
  return isExact && changes?.length ? changes : undefined;
}

function readSearchBlocks(path: string | undefined, lines: string[]): Change[] | undefined {
  const changes: Change[] = [];
  const [lead = [], ...parts] = splitAt(lines, searchStart);
  if (!path || lead.join('').trim()) return undefined;
  for (const [, ...part] of parts) {
    const divider = part.findIndex((line) => /^={5,9}\s*$/.test(line));
    const end = part.findIndex((line) => searchEnd.test(line));
    // Text after the end could name another file.
    if (
      divider < 0 ||
      end < divider ||
      part
        .slice(end + 1)
        .join('')
        .trim()
    )
      return undefined;
    changes.push({
      path,
      old: textOf(part.slice(0, divider)),
      new: textOf(part.slice(divider + 1, end)),
    });
  }
  return changes;
}

function readDiff(lines: string[]): Change[] | undefined {
  const changes: Change[] = [];
  const [lead = [], ...files] = splitAt(
    lines.filter((line) => !/^(diff --git|index |new file mode|\\ No newline)/.test(line)),
    /^--- /,
  );
  if (lead.join('').trim()) return undefined;
  for (const [from = '', to = '', ...body] of files) {
    const isNew = from === '--- /dev/null';
    const hasGitPrefix = isNew || from.startsWith('--- a/');
    const path = cleanPath(to.replace(hasGitPrefix ? /^\+\+\+ (b\/)?/ : /^\+\+\+ /, ''));
    const [stray = [], ...hunks] = splitAt(body, /^@@/);
    if (!path || stray.length > 0 || hunks.length === 0) return undefined;
    for (const [, ...hunk] of hunks) {
      if (hunk.some((line) => /^[^ +-]/.test(line))) return undefined;
      const without = (sign: string): string =>
        textOf(hunk.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1)));
      changes.push(
        isNew && hunks.length === 1
          ? { path, content: without('-') }
          : { path, old: without('+'), new: without('-') },
      );
    }
  }
  return changes;
}

/** The lines before the first match, then a group that starts at each match. */
function splitAt(lines: string[], start: RegExp): string[][] {
  const groups: string[][] = [[]];
  for (const line of lines) {
    if (start.test(line)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups;
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
