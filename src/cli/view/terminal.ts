import { styleText } from 'node:util';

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
