import { isCollection, isSeq, type ParsedNode, type YAMLSeq } from 'yaml';
import { indentItem, type ListItem, readItems, type Splice, type Spliced } from './block-list.ts';
import {
  getColumn,
  getIndent,
  getLine,
  listComments,
  makeIndent,
  parseWithTokens,
  replaceRange,
  shiftLine,
  splitLines,
} from './syntax.ts';

/** Splices a list that is written as `[a, b]`, on one line or many. */
export function spliceFlowList(
  text: string,
  list: YAMLSeq.Parsed,
  { index, count, newItems }: Splice,
): Spliced {
  const { items, layout } = readFlow(text, list);
  const removed = items.splice(index, count, ...newItems.map(toFlowItem));
  return {
    text: replaceRange(text, list.range[0], list.range[1], printFlow(items, layout)),
    removed: removed.map(toListItem),
  };
}

function readFlow(text: string, list: YAMLSeq.Parsed): { items: FlowItem[]; layout: FlowLayout } {
  const [open, end] = list.range;
  const gaps = [open + 1, ...list.items.map((item) => item.range[1])].map((offset) =>
    readGap(text, offset),
  );
  const items = list.items.map((item, index): FlowItem => {
    const start = gaps[index]?.end ?? 0;
    const margin = getContentColumn(text, start);
    return {
      above: gaps[index]?.above ?? [],
      body: splitLines(text.slice(start, item.range[1])).map((line) => shiftLine(line, -margin)),
      beside: gaps[index + 1]?.beside ?? '',
    };
  });

  const [first, second] = gaps;
  const last = gaps.at(-1);
  const margin = getContentColumn(text, open);
  const layout: FlowLayout = {
    multiline: gaps.some((gap) => gap.text.includes('\n')),
    padding: first?.text === ' ' ? ' ' : '',
    separator: second !== last && second?.text === ',' ? ',' : ', ',
    trailingComma: /^\s*,/.test(last?.text ?? ''),
    itemIndent:
      (items.length > 0 ? getColumnIfFirst(text, first?.end ?? 0) : undefined) ?? margin + 4,
    closeIndent: getColumnIfFirst(text, end - 1) ?? margin + 2,
    openingComment: first?.beside ?? '',
    closingComments: last?.above ?? [],
  };
  return { items, layout };
}

/**
 * Reads the spaces, comma and comments at `offset`. A comment on the first line belongs to the
 * previous item.
 */
function readGap(
  source: string,
  offset: number,
): { text: string; end: number; beside: string; above: string[] } {
  const text = /^(?:[\s,]|#[^\n]*)*/.exec(source.slice(offset))?.[0] ?? '';
  const [beside = '', ...later] = splitLines(text).map(
    (line) => /[ \t]*#.*/s.exec(line)?.[0] ?? '',
  );
  return {
    text,
    end: offset + text.length,
    beside,
    above: later.filter(Boolean).map((comment) => comment.trimStart()),
  };
}

/** Where the line's content starts, past any dashes. */
function getContentColumn(text: string, offset: number): number {
  return getLine(text, offset).search(/[^\s-]|$/);
}

function getColumnIfFirst(text: string, offset: number): number | undefined {
  const column = getColumn(text, offset);
  return getIndent(getLine(text, offset)) === column ? column : undefined;
}

/** An item of a `[…]` list. `beside` is the comment after it, with the space before that. */
export interface FlowItem {
  above: string[];
  body: string[];
  beside: string;
}

export interface FlowLayout {
  /** Whether each item has its own line. A list also becomes multiline when it gains a comment. */
  multiline: boolean;
  padding: string;
  separator: string;
  trailingComma: boolean;
  itemIndent: number;
  closeIndent: number;
  openingComment: string;
  closingComments: string[];
}

const plainLayout: FlowLayout = {
  multiline: false,
  padding: '',
  separator: ', ',
  trailingComma: false,
  itemIndent: 2,
  closeIndent: 0,
  openingComment: '',
  closingComments: [],
};

function printFlow(items: FlowItem[], layout: FlowLayout): string {
  const needsLines = items.some(
    ({ above, body, beside }) => above.length > 0 || body.length > 1 || beside !== '',
  );
  if (!layout.multiline && !needsLines) {
    const row = items.map(({ body }) => body[0]).join(layout.separator);
    return row === '' ? '[]' : `[${layout.padding}${row}${layout.padding}]`;
  }
  const lines = items.flatMap(({ above, body, beside }, index) => {
    const comma = index < items.length - 1 || layout.trailingComma ? ',' : '';
    return [...above, ...appendToLastLine(body, comma + beside)];
  });
  const inside = [...lines, ...layout.closingComments].map((line) =>
    shiftLine(line, layout.itemIndent),
  );
  return [`[${layout.openingComment}`, ...inside, `${makeIndent(layout.closeIndent)}]`].join('\n');
}

function toListItem({ above, body, beside }: FlowItem): ListItem {
  return [
    ...above,
    ...appendToLastLine(body, beside).map((line, index) =>
      index === 0 ? `- ${line}` : shiftLine(line, 4),
    ),
  ];
}

/**
 * Rewrites an item in flow style, since indented YAML cannot appear inside brackets. Comments that
 * no longer fit inside go above it.
 */
function toFlowItem(item: ListItem): FlowItem {
  const lines = indentItem(item, 0);
  const text = `${lines.join('\n')}\n`;
  const [node] = (parseWithTokens(text).contents as YAMLSeq.Parsed).items as [ParsedNode];
  const body = toFlowText(text, node);
  const beside =
    isCollection(node) && !node.flow
      ? ''
      : (/^[ \t]+#[^\n]*/.exec(text.slice(node.range[1]))?.[0] ?? '');

  const above = listComments(text);
  for (const placed of listComments(`${body}${beside}`)) above.splice(above.lastIndexOf(placed), 1);
  return { above, body: splitLines(body), beside };
}

function toFlowText(text: string, node: ParsedNode): string {
  const anchor = 'anchor' in node && node.anchor ? `&${node.anchor} ` : '';
  if (!isCollection(node) || node.flow) return anchor + text.slice(node.range[0], node.range[1]);
  if (isSeq(node)) return anchor + printFlow(readItems(text, node).map(toFlowItem), plainLayout);
  const entries = node.items.map(
    ({ key, value }) => `${toFlowText(text, key)}: ${value ? toFlowText(text, value) : ''}`,
  );
  return `${anchor}{ ${entries.join(', ')} }`;
}

function appendToLastLine(lines: string[], ending: string): string[] {
  return lines.with(-1, `${lines.at(-1)}${ending}`);
}
