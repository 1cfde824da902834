import pLimit from 'p-limit';
import type { Notify } from '../core/errors.ts';
import type { Module } from '../core/state.ts';
import type { Store } from '../git/store.ts';
import type { ChangeRequest, Proposal } from './changes.ts';
import type { ChangeTask } from './stage.ts';

interface ParallelOptions {
  store: Store;
  /** The commit that the modules are built on. */
  base: string;
  maxAgents: number;
  createTask(module: Module): ChangeTask;
  propose(request: ChangeRequest): Promise<Proposal>;
  notify: Notify;
}

interface Built extends Proposal {
  task: ChangeTask;
  start: string;
}

/** Builds each module as soon as those that it depends on are done, and merges them in design order. */
export async function buildInParallel(
  modules: Module[],
  options: ParallelOptions,
): Promise<{ merged: string; proposals: Proposal[] }> {
  const limit = pLimit(options.maxAgents);
  const merges = new Map<string, Promise<string>>();
  const builds = new Map<string, Promise<Built>>();

  async function build(module: Module): Promise<Built> {
    const needed = [...builds]
      .filter(([name]) => module.dependsOn.includes(name))
      .map(([, building]) => building);
    const start = await mergeAll(await Promise.all(needed));
    const task = options.createTask(module);
    return { ...(await limit(() => options.propose({ task, module, start }))), task, start };
  }

  async function mergeAll(parts: Built[]): Promise<string> {
    let merged = options.base;
    for (const part of parts) {
      const key = `${merged} ${part.commit}`;
      if (!merges.has(key)) merges.set(key, merge(merged, part, options));
      merged = await (merges.get(key) as Promise<string>);
    }
    return merged;
  }

  for (const module of sortInBuildOrder(modules)) builds.set(module.name, build(module));
  // One failure must not cut off the others' calls, which are already paid for.
  await Promise.allSettled(builds.values());
  const proposals = await Promise.all(builds.values());
  return { merged: await mergeAll(proposals), proposals };
}

/** Design order, but each module after those in the list that it depends on. Modules on a cycle are left out. */
export function sortInBuildOrder(designed: Module[]): Module[] {
  const waiting = new Map(designed.map((module) => [module.name, module]));
  const ordered: Module[] = [];
  for (;;) {
    const next = [...waiting.values()].find(
      (module) => !module.dependsOn.some((other) => waiting.has(other)),
    );
    if (!next) return ordered;
    waiting.delete(next.name);
    ordered.push(next);
  }
}

/** Merges one module's work into `ours`. Its engineer resolves any conflict. */
async function merge(
  ours: string,
  theirs: Built,
  { store, propose, notify }: ParallelOptions,
): Promise<string> {
  if (theirs.start === ours) return theirs.commit;
  if (theirs.commit === theirs.start) return ours;
  const { tree, conflicts } = await store.merge(ours, theirs.commit);
  const merged = await store.commit(tree, [ours, theirs.commit], theirs.message);
  if (conflicts.length === 0) return merged;

  notify(`Resolving a conflict in ${conflicts.slice(0, 5).join(', ')}`);
  const { commit } = await propose(createConflictRequest(store, merged, conflicts, theirs.task));
  return store.commit(await store.getTree(commit), [ours, theirs.commit], theirs.message);
}

/** Asks the agent of `task` to resolve the conflicts in the commit `start`. */
export function createConflictRequest(
  store: Store,
  start: string,
  conflicts: string[],
  task: ChangeTask,
): ChangeRequest {
  return {
    start,
    task: {
      ...task,
      intent: undefined,
      mustSatisfy: true,
      assignment: `Colleagues changed the same files in parallel, and merging their work left conflict markers in: ${conflicts.join(', ')}
Resolve the conflicts so that both sides' work is kept. Change nothing else.`,
    },
    async validate(resolved) {
      const texts = await Promise.all(
        conflicts.map((path) => store.readFile(resolved.commit, path)),
      );
      const unresolved = conflicts.filter((_, index) =>
        /^(<{7}|>{7}) [0-9a-f]{40}/m.test(texts[index] ?? ''),
      );
      return unresolved.length > 0
        ? `Conflict markers remain in: ${unresolved.join(', ')}`
        : undefined;
    },
  };
}
