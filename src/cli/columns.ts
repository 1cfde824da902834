import { printableLine } from './view/printable.ts';

const gap = 2;
const narrowestText = 20;

/** Lines up rows of a name and a text; a row with one cell is a heading. On a terminal, the text wraps in its column. */
export function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([name = '', text]) => (text === undefined ? 0 : name.length))) + gap;
  // A terminal that nobody has sized reports no columns.
  const room = process.stdout.columns ? Math.max(process.stdout.columns - width, narrowestText) : Infinity;
  const lines = rows.map(([name = '', text]) => {
    if (text === undefined) return name;
    return name.padEnd(width) + wrap(printableLine(text), room).join(`\n${' '.repeat(width)}`);
  });
  return lines.join('\n');
}

function wrap(text: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= room) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
