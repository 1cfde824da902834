/** Just enough reading of source code to find its blocks. A mask is the same text with comments and strings blanked. */

const comment = String.raw`//.*|/\*[^]*?\*/`;
const quoted = String.raw`"(?:\\[^]|[^"\\])*"`;
const character = String.raw`'(?:\\.[^']*|[^'\\])'`;

export function maskGo(source: string): string {
  return mask(source, [comment, quoted, character, '`[^`]*`']);
}

export function maskRust(source: string): string {
  return mask(source, [comment, String.raw`\bb?r(#*)"[^]*?"\1`, quoted, character]);
}

export function maskJavaScript(source: string): string {
  return mask(source, [comment, quoted, String.raw`'(?:\\.|[^'\\\n])*'`, '`[^`]*`']);
}

/** The index just after the brace that closes the one at `opening`; the end of the text if none does. */
export function blockEnd(masked: string, opening: number): number {
  let depth = 0;
  for (let index = opening; index < masked.length; index++) {
    if (masked[index] === '{') depth++;
    if (masked[index] === '}' && --depth === 0) return index + 1;
  }
  return masked.length;
}

/** For comparing code that may have been formatted anew. */
export function withoutLayout(code: string): string {
  return code.replace(/\s+/g, '').replace(/,(?=[)\]}])/g, '');
}

function mask(source: string, patterns: string[]): string {
  return source.replace(new RegExp(patterns.join('|'), 'g'), (text) => text.replace(/[^\n]/g, ' '));
}
