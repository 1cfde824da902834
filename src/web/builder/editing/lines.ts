/** Replaces a stretch of text. The new part takes the file's own line ends. */
export function replace(text: string, start: number, end: number, insertion: string): string {
  return text.slice(0, start) + insertion.replace(/\r?\n/g, lineBreakOf(text)) + text.slice(end);
}

export function lineBreakOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Where the line after the one at `offset` starts. */
export function lineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function lineAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), lineEnd(text, offset));
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

export function isComment(line: string): boolean {
  return line.trimStart().startsWith('#');
}

export function spaces(count: number): string {
  return ' '.repeat(count);
}

/** Moves a line right or, as far as it can go, left. */
export function shift(line: string, by: number): string {
  if (line.trim() === '') return line;
  return by >= 0 ? spaces(by) + line : line.slice(Math.min(-by, indentOf(line)));
}
