import { stringify, type YAMLSeq } from 'yaml';
import {
  type Entry,
  findContentEnd,
  findKeyEnd,
  findLineEnd,
  findLineStart,
  getColumn,
  getIndent,
  getLine,
  isComment,
  replaceRange,
  shiftLine,
  splitLines,
} from './syntax.ts';

/** A step that has been commented out, or a line of one. It says nothing about the step below it. */
const commentedOutStep = /^\s*#+\s*(-\s|(max|until|stages):)/;

interface ItemRange {
  start: number;
  end: number;
}

/** Splices a list that is written as `- item` lines. */
export function spliceBlockList(
  text: string,
  entry: Entry,
  list: YAMLSeq.Parsed,
  { index, count, newItems }: Splice,
): Spliced {
  const ranges = findItemRanges(text, list);
  const cuts = ranges.slice(index, index + count);
  const offset = ranges[index]?.start ?? ranges.at(-1)?.end ?? 0;

  let result = cuts.reduceRight((rest, cut) => replaceRange(rest, cut.start, cut.end, ''), text);
  result = replaceRange(
    result,
    offset,
    offset,
    printItems(newItems, getColumn(text, list.range[0])),
  );
  if (newItems.length === 0) result = removeDoubleBlankLine(result, offset);
  if (newItems.length === 0 && count === ranges.length)
    result = replaceRange(result, findKeyEnd(entry), findKeyEnd(entry), ' []');
  return { text: result, removed: cuts.map((cut) => readItem(text, cut)) };
}

export function readItems(text: string, list: YAMLSeq.Parsed): ListItem[] {
  return findItemRanges(text, list).map((range) => readItem(text, range));
}

/** Turns `stages:` or `stages: []` into a list of lines. */
export function startBlockList(
  text: string,
  entry: Entry,
  newItems: ListItem[],
  listIndent: number,
): string {
  const end = findContentEnd(entry);
  const below = findLineEnd(text, end);
  const filled = replaceRange(
    text,
    below,
    below,
    printItems(newItems, getColumn(text, entry.key.range[0]) + listIndent),
  );
  const start = entry.value?.range[0] ?? end;
  return start === end
    ? filled
    : replaceRange(filled, text.slice(0, start).replace(/ +$/, '').length, end, '');
}

/**
 * Finds each item's range. It includes the comment lines directly above the item, and those below
 * it that are indented further than its dash.
 */
function findItemRanges(text: string, list: YAMLSeq.Parsed): ItemRange[] {
  const column = getColumn(text, list.range[0]);
  const isOwnedAbove = (line: string): boolean =>
    isComment(line) && getIndent(line) <= column && !commentedOutStep.test(line);
  const isOwnedBelow = (line: string): boolean => isComment(line) && getIndent(line) > column;
  const tokens =
    list.srcToken?.type === 'block-seq' ? list.srcToken.items.flatMap((item) => item.start) : [];
  const dashes = tokens.filter((token) => token.type === 'seq-item-ind');

  return list.items.map((item, index) => {
    let start = findLineStart(text, dashes[index]?.offset ?? 0);
    while (start > 0 && isOwnedAbove(getLine(text, start - 1)))
      start = findLineStart(text, start - 1);
    let end = findLineEnd(text, findContentEnd(item) - 1);
    while (end < text.length && isOwnedBelow(getLine(text, end))) end = findLineEnd(text, end);
    return { start, end };
  });
}

function readItem(text: string, { start, end }: ItemRange): ListItem {
  return splitLines(text.slice(start, end)).slice(0, -1);
}

function printItems(newItems: ListItem[], column: number): string {
  return newItems
    .flatMap((item) => indentItem(item, column))
    .map((line) => `${line}\n`)
    .join('');
}

/** Keeps one blank line where a removed item was between two. */
function removeDoubleBlankLine(text: string, offset: number): string {
  const isDoubled = getLine(text, offset - 1).trim() === '' && getLine(text, offset).trim() === '';
  return isDoubled ? replaceRange(text, offset, findLineEnd(text, offset), '') : text;
}

/** A block as text: the lines of one `- item`, with its comments. */
export type ListItem = string[];

/** Removes `count` blocks at `index` and inserts `newItems`, as `Array.splice` does. */
export interface Splice {
  index: number;
  count: number;
  newItems: ListItem[];
}

export interface Spliced {
  text: string;
  removed: ListItem[];
}

/** Creates the lines of a new block. `listIndent` is how far the file indents a list. */
export function createItem(value: unknown, listIndent: number): ListItem {
  const options = {
    indent: listIndent || 2,
    indentSeq: listIndent > 0,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  };
  const lines = stringify(value, options).trimEnd().split('\n');
  return lines.map((line, index) => (index === 0 ? '- ' : '  ') + line);
}

export function indentItem(item: ListItem, column: number): ListItem {
  const dashLine = item.find((line) => !isComment(line)) ?? '';
  return item.map((line) => shiftLine(line, column - getIndent(dashLine)));
}
