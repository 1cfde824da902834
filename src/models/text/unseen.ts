import type { Message, ModelRequest } from '../model.ts';
import type { Action } from './form.ts';
import { argumentsOf } from './history.ts';

/**
 * A whole file that is sent in place of one that the model never saw would wipe out what it holds. Then nothing is written,
 * and the model is shown the file.
 */
export async function readBeforeReplacing(actions: Action[], request: ModelRequest): Promise<{ actions: Action[]; problem?: string }> {
  const written = actions.flatMap(({ name, args }) => (name === 'write_file' && 'path' in args ? [String(args.path)] : []));
  const unshown = written.filter((path) => !wasShownWhole(path, request.messages));
  const existing = unshown.length > 0 ? ((await request.listFiles?.()) ?? []) : [];
  const unseen = unshown.filter((path) => existing.includes(path));
  if (unseen.length === 0) return { actions };
  return {
    actions: unseen.map((path) => ({ name: 'read_file', args: { path } })),
    problem: `You had not seen all of ${unseen.join(', ')}. Send your files again, and keep what is already in them.`,
  };
}

/** Quoted in the task under its own heading, read, or written by the model itself. */
function wasShownWhole(path: string, messages: Message[]): boolean {
  const calls = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  const ids = calls.filter((call) => call.name !== 'edit_file' && argumentsOf(call).path === path).map((call) => call.id);
  return messages.some((message) => {
    if (message.role === 'tool') return ids.includes(message.callId) && !/Go on with offset \d+\.\]$/.test(message.text);
    const quoted = message.role === 'user' ? message.text.split(`\n## ${path}\n`)[1] : undefined;
    return quoted !== undefined && /^(`{3,}).*\n(?:(?!\1).*\n)*\1(?!\n\[Cut)/.test(quoted);
  });
}
