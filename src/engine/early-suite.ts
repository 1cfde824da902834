import type { RunState } from '../core/state.ts';
import type { Suite } from '../core/test-report.ts';
import { isInstallInput } from '../environment/install/manifests.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';

/** The latest work of the two parallel writers. */
interface Work {
  /** The commit that both started from. */
  base: string;
  code?: string;
  tests?: { commit: string; suites: Suite[] };
}

/** `tree` is set once the suite runs on it. */
type Guess = { controller: AbortController; tree?: string };

/**
 * Starts the whole suite as soon as both parallel writers have submitted, so that the red check and
 * the join do not come before it. It only fills the cache of results, which is by tree: a wrong
 * guess, or one that is lost, decides nothing.
 */
export class EarlySuite {
  private work: Work | undefined;
  private current: Guess | undefined;
  /** Settles once no suite is running. */
  ended: Promise<unknown> = Promise.resolve();

  /** Takes a writer's latest work, which may not have been accepted yet. */
  offer(runner: CleanRunner, base: string, part: 'code' | 'tests', state: RunState): void {
    const { commit, tests } = state;
    const before: Work = this.work?.base === base ? this.work : { base };
    const work = { ...before, [part]: part === 'code' ? commit : { commit, suites: tests.suites } };
    if (JSON.stringify(work) === JSON.stringify(before)) return;
    this.work = work;
    this.current?.controller.abort();
    const current = (this.current = { controller: new AbortController() });
    const running = run(runner.inBackground(current.controller.signal), work, current);
    // The step that needs the result meets the same error, and reports it.
    this.ended = Promise.allSettled([this.ended, running]);
  }

  /** Stops the suite if the work has been joined into another tree, or has moved on. */
  async stopUnlessAt({ store }: CleanRunner, state: RunState): Promise<void> {
    const tree = this.current?.tree;
    const isApart = state.commit === this.work?.base;
    if (tree && !isApart && tree !== (await store.getTree(state.commit))) await this.stop();
  }

  async stop(): Promise<void> {
    this.current?.controller.abort();
    this.current = undefined;
    await this.ended;
  }
}

async function run(
  runner: CleanRunner,
  { base, code, tests }: Work,
  current: Guess,
): Promise<void> {
  const { store } = runner;
  if (!code || !tests?.suites.length || runner.takesTurns) return;
  const { tree, conflicts } = await store.merge(code, tests.commit);
  // The join may then make another lockfile, and what an install says must reach the user.
  const changesInstall = (await store.listChanges(base, tree)).some(({ path }) =>
    isInstallInput(path),
  );
  if (conflicts.length > 0 || changesInstall) return;
  current.tree = tree;
  await runner.runTests(await store.commit(tree, [code, tests.commit], 'Join\n'), tests.suites);
}
