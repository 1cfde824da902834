import { stringify } from 'yaml';
import { indentOf, isComment, shift } from './lines.ts';

/** A block on its way from one place to another: the lines of one `- item`, with the comments that belong to it. */
export type Piece = string[];

/** Takes out `count` blocks at `index` and puts `pieces` there, as `Array.splice` does. */
export interface Splice {
  index: number;
  count: number;
  pieces: Piece[];
}

export interface Spliced {
  text: string;
  removed: Piece[];
}

/** A new block. `listIndent` is how far the file sets a list in from its key. */
export function pieceOf(value: unknown, listIndent: number): Piece {
  const options = {
    indent: listIndent || 2,
    indentSeq: listIndent > 0,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  };
  const lines = stringify(value, options).trimEnd().split('\n');
  return lines.map((line, index) => (index === 0 ? '- ' : '  ') + line);
}

export function withDashAt(piece: Piece, column: number): Piece {
  const dashLine = piece.find((line) => !isComment(line)) ?? '';
  return piece.map((line) => shift(line, column - indentOf(dashLine)));
}
