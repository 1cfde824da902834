/** Drops the reasoning that some models write ahead of their reply. The same tags further on are content, and stay. */
export function stripReasoning(text: string): string {
  const opened = /^\s*<(think|thinking|thought)>/.exec(text);
  // Where the chat template opens the tag, the reply holds only its end.
  const closing = opened ? new RegExp(`</${opened[1]}>`) : /^<\/think>[ \t]*\r?$/m;
  const closed = closing.exec(text);
  if (!closed) return opened ? '' : text;
  if (!opened && text.slice(0, closed.index).includes('<think>')) return text;
  return text.slice(closed.index + closed[0].length).trimStart();
}
