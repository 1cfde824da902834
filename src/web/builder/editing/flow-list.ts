import type { YAMLSeq } from 'yaml';
import { type FlowItem, type FlowLayout, printFlow, toFlowItem, toPiece } from './flow-item.ts';
import { columnOf, indentOf, lineAt, linesOf, replace, shift } from './lines.ts';
import type { Splice, Spliced } from './piece.ts';

/** Splices a list that is written as `[a, b]`, on one line or many. */
export function spliceFlowList(
  text: string,
  list: YAMLSeq.Parsed,
  { index, count, pieces }: Splice,
): Spliced {
  const { items, layout } = readFlow(text, list);
  const removed = items.splice(index, count, ...pieces.map(toFlowItem));
  return {
    text: replace(text, list.range[0], list.range[1], printFlow(items, layout)),
    removed: removed.map(toPiece),
  };
}

function readFlow(text: string, list: YAMLSeq.Parsed): { items: FlowItem[]; layout: FlowLayout } {
  const [open, end] = list.range;
  const gaps = [open + 1, ...list.items.map((item) => item.range[1])].map((offset) =>
    gapAt(text, offset),
  );
  const items = list.items.map((item, index): FlowItem => {
    const start = gaps[index]?.end ?? 0;
    const margin = marginAt(text, start);
    return {
      above: gaps[index]?.above ?? [],
      body: linesOf(text.slice(start, item.range[1])).map((line) => shift(line, -margin)),
      beside: gaps[index + 1]?.beside ?? '',
    };
  });

  const [first, second] = gaps;
  const last = gaps.at(-1);
  const margin = marginAt(text, open);
  const layout: FlowLayout = {
    tall: gaps.some((gap) => gap.text.includes('\n')),
    padding: first?.text === ' ' ? ' ' : '',
    separator: second !== last && second?.text === ',' ? ',' : ', ',
    trailingComma: /^\s*,/.test(last?.text ?? ''),
    itemIndent: (items.length > 0 ? columnIfFirst(text, first?.end ?? 0) : undefined) ?? margin + 4,
    closeIndent: columnIfFirst(text, end - 1) ?? margin + 2,
    besideOpen: first?.beside ?? '',
    aboveClose: last?.above ?? [],
  };
  return { items, layout };
}

/** The space, comma and comments that start at `offset`. A comment on its first line belongs to what came before. */
function gapAt(
  source: string,
  offset: number,
): { text: string; end: number; beside: string; above: string[] } {
  const text = /^(?:[\s,]|#[^\n]*)*/.exec(source.slice(offset))?.[0] ?? '';
  const [beside = '', ...later] = linesOf(text).map((line) => /[ \t]*#.*/s.exec(line)?.[0] ?? '');
  return {
    text,
    end: offset + text.length,
    beside,
    above: later.filter(Boolean).map((comment) => comment.trimStart()),
  };
}

/** Where the line's content starts, past any dashes. */
function marginAt(text: string, offset: number): number {
  return lineAt(text, offset).search(/[^\s-]|$/);
}

function columnIfFirst(text: string, offset: number): number | undefined {
  const column = columnOf(text, offset);
  return indentOf(lineAt(text, offset)) === column ? column : undefined;
}
