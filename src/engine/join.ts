import { basename } from 'node:path';
import type { Notify } from '../core/errors.ts';
import type { RunState } from '../core/state.ts';
import { isLockfile, isManifest } from '../environment/install/manifests.ts';
import { splitFields } from '../git/git.ts';
import type { Store, TreeEntry } from '../git/store.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { createLocks } from '../verify/locks.ts';
import { getFileRole } from '../verify/locks/roles.ts';
import type { ChangeRequest, Proposal } from './changes.ts';
import { addLockfile, updateLockfiles } from './lockfiles.ts';
import { mergeManifest } from './merge-manifests.ts';
import { createConflictRequest } from './modules.ts';
import type { ChangeTask } from './stage.ts';

// Tests and code that are written in parallel stay out of the run's state until both are done,
// so that neither writer sees the other's work, not even on a retry.

/** A parallel writer's state, with its work moved to where it waits for the join. */
export function holdForJoin(before: RunState, after: RunState, wroteTests: boolean): RunState {
  const { commit, tests, counts, lastAuthor } = before;
  return wroteTests
    ? {
        ...after,
        commit,
        tests,
        counts,
        lastAuthor,
        pendingTests: { commit: after.commit, tests: after.tests },
      }
    : { ...after, commit, counts, pendingCode: after.commit };
}

interface JoinOptions {
  /** The task of the agent that resolves what cannot be merged without one. */
  task: ChangeTask;
  propose(state: RunState, request: ChangeRequest): Promise<Proposal>;
  notify: Notify;
}

/** Joins the waiting tests and code. The result is what it would be had the engineers worked under QA's locks. */
export async function joinPendingWork(
  runner: CleanRunner,
  state: RunState,
  { task, propose, notify }: JoinOptions,
): Promise<Partial<RunState>> {
  const { store, run } = runner;
  const code = state.pendingCode ?? state.commit;
  const tested: RunState = { ...state, ...state.pendingTests };
  const finish = (commit: string): Partial<RunState> => ({
    commit,
    tests: tested.tests,
    pendingTests: null,
    pendingCode: null,
  });
  if (tested.commit === state.commit) return finish(code);
  if (code === state.commit) return finish(tested.commit);

  const message = await readTestsMessage(store, state.commit, tested);
  const parents = [code, tested.commit];
  const { tree, unresolved } = await mergeTrees(store, state.commit, code, tested);
  let merged = tree;
  if (unresolved.length > 0) {
    notify(`Resolving a conflict in ${unresolved.slice(0, 5).join(', ')}`);
    const start = await store.commit(tree, parents, message);
    const resolved = await propose(tested, createConflictRequest(store, start, unresolved, task));
    merged = await store.getTree(resolved.commit);
  }

  const allowed = await (await createLocks(store, run, tested, task)).enforce(merged);
  const joined = await store.commit(allowed.tree, parents, message);
  // A lockfile that one side made is stale only if the other changed dependencies too.
  const updated = await updateLockfiles(runner, code, joined);
  return finish(await addLockfile(runner, state, updated));
}

/** Merges the code with the tests. `unresolved` are the files that still hold conflict markers. */
async function mergeTrees(
  store: Store,
  base: string,
  code: string,
  tested: RunState,
): Promise<{ tree: string; unresolved: string[] }> {
  const { tree, conflicts } = await store.merge(code, tested.commit);
  if (conflicts.length === 0) return { tree, unresolved: [] };

  const findEntry = async (treeish: string, path: string): Promise<TreeEntry | undefined> =>
    (await store.listEntries(treeish)).find((entry) => entry.path === path);
  const removed: TreeEntry[] = [];
  const put: TreeEntry[] = [];
  const unresolved: string[] = [];
  for (const path of conflicts) {
    const [old, ours, theirs, marked] = await Promise.all(
      [base, code, tested.commit, tree].map((treeish) => findEntry(treeish, path)),
    );
    const isShared = isManifest(path) || basename(path) === '.gitignore';
    const isCode = getFileRole(path, tested.tests.suites) === 'code';
    let entry = isCode ? ours : theirs;
    if (isShared && ours && theirs && marked) {
      const [oldText = '', ourText = '', theirText = '', markedText = ''] = await Promise.all(
        [old, ours, theirs, marked].map((side) => side && store.readText(side.id)),
      );
      const text = mergeManifest(path, { oldText, ourText, theirText, markedText });
      entry = text === undefined ? marked : { ...ours, id: await store.writeBlob(text) };
      if (text === undefined) unresolved.push(path);
    } else if (isCode && old && ours && theirs && !isLockfile(path)) {
      entry = marked;
      unresolved.push(path);
    }
    if (marked) removed.push(marked);
    if (entry) put.push(entry);
  }
  return { tree: await store.editTree(tree, removed, put), unresolved };
}

/** The message of the commit that holds QA's tests, or a general one if there are several. */
async function readTestsMessage(
  store: Store,
  base: string,
  { commit, tests }: RunState,
): Promise<string> {
  const args = [
    '--literal-pathspecs',
    'log',
    '-z',
    '--first-parent',
    '--format=%B',
    `${base}..${commit}`,
  ];
  const [message, ...others] = splitFields(
    await store.git([...args, '--', ...tests.files.slice(0, 100)]),
  );
  return message && others.length === 0 ? message : 'Add tests\n';
}
