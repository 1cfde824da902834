import { createHash } from 'node:crypto';
import { Journal, readJournal, type RecordedEntry, sumUsage } from '../agents/journal.ts';
import type { RetryContext } from '../core/disk.ts';
import type { RunState } from '../core/state.ts';
import { addUsage, noUsage, type Usage } from '../core/usage.ts';
import type { Store } from '../git/store.ts';
import type { Attempt } from './contract.ts';
import { toRetryContext } from './progress.ts';
import type { Task } from './stage.ts';

/** A journal that an earlier attempt left. */
interface StoredJournal {
  ref: string;
  tip: string;
  entries: RecordedEntry[];
}

/** The journals of one execution of a stage, and what their agents have used. */
export class StageJournals {
  private readonly timesAsked = new Map<string, number>();
  private readonly usageByRef: Map<string, Usage>;

  private constructor(
    private readonly store: Store,
    private readonly folder: string,
    private readonly caller: RetryContext,
    /** Those that no task of this attempt has opened yet, oldest first. */
    private unopened: StoredJournal[],
  ) {
    this.usageByRef = new Map(unopened.map(({ ref, entries }) => [ref, sumUsage(entries)]));
  }

  static async read(store: Store, execution: number, attempt: Attempt): Promise<StageJournals> {
    const folder = `journals/${execution}`;
    const tips = await store.refs.list(folder);
    // Confirmed after the listing, these tips are older than whatever a later attempt writes, so that one wins.
    if (tips.size > 0) await attempt.confirm();
    const stored = await Promise.all(
      [...tips].map(async ([ref, tip]) => ({ ref, tip, entries: await readJournal(store, tip) })),
    );
    stored.sort((a, b) => (a.entries[0]?.at ?? 0) - (b.entries[0]?.at ?? 0));
    return new StageJournals(store, folder, toRetryContext(attempt), stored);
  }

  get usage(): Usage {
    return [...this.usageByRef.values()].reduce(addUsage, noUsage);
  }

  setUsage({ ref }: Journal, usage: Usage): void {
    this.usageByRef.set(ref, usage);
  }

  /** Opens a task's journal. Its name comes from the task's input, so a later round never replays an earlier one. */
  async open(name: string, task: Task, { commit, answers }: RunState): Promise<Journal> {
    const { store, caller } = this;
    const input = JSON.stringify([name, task.assignment, commit, answers]);
    const digest = createHash('sha1').update(input).digest('hex').slice(0, 16);
    const times = (this.timesAsked.get(digest) ?? 0) + 1;
    this.timesAsked.set(digest, times);
    const ref = `${this.folder}/${digest}-${times}`;

    const stored =
      this.unopened.find((journal) => journal.ref === ref) ??
      ('access' in task ? await this.findReworded(name, commit) : undefined);
    this.unopened = this.unopened.filter((journal) => journal !== stored);
    const options = { store, ref: stored?.ref ?? ref, task: name, start: commit, ...caller };
    return new Journal(options, stored?.tip, stored?.entries);
  }

  /**
   * The journal that 0.1.0 kept of this task. It worded some writers' assignments differently, and so
   * gave their journals other names; without this, their calls would be paid for again.
   */
  private async findReworded(name: string, commit: string): Promise<StoredJournal | undefined> {
    const { store } = this;
    for (const journal of this.unopened) {
      const [first] = journal.entries;
      if (first?.task !== name || first.version !== undefined) continue;
      const root = await store.git(['rev-list', '--max-parents=0', journal.tip]);
      if ((await store.getTree(root)) === (await store.getTree(commit))) return journal;
    }
    return undefined;
  }
}
