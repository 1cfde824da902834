import type { Message, ToolCall } from '../models/model.ts';
import { clipped, headline, wellFormed } from '../text.ts';
import type { Entry } from './journal.ts';

// An agent's state is all read off its journal, so a resumed agent is in the very state of the one that crashed.

type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function entriesOf<Kind extends Entry['kind']>(
  entries: Entry[],
  kind: Kind,
): EntryOf<Kind>[] {
  return entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
}

/** The latest entry that moves the conversation. */
export function latestStep(entries: Entry[]): Entry | undefined {
  return entries.findLast((entry) => entry.kind !== 'snapshot' && entry.kind !== 'claim');
}

/** The entries from the latest prompt on. */
export function currentConversation(entries: Entry[]): Entry[] {
  return entries.slice(
    Math.max(
      entries.findLastIndex((entry) => entry.kind === 'prompt'),
      0,
    ),
  );
}

/** The entries since the agent last gave up. */
export function currentEffort(entries: Entry[]): Entry[] {
  return entries.slice(entries.findLastIndex((entry) => entry.kind === 'gave-up') + 1);
}

/** Many tools and reports cut their text, so half characters are taken out here, where all of it passes. */
export function messagesOf(conversation: Entry[]): Message[] {
  return conversation.flatMap((entry): Message[] => {
    if (entry.kind === 'prompt') return [{ role: 'user', text: wellFormed(entry.text) }];
    if (entry.kind === 'reply') return [entry.message];
    return entry.kind === 'results'
      ? entry.messages.map((message) => ({ ...message, text: wellFormed(message.text) }))
      : [];
  });
}

/** The latest snapshot, and the calls that took effect after it. */
export function workToRestore(entries: Entry[]): { tree: string | undefined; calls: ToolCall[] } {
  let tree: string | undefined;
  let calls: ToolCall[] = [];
  let pending: ToolCall[] = [];
  for (const entry of entries) {
    if (entry.kind === 'reply') pending = entry.message.calls;
    if (entry.kind === 'results') calls.push(...pending);
    if (entry.kind === 'snapshot') [tree, calls] = [entry.tree, []];
  }
  return { tree, calls };
}

/** Notes for a conversation that starts afresh on work already begun. */
export function recap(entries: Entry[], changedFiles: string[]): string {
  const steps = entries.flatMap((entry) => {
    if (entry.kind === 'results')
      return entry.messages.map((message) => `  -> ${clipped(message.text, 300)}`);
    if (entry.kind !== 'reply') return [];
    return [
      headline(entry.message.text, 300),
      ...entry.message.calls.map((call) => `${call.name} ${headline(call.arguments, 160)}`),
    ];
  });
  const stopped = latestStep(entries);
  const changed = changedFiles.slice(0, 100).join(', ');
  return [
    '# Where you are',
    stopped?.kind === 'gave-up'
      ? `An earlier attempt at this task was stopped: ${stopped.reason} Take a different approach.`
      : 'You have already begun this task; the conversation so far was too long to keep. Go on from here.',
    changed && `These files have been changed, so read them again before you edit them: ${changed}`,
    steps.length > 0 ? `The latest steps:\n${steps.filter(Boolean).slice(-16).join('\n')}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}
