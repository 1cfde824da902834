import { toPrintableLine } from '../../core/printable.ts';
import { getWidth } from './terminal.ts';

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
