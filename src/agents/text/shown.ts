import { getText, type Message, type ToolCall } from '../../models/message.ts';
import type { TextRequest } from './context.ts';
import type { Action } from './form.ts';
import { argumentsOf } from './history.ts';

/**
 * A whole file that is sent in place of one that the model never saw would wipe out what it holds. Then nothing is written,
 * and the model is shown the file.
 */
export async function readBeforeReplacing(
  actions: Action[],
  request: TextRequest,
): Promise<{ actions: Action[]; problem?: string }> {
  const written = actions.flatMap(({ name, args }) =>
    name === 'write_file' && 'path' in args ? [String(args.path)] : [],
  );
  const unshown = written.filter((path) => !wasShownWhole(path, request.messages));
  const existing = unshown.length > 0 ? await request.context.listFiles() : [];
  const unseen = unshown.filter((path) => existing.includes(path));
  if (unseen.length === 0) return { actions };
  return {
    actions: unseen.map((path) => ({ name: 'read_file', args: { path } })),
    problem: `You had not seen all of ${unseen.join(', ')}. Send your files again, and keep what is already in them.`,
  };
}

/** Small models repeat what they were shown. Writing it would change nothing, and cost a turn if the file is locked. */
export function isSentBack(path: string, content: string, messages: Message[]): boolean {
  return callsOn(path, messages).length === 0 && quoteOf(path, messages)?.trim() === content.trim();
}

/** All that the model has seen of the project. */
export function shownIn({ messages }: TextRequest): string {
  return messages
    .filter((message) => message.role !== 'assistant')
    .map((message) => getText(message.parts))
    .join('\n');
}

/** Quoted in the task, read, or written by the model itself. */
function wasShownWhole(path: string, messages: Message[]): boolean {
  const ids = callsOn(path, messages)
    .filter((call) => call.name !== 'edit_file')
    .map((call) => call.id);
  const results = messages.flatMap((message) =>
    message.role === 'tool' && ids.includes(message.callId) ? getText(message.parts) : [],
  );
  return (
    quoteOf(path, messages) !== undefined ||
    results.some((text) => !/ with offset \d+\.\]$/.test(text))
  );
}

/** The file as the task quotes it under its own heading, unless it was cut. */
function quoteOf(path: string, [task]: Message[]): string | undefined {
  const section =
    (task?.role === 'user' ? getText(task.parts) : '').split(`\n## ${path}\n`)[1] ?? '';
  return /^(`{3,}).*\n((?:(?!\1).*\r?\n)*)\1(?!\n\[\w+: \d+ of )/.exec(section)?.[2];
}

function callsOn(path: string, messages: Message[]): ToolCall[] {
  return messages
    .flatMap((message) => (message.role === 'assistant' ? message.calls : []))
    .filter((call) => argumentsOf(call).path === path);
}
