// Finds blocks in source code without a parser. To mask a text is to replace its comments and
// strings with spaces.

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

/**
 * The index just after the brace that closes the one at `opening`; the end of the text if none
 * does.
 */
export function findBlockEnd(masked: string, opening: number): number {
  let depth = 0;
  for (let index = opening; index < masked.length; index++) {
    if (masked[index] === '{') depth++;
    if (masked[index] === '}' && --depth === 0) return index + 1;
  }
  return masked.length;
}

/** Removes white space and trailing commas, so that reformatted code compares equal. */
export function stripFormatting(code: string): string {
  return code.replace(/\s+/g, '').replace(/,(?=[)\]}])/g, '');
}

function mask(source: string, patterns: string[]): string {
  return source.replace(new RegExp(patterns.join('|'), 'g'), (text) => text.replace(/[^\n]/g, ' '));
}
