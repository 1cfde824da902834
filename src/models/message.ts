/** A picture, in base64. */
export interface Image {
  type: 'image';
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  data: string;
}

export interface TextPart {
  type: 'text';
  text: string;
  /**
   * A cache breakpoint: other agents send the same tools, system prompt and text up to the end of
   * this part. Only the last two of a conversation are sent.
   */
  breakpoint?: true;
}

export type Part = TextPart | Image;

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may be malformed. */
  arguments: string;
}

export interface AssistantMessage {
  role: 'assistant';
  /** What the model said, without its reasoning. */
  text: string;
  calls: ToolCall[];
  /** The reply hit the output limit. */
  truncated?: true;
  /**
   * The turn as its provider sent it, so that reasoning goes back untouched to the model that wrote
   * it.
   */
  raw?: { model: string; items: unknown };
}

export type Message =
  | { role: 'user'; parts: Part[] }
  | AssistantMessage
  | { role: 'tool'; callId: string; parts: Part[] };

export function toParts(text: string): Part[] {
  return [{ type: 'text', text }];
}

export const partSeparator = '\n\n';

export function getText(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join(partSeparator);
}

export function isBreakpoint(part: Part): boolean {
  return part.type === 'text' && part.breakpoint === true;
}

export function getImages(parts: Part[]): Image[] {
  return parts.filter((part) => part.type === 'image');
}

export function toDataUrl({ mediaType, data }: Image): string {
  return `data:${mediaType};base64,${data}`;
}

/**
 * Drops the reasoning that some models write ahead of their reply. The same tags further on are
 * content, and stay.
 */
export function stripReasoning(text: string): string {
  const opened = /^\s*<(think|thinking|thought)>/.exec(text);
  // Where the chat template opens the tag, the reply holds only its end.
  const closing = opened ? new RegExp(`</${opened[1]}>`) : /^<\/think>[ \t]*\r?$/m;
  const closed = closing.exec(text);
  if (!closed) return opened ? '' : text;
  if (!opened && text.slice(0, closed.index).includes('<think>')) return text;
  return text.slice(closed.index + closed[0].length).trimStart();
}
