import type { NewBase } from '../core/state.ts';
import { splitFields } from './git.ts';
import type { Store } from './store.ts';

export interface Rebased {
  /** The last commit. It holds conflict markers if there are conflicts. */
  commit: string;
  conflicts: string[];
  /** The new commit that holds each old one's changes. */
  rewritten: Map<string, string>;
}

/**
 * Makes the commits from `base` to `tip` again on a new base, in the store. One that conflicts is
 * joined with the next, so that only the last can hold conflicts, and they are resolved once.
 */
export async function rebase(
  store: Store,
  base: string,
  tip: string,
  onto: NewBase,
): Promise<Rebased> {
  const options = ['-z', '--first-parent', '--reverse', '--format=%H%n%B', '--end-of-options'];
  const steps = splitFields(await store.git(['log', ...options, `${base}..${tip}`])).map(
    (entry) => {
      const [id = '', ...message] = entry.split('\n');
      return { id, message: message.join('\n') };
    },
  );
  const rewritten = new Map([[base, onto.base]]);
  if (onto.inheritedMessage) steps.unshift({ id: base, message: onto.inheritedMessage });

  let commit = onto.base;
  let conflicts: string[] = [];
  let waiting: typeof steps = [];
  for (const step of steps) {
    const merged = await mergeFiles(store, onto, step.id);
    waiting.push(step);
    conflicts = merged.conflicts;
    if (conflicts.length > 0 && step !== steps.at(-1)) continue;
    const message = waiting.map((each) => each.message.trim()).join('\n\n');
    commit = await store.commit(merged.tree, [commit], `${message}\n`);
    for (const { id } of waiting) rewritten.set(id, commit);
    waiting = [];
  }
  return { commit, conflicts, rewritten };
}

/**
 * Merges the files of `work` with those of the new base. Where one side deleted a file that the
 * other changed, the tree has what the new base has.
 */
export async function mergeFiles(
  store: Store,
  { ancestor, base }: Pick<NewBase, 'ancestor' | 'base'>,
  work: string,
): Promise<{ tree: string; conflicts: string[] }> {
  // git before 2.40 takes the merge base only from the history.
  const root = await store.commit(await store.getTree(ancestor), [], 'Ancestor');
  const { tree, conflicts } = await store.merge(
    await store.commit(await store.getTree(base), [root], 'New base'),
    await store.commit(await store.getTree(work), [root], 'Work'),
  );
  const deleted = (await store.listChanges(ancestor, base)).flatMap(({ path, before, after }) =>
    before && !after && conflicts.includes(path) ? [before] : [],
  );
  return { tree: deleted.length > 0 ? await store.editTree(tree, deleted, []) : tree, conflicts };
}
