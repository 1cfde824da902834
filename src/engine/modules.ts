import pLimit from 'p-limit';
import type { Scope } from '../activities/scope.ts';
import type { Module, RunState } from '../core/state.ts';
import type { Crew } from './agent-runner.ts';
import { type Committed, makeChange } from './changes.ts';
import type { ChangeTask } from './stage.ts';

interface Built extends Committed {
  task: ChangeTask;
  start: string;
}

/** Builds each module as soon as those it depends on are done, and merges them in design order. */
export async function buildSideBySide(
  scope: Scope,
  crew: Crew,
  state: RunState,
  modules: Module[],
  taskFor: (module: Module) => ChangeTask,
): Promise<{ commit: string; built: Committed[] }> {
  const limit = pLimit(scope.run.settings.team.engineers);
  const merges = new Map<string, Promise<string>>();
  const builds = new Map<string, Promise<Built>>();

  async function build(module: Module): Promise<Built> {
    const needed = [...builds]
      .filter(([name]) => module.dependsOn.includes(name))
      .map(([, building]) => building);
    const start = await mergeAll(await Promise.all(needed));
    const task = taskFor(module);
    return {
      ...(await limit(() => makeChange(scope, crew, state, { task, module, start }))),
      task,
      start,
    };
  }

  async function mergeAll(parts: Built[]): Promise<string> {
    let merged = state.commit;
    for (const part of parts) {
      const key = `${merged} ${part.commit}`;
      if (!merges.has(key)) merges.set(key, merge(scope, crew, state, merged, part));
      merged = await (merges.get(key) as Promise<string>);
    }
    return merged;
  }

  for (const module of sortInBuildOrder(modules)) builds.set(module.name, build(module));
  // One failure must not cut off the others' calls, which are already paid for.
  await Promise.allSettled(builds.values());
  const built = await Promise.all(builds.values());
  return { commit: await mergeAll(built), built };
}

async function merge(
  scope: Scope,
  crew: Crew,
  state: RunState,
  ours: string,
  theirs: Built,
): Promise<string> {
  if (theirs.start === ours) return theirs.commit;
  if (theirs.commit === theirs.start) return ours;
  const { store } = scope;
  const { tree, conflicts } = await store.merge(ours, theirs.commit);
  const merged = await store.commit(tree, [ours, theirs.commit], theirs.message);
  if (conflicts.length === 0) return merged;

  scope.notify(`Resolving a conflict in ${conflicts.slice(0, 5).join(', ')}`);
  const { commit } = await makeChange(scope, crew, state, {
    start: merged,
    task: {
      ...theirs.task,
      attempt: undefined,
      mustSatisfy: true,
      assignment: `Colleagues changed the same files side by side, and merging their work left conflict markers in: ${conflicts.join(', ')}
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
  });
  return store.commit(await store.getTree(commit), [ours, theirs.commit], theirs.message);
}

/** Design order, but each after those in the list that it depends on. Modules on a cycle are left out. */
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
