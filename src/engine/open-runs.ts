import type { RunSpec } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { CheckoutPool } from '../environment/checkout.ts';
import type { Origin } from '../environment/history.ts';
import type { Sandbox } from '../environment/sandbox/index.ts';
import { getWorkFolder, openStore, readTarget } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';
import type { ResultCache } from '../verify/clean-runner.ts';
import { Ledger } from './budget.ts';
import { EarlySuite } from './early-suite.ts';
import { Extensions } from './extensions/index.ts';

/** What this process keeps of a run between its steps. All of it can be lost at any moment. */
export interface OpenRun {
  store: Store;
  checkouts: CheckoutPool;
  ledger: Ledger;
  extensions: Extensions;
  results: ResultCache;
  earlySuite: EarlySuite;
}

/** Finds the user's commit that `base` is a copy of. Only the machine that started the run knows it. */
export async function findOrigin(id: string, base: string): Promise<Origin | undefined> {
  const target = await readTarget(id);
  const source = target?.base === base ? target : target?.bases?.[base];
  return target && source && { repo: target.repo, head: source.head };
}

const idleMilliseconds = 10_000;

/** The runs that an engine is working on. One that has been idle for a while is closed, and its worktrees removed. */
export class OpenRuns {
  private readonly entries = new Map<
    string,
    { run: Promise<OpenRun>; users: number; timer?: NodeJS.Timeout }
  >();

  constructor(
    private readonly machine: MachineSettings,
    private readonly sandbox: () => Promise<Sandbox>,
  ) {}

  async use<Result>(spec: RunSpec, work: (run: OpenRun) => Promise<Result>): Promise<Result> {
    const known = this.entries.get(spec.id);
    const entry = known ?? { run: this.open(spec), users: 0 };
    this.entries.set(spec.id, entry);
    clearTimeout(entry.timer);
    entry.users++;
    try {
      const run = await entry.run.catch((error: unknown) => {
        this.entries.delete(spec.id);
        throw error;
      });
      if (known) await run.store.refs.fetch();
      return await work(run);
    } finally {
      const isIdle = --entry.users === 0 && this.entries.get(spec.id) === entry;
      if (isIdle)
        entry.timer = setTimeout(() => void this.close(spec.id), idleMilliseconds).unref();
    }
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.close(id)));
  }

  private async close(id: string): Promise<void> {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    clearTimeout(entry?.timer);
    // What cannot be removed now is removed by whoever next opens or deletes the run.
    await entry?.run
      .then(async ({ earlySuite, checkouts, extensions }) => {
        await earlySuite.stop();
        await Promise.all([checkouts.clear(), extensions.close()]);
      })
      .catch(() => undefined);
  }

  private async open(spec: RunSpec): Promise<OpenRun> {
    const store = await openStore(spec, this.machine);
    const repo = (await readTarget(spec.id))?.repo;
    const checkouts = new CheckoutPool({
      store,
      folder: getWorkFolder(spec.id),
      sandbox: await this.sandbox(),
      repo,
    });
    return {
      store,
      checkouts,
      extensions: new Extensions(store, this.machine.mcp, repo),
      ledger: new Ledger(),
      results: new Map(),
      earlySuite: new EarlySuite(),
    };
  }
}
