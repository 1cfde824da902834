import type { AssistantMessage, Message, Usage } from '../models/model.ts';
import { troupeHome } from '../paths.ts';
import { type Patience, withRoom } from '../workspace/disk.ts';
import { fieldsOf } from '../workspace/git.ts';
import type { Store } from '../workspace/store.ts';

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

export type Recorded = Entry & { task: string; at: number };

interface Setting extends Patience {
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
    private readonly setting: Setting,
    private tip: string | undefined,
    readonly entries: Entry[],
  ) {}

  /** `tip` is the ref's value as last seen. */
  static async open(setting: Setting, tip: string | undefined): Promise<Journal> {
    return new Journal(setting, tip, tip ? await readJournal(setting.store, tip) : []);
  }

  /** Entries are written in the order given. Once one fails, as when another attempt has taken over, all later ones do. */
  append(entry: Entry): Promise<void> {
    const recorded: Recorded = { ...entry, task: this.setting.task, at: Date.now() };
    this.entries.push(entry);
    this.writing = this.writing.then(() =>
      withRoom(troupeHome(), this.setting, () => this.write(recorded)),
    );
    return this.writing;
  }

  private async write(entry: Recorded): Promise<void> {
    const { store, ref, start } = this.setting;
    // The commit's own tree is what carries a snapshot to other machines.
    this.tree = 'tree' in entry ? entry.tree : (this.tree ?? (await store.treeOf(start)));
    const commit = await store.commit(this.tree, this.tip ? [this.tip] : [], JSON.stringify(entry));
    await store.refs.swap(ref, commit, this.tip);
    this.tip = commit;
  }
}

export async function readJournal(store: Store, tip: string): Promise<Recorded[]> {
  const log = await store.git(['log', '-z', '--reverse', '--format=%B', '--end-of-options', tip]);
  return fieldsOf(log).map((message) => JSON.parse(message));
}
