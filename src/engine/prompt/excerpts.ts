import { formatCodeBlock, getFirstLine } from '../../core/text.ts';
import { isProse } from './diff.ts';

// Quotes a file that is too long to give whole: the parts that matter, and an outline of the rest.

/** The first and the last line, from 1. */
export type LineRange = [number, number];

/** What matters in a file, each kind before the next. */
export interface Focus {
  /** Lines that changed, or that a failure or a finding points at. */
  pointed: LineRange[];
  /** Names from the task, whose definitions and uses are wanted. */
  names: Set<string>;
  /** Lines that earlier agents read. */
  read: LineRange[];
  /** Lines on which a search found the requirement's names. */
  uses: LineRange[];
}

const maxBlockLines = 200;
const maxEnclosingLines = 80;
const maxCalledLines = 40;
const contextLines = 12;
const headLines = 30;
/** The end shows what an added definition or test must go inside or before. */
const tailLines = 8;
/** A name that a file uses more often than this does not point at any part of it. */
const maxUses = 6;
const maxOutlineLength = 4000;

const modifiers =
  '(?:(?:export|default|declare|pub(?:\\([\\w ]+\\))?|public|private|protected|static|abstract|final|async|unsafe|override|get|set) +)*';
const keywords = 'function\\*?|def|class|interface|enum|struct|trait|impl|fn|func|fun|mod|type';
/** Each matches a line that starts a definition, and captures its name if it has one. */
const definitionPatterns = [
  new RegExp(`^\\s{0,8}${modifiers}(?:${keywords})\\b *(?:\\([^)]*\\) *)?([\\w$]+)`),
  new RegExp(`^${modifiers}(?:const|let|var) +([\\w$]+)`),
  /^\s{0,8}(?:describe|test|it)(?:\.\w+)*\(()/,
  /^\s{0,8}(?!.*\b(?:if|for|while|switch|catch|return|new|else|try)\b)(?:[\w$<>[\],.?*]+ +){0,5}[*#]?([\w$]+)(?:<.*>)?\(.*\)[^;=()]*\{$/,
  // A Java method whose signature goes on in the next line.
  /^\s{0,8}(?:void|(?:public|protected|private) [^=(]*[\w>\]]) (\w+)\([^;]*$/,
  /^([A-Za-z_]\w*)(?:: [^=]+)? = /,
];
const heading = /^#{1,4} ()/;

/** The name that a line defines: '' for a definition with no name, and undefined for any other line. */
export function findDefinedName(line: string, path: string): string | undefined {
  if (line.length > 300) return undefined;
  const patterns = isProse(path) ? [heading] : definitionPatterns;
  for (const pattern of patterns) {
    const name = pattern.exec(line.trimEnd())?.[1];
    if (name !== undefined) return name;
  }
  return undefined;
}

export function quoteWhole(path: string, text: string): string {
  return `## ${path}\n${formatCodeBlock(text)}`;
}

/** The first `room` characters of a file, and an outline of the rest. */
export function quoteStart(path: string, text: string, room: number): string {
  const shown = text.slice(0, Math.floor(room));
  const shownLines = shown.split('\n').length;
  const outlineRoom = Math.min(maxOutlineLength, room / 5);
  const outline = formatOutline(path, text.split('\n'), outlineRoom, (line) => line > shownLines);
  const notice = `[Truncated: ${shown.length} of ${text.length} characters are shown. Use read_file for the rest.]`;
  return [quoteWhole(path, shown), notice, outline].filter(Boolean).join('\n');
}

/** The parts of a file that `focus` points at, in `room` characters, and an outline of the rest. Undefined if there are none. */
export function quoteParts(
  path: string,
  text: string,
  focus: Focus,
  room: number,
): string | undefined {
  const lines = text.replace(/\n$/, '').split('\n');
  // All of a new file matters alike.
  if (focus.pointed.some(([first, last]) => first === 1 && last >= lines.length)) return undefined;
  const wanted = listWantedRanges(path, lines, focus);
  const shown = new Set<number>();
  let left = room;

  function add([first, last]: LineRange): void {
    for (let line = Math.max(first, 1); line <= Math.min(last, lines.length); line++) {
      if (shown.has(line)) continue;
      const length = (lines[line - 1]?.length ?? 0) + 1;
      if (length > left) return;
      left -= length;
      shown.add(line);
    }
  }
  for (const range of wanted) add(range);
  if (shown.size === 0) return undefined;
  add([1, headLines]);
  add([lines.length - tailLines + 1, lines.length]);

  const parts = joinIntoRanges(shown, lines).map(
    ([first, last]) =>
      `Lines ${first} to ${last}:\n${formatCodeBlock(`${lines.slice(first - 1, last).join('\n')}\n`)}`,
  );
  const outlineRoom = Math.min(maxOutlineLength, room / 5);
  return [
    `## ${path} (parts of ${lines.length} lines; use read_file for others, and never rewrite it whole)`,
    ...parts,
    formatOutline(path, lines, outlineRoom, (line) => !shown.has(line)),
  ]
    .filter(Boolean)
    .join('\n');
}

function listWantedRanges(path: string, lines: string[], focus: Focus): LineRange[] {
  const defined = lines.map((line) => findDefinedName(line, path));

  /** A range with the definition around it, if that is short, or else with some lines on each side. */
  function widen([first, last]: LineRange): LineRange {
    const start = defined.findLastIndex((name, index) => name !== undefined && index < first) + 1;
    const end = start > 0 ? findBlockEnd(lines, start) : 0;
    return end >= first && end - start < maxEnclosingLines
      ? [findPreambleStart(lines, start), Math.max(end, last) + 2]
      : [first - contextLines, last + contextLines];
  }

  function findDefinitions(names: Set<string>): LineRange[] {
    return defined.flatMap((name, index): LineRange[] => {
      if (!name || !names.has(name)) return [];
      if (defined.filter((other) => other === name).length > maxUses) return [];
      const end = findBlockEnd(lines, index + 1);
      const last = end - index > maxBlockLines ? index + headLines : end;
      return [[findPreambleStart(lines, index + 1), last]];
    });
  }

  const definitions = findDefinitions(focus.names);
  // Until someone has read the file, the fault is as likely to be in a short function that these lines call.
  const bodies = [...focus.pointed, ...definitions]
    .flatMap(([first, last]) => lines.slice(first - 1, last))
    .join('\n');
  const called = findDefinitions(new Set(bodies.match(/[\w$]+(?=\()/g))).filter(
    ([first, last]) => focus.read.length === 0 && last - first < maxCalledLines,
  );
  // The lines themselves come first, so that no context crowds out another change.
  const known = [...focus.pointed, ...focus.pointed.map(widen), ...focus.read, ...definitions];
  if (known.length + focus.uses.length > 0) return [...known, ...focus.uses.map(widen), ...called];

  const uses = new Map<string, LineRange[]>([...focus.names].map((name) => [name, []]));
  for (const [index, line] of lines.entries())
    for (const word of new Set(line.match(/[\w$]+/g))) uses.get(word)?.push([index + 1, index + 1]);
  return [...uses.values()]
    .filter((found) => found.length <= maxUses)
    .flat()
    .map(widen);
}

/** The last line of the definition that starts at `start`, told by its indentation. */
function findBlockEnd(lines: string[], start: number): number {
  const getIndent = (line = ''): number => line.search(/\S/);
  const indent = getIndent(lines[start - 1]);
  let end = start;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (getIndent(line) === -1) continue;
    if (getIndent(line) <= indent && !/^\s*[)\]{}]/.test(line)) break;
    end = index + 1;
  }
  return end;
}

/** The first line of the comments and decorators above a definition. */
function findPreambleStart(lines: string[], start: number): number {
  let first = start;
  while (start - first < headLines && /^\s*(@|#|\/[/*]|\*)/.test(lines[first - 2] ?? '')) first--;
  // A decorator may span lines, as a table of test cases does.
  const above = lines.slice(Math.max(first - 1 - maxEnclosingLines, 0), first - 1);
  const opening = above.findLastIndex((line) => /^\s*@|^\s*$/.test(line));
  const isDecorator = /^\s*\)/.test(above.at(-1) ?? '') && above[opening]?.includes('@');
  return isDecorator ? first - above.length + opening : first;
}

/** Lines that only blank ones part are one range. */
function joinIntoRanges(shown: Set<number>, lines: string[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of [...shown].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && lines.slice(last[1], line - 1).every((text) => !text.trim())) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

/** The definitions on the lines that `isListed` picks. The innermost go if there is no room for all. */
function formatOutline(
  path: string,
  lines: string[],
  room: number,
  isListed: (line: number) => boolean,
): string {
  const all = lines.flatMap((line, index) => {
    if (!isListed(index + 1) || findDefinedName(line, path) === undefined) return [];
    const indent = line.search(/\S/);
    const title = getFirstLine(line.replace(/(?<=\w)\((?!['"`]).*|\s*[{:=]\s*$/, ''), 80);
    return [{ indent, text: `${index + 1}:${indent > 0 ? '   ' : ' '}${title}` }];
  });
  const upTo = (maxIndent: number): typeof all => all.filter(({ indent }) => indent <= maxIndent);
  const fits = (maxIndent: number): boolean =>
    upTo(maxIndent).reduce((length, { text }) => length + text.length + 1, 0) <= room;
  const indents = [...new Set(all.map(({ indent }) => indent))];
  let left = room;
  const listed = upTo(Math.max(0, ...indents.filter(fits))).filter(
    ({ text }) => (left -= text.length + 1) >= 0,
  );
  if (listed.length === 0) return '';
  const block = formatCodeBlock(listed.map(({ text }) => text).join('\n'));
  return `Outline${listed.length < all.length ? ', shortened' : ''}:\n${block}`;
}
