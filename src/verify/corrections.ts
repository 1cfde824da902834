import type { Change, Store, TreeEntry } from '../git/store.ts';

/** What takes the place of a change. Without `why`, the agent need not hear of it. */
export interface Correction {
  entry: TreeEntry | undefined;
  why?: string;
}

/** A tree after its corrections. `undone` has what the agent should hear of. */
export interface Corrected {
  tree: string;
  undone: Undone[];
}

export interface Undone {
  path: string;
  why: string;
}

/** Goes through the changes from `commit` to `tree`, and returns the tree with their corrections. */
export async function correctChanges(
  store: Store,
  commit: string,
  tree: string,
  findCorrection: (change: Change) => Promise<Correction | undefined> | Correction | undefined,
): Promise<Corrected> {
  const corrected: (Change & Correction)[] = [];
  for (const change of await store.listChanges(await store.getTree(commit), tree)) {
    const correction = await findCorrection(change);
    if (correction) corrected.push({ ...change, ...correction });
  }
  if (corrected.length === 0) return { tree, undone: [] };
  return {
    tree: await store.editTree(
      tree,
      corrected.flatMap(({ after }) => after ?? []),
      corrected.flatMap(({ entry }) => entry ?? []),
    ),
    undone: corrected.flatMap(({ path, why }) => (why ? [{ path, why }] : [])),
  };
}
