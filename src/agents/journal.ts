import { type RetryContext, retryOnFullDisk } from '../core/disk.ts';
import { getHomeFolder } from '../core/paths.ts';
import { dropLoneSurrogates, getFirstLine, truncate } from '../core/text.ts';
import type { Usage } from '../core/usage.ts';
import { splitFields } from '../git/git.ts';
import type { Store } from '../git/store.ts';
import type { AssistantMessage, Message, ToolCall } from '../models/model.ts';

export type Entry =
  /** A conversation begins: at first, after compaction, or when a person retries an agent that gave up. */
  | { kind: 'prompt'; system: string; text: string }
  | { kind: 'reply'; message: AssistantMessage; cut: boolean; model: string; usage: Usage }
  /** What went back to the model. `usable` is false if it could not be acted on. */
  | { kind: 'results'; messages: Message[]; usable: boolean; objection?: string }
  /** The tree, with the effects of all results so far. */
  | { kind: 'snapshot'; tree: string }
  /** A new attempt takes over, and any older one fails at its next entry. */
  | { kind: 'claim' }
  | { kind: 'gave-up'; reason: string }
  | { kind: 'done'; messages: Message[]; submission: unknown; tree: string };

export type RecordedEntry = Entry & { task: string; at: number };

interface JournalOptions extends RetryContext {
  store: Store;
  ref: string;
  task: string;
  /** The commit that the agent works from. */
  start: string;
}

/** One agent's record: a chain of commits under one ref, each holding an entry as its message. */
export class Journal {
  private tree: string | undefined;
  private writing: Promise<void> = Promise.resolve();

  private constructor(
    private readonly setting: JournalOptions,
    private tip: string | undefined,
    readonly entries: Entry[],
  ) {}

  /** `tip` is the ref's value as last seen. */
  static async open(setting: JournalOptions, tip: string | undefined): Promise<Journal> {
    return new Journal(setting, tip, tip ? await readJournal(setting.store, tip) : []);
  }

  /** Entries are written in the order given. Once one fails, as when another attempt has taken over, all later ones do. */
  append(entry: Entry): Promise<void> {
    const recorded: RecordedEntry = { ...entry, task: this.setting.task, at: Date.now() };
    this.entries.push(entry);
    this.writing = this.writing.then(() =>
      retryOnFullDisk(getHomeFolder(), this.setting, () => this.write(recorded)),
    );
    return this.writing;
  }

  private async write(entry: RecordedEntry): Promise<void> {
    const { store, ref, start } = this.setting;
    // The commit's own tree is what carries a snapshot to other machines.
    this.tree = 'tree' in entry ? entry.tree : (this.tree ?? (await store.getTree(start)));
    const commit = await store.commit(this.tree, this.tip ? [this.tip] : [], JSON.stringify(entry));
    await store.refs.swap(ref, commit, this.tip);
    this.tip = commit;
  }
}

export async function readJournal(store: Store, tip: string): Promise<RecordedEntry[]> {
  const log = await store.git(['log', '-z', '--reverse', '--format=%B', '--end-of-options', tip]);
  return splitFields(log).map((message) => JSON.parse(message));
}

// An agent's state is all read off its journal, so a resumed agent is in the very state of the one that crashed.

type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function filterEntries<Kind extends Entry['kind']>(
  entries: Entry[],
  kind: Kind,
): EntryOf<Kind>[] {
  return entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
}

/** The latest entry that moves the conversation. */
export function findLatestStep(entries: Entry[]): Entry | undefined {
  return entries.findLast((entry) => entry.kind !== 'snapshot' && entry.kind !== 'claim');
}

/** The entries from the latest prompt on. */
export function getCurrentConversation(entries: Entry[]): Entry[] {
  return entries.slice(
    Math.max(
      entries.findLastIndex((entry) => entry.kind === 'prompt'),
      0,
    ),
  );
}

/** The entries since the agent last gave up. */
export function getCurrentAttempt(entries: Entry[]): Entry[] {
  return entries.slice(entries.findLastIndex((entry) => entry.kind === 'gave-up') + 1);
}

/** Many tools and reports cut their text, so half characters are taken out here, where all of it passes. */
export function toMessages(conversation: Entry[]): Message[] {
  return conversation.flatMap((entry): Message[] => {
    if (entry.kind === 'prompt') return [{ role: 'user', text: dropLoneSurrogates(entry.text) }];
    if (entry.kind === 'reply') return [entry.message];
    return entry.kind === 'results'
      ? entry.messages.map((message) => ({ ...message, text: dropLoneSurrogates(message.text) }))
      : [];
  });
}

/** The latest snapshot, and the calls that took effect after it. */
export function findWorkToRestore(entries: Entry[]): {
  tree: string | undefined;
  calls: ToolCall[];
} {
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
export function writeRecap(entries: Entry[], changedFiles: string[]): string {
  const steps = entries.flatMap((entry) => {
    if (entry.kind === 'results')
      return entry.messages.map((message) => `  -> ${truncate(message.text, 300)}`);
    if (entry.kind !== 'reply') return [];
    return [
      getFirstLine(entry.message.text, 300),
      ...entry.message.calls.map((call) => `${call.name} ${getFirstLine(call.arguments, 160)}`),
    ];
  });
  const stopped = findLatestStep(entries);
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
