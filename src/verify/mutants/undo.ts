import { isUtf8 } from 'node:buffer';
import type { RunState } from '../../core/state.ts';
import { type Store, symlinkMode, type TreeEntry } from '../../git/store.ts';
import { getFileRole } from '../locks/roles.ts';
import { canMutate } from './generate.ts';

/**
 * Returns a commit with the run's tests and the source code as it was. The new lines stay as comments,
 * so that a test which only reads the source's text still passes. Undefined if that would show nothing.
 */
export async function undoChange(
  store: Store,
  { start, commit, tests }: RunState,
): Promise<string | undefined> {
  const changes = (await store.listChanges(start, commit)).filter(
    ({ path }) => getFileRole(path, tests.suites) === 'code',
  );
  const holdsTests = changes.some(({ path }) => tests.files.includes(path) && path.endsWith('.rs'));
  // Tests that were never meant to fail first, as a refactor's, rightly pass without the change.
  if (tests.red === null || tests.failing === 'fix' || holdsTests) return undefined;

  const removed: TreeEntry[] = [];
  const restored: TreeEntry[] = [];
  for (const { path, before, after } of changes) {
    if (tests.files.includes(path)) continue;
    if (before) restored.push(after ? await addAsComments(store, before, after) : before);
    else if (after) removed.push(after);
  }
  return store.commit(await store.editTree(commit, removed, restored), [], 'The change undone');
}

async function addAsComments(
  store: Store,
  before: TreeEntry,
  after: TreeEntry,
): Promise<TreeEntry> {
  if (!canMutate(before.path) || before.mode === symlinkMode) return before;
  const [old, current] = await store.readBlobs([before.id, after.id]);
  if (!old || !current || !isUtf8(old)) return before;
  const known = new Set(old.toString().split('\n'));
  const added = current
    .toString()
    .split('\n')
    .filter((line) => !known.has(line));
  const sign = before.path.endsWith('.py') ? '#' : '//';
  const comments = added.map((line) => `${sign} ${line}\n`).join('');
  return { ...before, id: await store.writeBlob(`${old.toString()}\n${comments}`) };
}
