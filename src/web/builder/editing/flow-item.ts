import { isCollection, isSeq, type ParsedNode, type YAMLSeq } from 'yaml';
import { piecesIn } from './block-list.ts';
import { linesOf, shift, spaces } from './lines.ts';
import { type Piece, withDashAt } from './piece.ts';
import { commentsIn, parse } from './syntax.ts';

/** An item of a `[…]` list. `beside` is the comment after it, with the space before that. */
export interface FlowItem {
  above: string[];
  body: string[];
  beside: string;
}

export interface FlowLayout {
  /** One item a line. A list also turns tall when it takes in a comment. */
  tall: boolean;
  padding: string;
  separator: string;
  trailingComma: boolean;
  itemIndent: number;
  closeIndent: number;
  besideOpen: string;
  aboveClose: string[];
}

const plainLayout: FlowLayout = {
  tall: false,
  padding: '',
  separator: ', ',
  trailingComma: false,
  itemIndent: 2,
  closeIndent: 0,
  besideOpen: '',
  aboveClose: [],
};

export function printFlow(items: FlowItem[], layout: FlowLayout): string {
  const needsLines = items.some(
    ({ above, body, beside }) => above.length > 0 || body.length > 1 || beside !== '',
  );
  if (!layout.tall && !needsLines) {
    const row = items.map(({ body }) => body[0]).join(layout.separator);
    return row === '' ? '[]' : `[${layout.padding}${row}${layout.padding}]`;
  }
  const lines = items.flatMap(({ above, body, beside }, index) => {
    const comma = index < items.length - 1 || layout.trailingComma ? ',' : '';
    return [...above, ...endWith(body, comma + beside)];
  });
  const inside = [...lines, ...layout.aboveClose].map((line) => shift(line, layout.itemIndent));
  return [`[${layout.besideOpen}`, ...inside, `${spaces(layout.closeIndent)}]`].join('\n');
}

export function toPiece({ above, body, beside }: FlowItem): Piece {
  return [
    ...above,
    ...endWith(body, beside).map((line, index) => (index === 0 ? `- ${line}` : shift(line, 4))),
  ];
}

/** Indented YAML cannot stand inside brackets, so a piece is rewritten. Comments with no place left in it go above it. */
export function toFlowItem(piece: Piece): FlowItem {
  const lines = withDashAt(piece, 0);
  const text = `${lines.join('\n')}\n`;
  const [node] = (parse(text).contents as YAMLSeq.Parsed).items as [ParsedNode];
  const body = flowOf(text, node);
  const beside =
    isCollection(node) && !node.flow
      ? ''
      : (/^[ \t]+#[^\n]*/.exec(text.slice(node.range[1]))?.[0] ?? '');

  const above = commentsIn(text);
  for (const placed of commentsIn(`${body}${beside}`)) above.splice(above.lastIndexOf(placed), 1);
  return { above, body: linesOf(body), beside };
}

function flowOf(text: string, node: ParsedNode): string {
  const anchor = 'anchor' in node && node.anchor ? `&${node.anchor} ` : '';
  if (!isCollection(node) || node.flow) return anchor + text.slice(node.range[0], node.range[1]);
  if (isSeq(node)) return anchor + printFlow(piecesIn(text, node).map(toFlowItem), plainLayout);
  const entries = node.items.map(
    ({ key, value }) => `${flowOf(text, key)}: ${value ? flowOf(text, value) : ''}`,
  );
  return `${anchor}{ ${entries.join(', ')} }`;
}

function endWith(lines: string[], ending: string): string[] {
  return lines.with(-1, `${lines.at(-1)}${ending}`);
}
