import { styleText } from 'node:util';
import { toPrintableLine } from '../../core/printable.ts';

export type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'cyan';
export type Paint = (style: Style, text: string) => string;

export const unpainted: Paint = (_style, text) => text;

export function isTerminal(stream: NodeJS.WritableStream): stream is NodeJS.WriteStream {
  return (stream as NodeJS.WriteStream).isTTY && process.env.TERM !== 'dumb';
}

/** Returns the terminal's width, or Infinity for other streams and for a terminal with no size. */
export function getWidth(stream: NodeJS.WritableStream | undefined): number {
  return (stream as NodeJS.WriteStream | undefined)?.columns || Infinity;
}

export function createPainter(stream: NodeJS.WritableStream | undefined): Paint {
  if (!stream || !isTerminal(stream) || process.env.NO_COLOR) return unpainted;
  return (style, text) => text && styleText(style, text, { validateStream: false });
}

const gap = 2;
const minTextWidth = 28;

/**
 * Lines up rows of a name and a text; a row with one cell is a heading. The text wraps in its
 * column, or goes under the name.
 */
export function formatColumns(rows: string[][], width: number = getWidth(process.stdout)): string {
  const nameWidth =
    Math.max(...rows.map(([name = '', text]) => (text === undefined ? 0 : name.length))) + gap;
  const isNarrow = width - nameWidth < minTextWidth;
  const lines = rows.map(([name = '', text]) => {
    if (text === undefined) return name;
    const indent = ' '.repeat(isNarrow ? name.search(/\S/) + gap : nameWidth);
    const wrapped = wrap(toPrintableLine(text), width - indent.length).join(`\n${indent}`);
    return isNarrow ? `${name}\n${indent}${wrapped}` : name.padEnd(nameWidth) + wrapped;
  });
  return lines.join('\n');
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
