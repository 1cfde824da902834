import type { YAMLSeq } from 'yaml';
import {
  columnOf,
  indentOf,
  isComment,
  lineAt,
  lineEnd,
  linesOf,
  lineStart,
  replace,
} from './lines.ts';
import { type Piece, type Splice, type Spliced, withDashAt } from './piece.ts';
import { contentEnd, type Entry, openerEnd } from './syntax.ts';

interface Extent {
  start: number;
  end: number;
}

/** Splices a list that is written as `- item` lines. */
export function spliceBlockList(
  text: string,
  entry: Entry,
  list: YAMLSeq.Parsed,
  { index, count, pieces }: Splice,
): Spliced {
  const extents = extentsOf(text, list);
  const cuts = extents.slice(index, index + count);
  const place = extents[index]?.start ?? extents.at(-1)?.end ?? 0;

  let result = cuts.reduceRight((rest, cut) => replace(rest, cut.start, cut.end, ''), text);
  result = replace(result, place, place, print(pieces, columnOf(text, list.range[0])));
  if (pieces.length === 0) result = closeGap(result, place);
  if (pieces.length === 0 && count === extents.length)
    result = replace(result, openerEnd(entry), openerEnd(entry), ' []');
  return { text: result, removed: cuts.map((cut) => pieceAt(text, cut)) };
}

export function piecesIn(text: string, list: YAMLSeq.Parsed): Piece[] {
  return extentsOf(text, list).map((extent) => pieceAt(text, extent));
}

/** Turns `stages:` or `stages: []` into a list of lines. */
export function startBlockList(
  text: string,
  entry: Entry,
  pieces: Piece[],
  listIndent: number,
): string {
  const end = contentEnd(entry);
  const below = lineEnd(text, end);
  const filled = replace(
    text,
    below,
    below,
    print(pieces, columnOf(text, entry.key.range[0]) + listIndent),
  );
  const start = entry.value?.range[0] ?? end;
  return start === end
    ? filled
    : replace(filled, text.slice(0, start).replace(/ +$/, '').length, end, '');
}

/** An item owns the comment lines that touch it from above, and those below it that are set in further than its dash. */
function extentsOf(text: string, list: YAMLSeq.Parsed): Extent[] {
  const column = columnOf(text, list.range[0]);
  const isOwnedAbove = (line: string): boolean => isComment(line) && indentOf(line) <= column;
  const isOwnedBelow = (line: string): boolean => isComment(line) && indentOf(line) > column;
  const tokens =
    list.srcToken?.type === 'block-seq' ? list.srcToken.items.flatMap((item) => item.start) : [];
  const dashes = tokens.filter((token) => token.type === 'seq-item-ind');

  return list.items.map((item, index) => {
    let start = lineStart(text, dashes[index]?.offset ?? 0);
    while (start > 0 && isOwnedAbove(lineAt(text, start - 1))) start = lineStart(text, start - 1);
    let end = lineEnd(text, contentEnd(item) - 1);
    while (end < text.length && isOwnedBelow(lineAt(text, end))) end = lineEnd(text, end);
    return { start, end };
  });
}

function pieceAt(text: string, { start, end }: Extent): Piece {
  return linesOf(text.slice(start, end)).slice(0, -1);
}

function print(pieces: Piece[], column: number): string {
  return pieces
    .flatMap((piece) => withDashAt(piece, column))
    .map((line) => `${line}\n`)
    .join('');
}

/** An item that stood between two blank lines leaves one behind. */
function closeGap(text: string, place: number): string {
  const isDoubled = lineAt(text, place - 1).trim() === '' && lineAt(text, place).trim() === '';
  return isDoubled ? replace(text, place, lineEnd(text, place), '') : text;
}
