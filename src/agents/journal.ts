import { type RetryContext, retryOnFullDisk } from '../core/disk.ts';
import { getHomeFolder } from '../core/paths.ts';
import { mask } from '../core/secrets.ts';
import { dropLoneSurrogates, getFirstLine, truncate } from '../core/text.ts';
import { addUsage, noUsage, type Usage } from '../core/usage.ts';
import { splitFields } from '../git/git.ts';
import type { Store } from '../git/store.ts';
import {
  type AssistantMessage,
  getImages,
  getText,
  type Image,
  isBreakpoint,
  type Message,
  type Part,
  partSeparator,
  type ToolCall,
} from '../models/message.ts';
import type { ToolSpec } from '../models/model.ts';

/** A message's parts, as a journal stores them. */
export interface Content {
  text: string;
  images?: Image[];
  /** The offsets in `text` at which a part with a cache breakpoint ends. */
  breakpoints?: number[];
}

/** What was said to the model. */
export type JournalMessage = Content & ({ role: 'user' } | { role: 'tool'; callId: string });

/** One step of an agent. These are stored, so their fields keep their names. */
export type Entry =
  /** A conversation begins: at first, after compaction, or when a person retries an agent that gave up. */
  | ({ kind: 'prompt'; system: string; tools?: ToolSpec[] } & Content)
  /** `cut` is true if the reply was truncated at the output limit. */
  | { kind: 'reply'; message: AssistantMessage; cut: boolean; model: string; usage: Usage }
  /** What went back to the model. `usable` is false if the reply could not be acted on; `objection` is why a submission was returned. */
  | { kind: 'results'; messages: JournalMessage[]; usable: boolean; objection?: string }
  /** What the user has said since the prompt. */
  | { kind: 'told'; text: string }
  /** The tree, with the effects of all results so far. */
  | { kind: 'snapshot'; tree: string }
  /** A call that acts outside the checkout has begun or, with its `result` or `error`, has ended. */
  | { kind: 'external'; call: ToolCall; result?: Content; error?: string }
  /** A new attempt takes over, and any older one fails at its next entry. */
  | { kind: 'claim' }
  | { kind: 'gave-up'; reason: string }
  | { kind: 'done'; messages: JournalMessage[]; submission: unknown; tree: string };

/** An entry as it is stored. Those that 0.1.0 wrote have no `version`. */
export type RecordedEntry = Entry & { task: string; at: number; version?: 2 };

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

  /** `tip` is the ref's value as last seen, and `entries` is what it holds. */
  constructor(
    private readonly options: JournalOptions,
    private tip?: string,
    readonly entries: Entry[] = [],
  ) {}

  get ref(): string {
    return this.options.ref;
  }

  /** Entries are written in the order given. Once one fails, as when another attempt has taken over, all later ones do. */
  append(entry: Entry): Promise<void> {
    const recorded: RecordedEntry = {
      ...entry,
      task: this.options.task,
      at: Date.now(),
      version: 2,
    };
    this.entries.push(entry);
    this.writing = this.writing.then(() =>
      retryOnFullDisk(getHomeFolder(), this.options, () => this.write(recorded)),
    );
    return this.writing;
  }

  private async write(entry: RecordedEntry): Promise<void> {
    const { store, ref, start } = this.options;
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
  return entries.findLast(
    (entry) => !['snapshot', 'claim', 'external', 'told'].includes(entry.kind),
  );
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

export function sumUsage(entries: Entry[]): Usage {
  return filterEntries(entries, 'reply')
    .map((reply) => reply.usage)
    .reduce(addUsage, noUsage);
}

/** Parts as a journal stores them, with secrets masked. */
export function toContent(parts: Part[]): Content {
  const images = getImages(parts);
  const toText = (some: Part[]): string => mask(getText(some));
  const breakpoints = parts.flatMap((part, index) =>
    isBreakpoint(part) ? toText(parts.slice(0, index + 1)).length : [],
  );
  return {
    text: toText(parts),
    ...(images.length > 0 && { images }),
    ...(breakpoints.length > 0 && { breakpoints }),
  };
}

/** The parts that were stored. Truncation can leave half a character, which is dropped here. */
function readParts({ text, images = [], breakpoints = [] }: Content): Part[] {
  const starts = [0, ...breakpoints.map((end) => end + partSeparator.length)];
  const texts = starts.map((start, index): Part => ({
    type: 'text',
    text: dropLoneSurrogates(text.slice(start, breakpoints[index])),
    ...(index < breakpoints.length && { breakpoint: true }),
  }));
  return [...(breakpoints.at(-1) === text.length ? texts.slice(0, -1) : texts), ...images];
}

/** A conversation as it goes to a model. */
export function toMessages(conversation: Entry[]): Message[] {
  return conversation.flatMap((entry): Message[] => {
    if (entry.kind === 'prompt' || entry.kind === 'told')
      return [{ role: 'user', parts: readParts(entry) }];
    if (entry.kind === 'reply') return [entry.message];
    if (entry.kind !== 'results') return [];
    return entry.messages.map(({ text, images, breakpoints, ...sender }) => ({
      ...sender,
      parts: readParts({ text, images, breakpoints }),
    }));
  });
}

/** The latest snapshot, the calls that took effect after it, and the `earlier` ones. */
export function findWorkToRestore(entries: Entry[]): {
  tree: string | undefined;
  calls: ToolCall[];
  earlier: ToolCall[];
} {
  let tree: string | undefined;
  const [calls, earlier]: [ToolCall[], ToolCall[]] = [[], []];
  let pending: ToolCall[] = [];
  for (const entry of entries) {
    if (entry.kind === 'reply') pending = entry.message.calls;
    if (entry.kind === 'results') calls.push(...pending);
    if (entry.kind !== 'snapshot') continue;
    tree = entry.tree;
    earlier.push(...calls.splice(0));
  }
  return { tree, calls, earlier };
}

/** Notes for a conversation that starts again on work already begun. */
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
      : 'You have already begun this task; the conversation so far was too long to keep. Continue from here.',
    changed && `These files have been changed, so read them again before you edit them: ${changed}`,
    steps.length > 0 ? `The latest steps:\n${steps.filter(Boolean).slice(-16).join('\n')}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}
