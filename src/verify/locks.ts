import type { Scope } from '../activities/scope.ts';
import type { RunState } from '../core/state.ts';
import type { ChangeTask } from '../engine/stage.ts';
import { type Change, symlinkMode, type TreeEntry } from '../git/store.ts';
import { createLockRule, isNamedForTests, listCheckCommands, type LockRule } from './lock-rules.ts';
import { holdsScripts, keepCheckScripts } from './locks/check-scripts.ts';
import { hasLockedParts, keepLockedParts } from './locks/parts.ts';
import { getFileRole } from './locks/roles.ts';
import { differOnlyInTests } from './locks/rust.ts';
import { createUnlockMatcher } from './unlock.ts';

export interface Locks {
  explain: LockRule;
  /** Puts back whatever was locked, however it came to be changed. `undone` has what the agent should hear of. */
  enforce(tree: string): Promise<{ tree: string; undone: { path: string; why: string }[] }>;
}

/** What takes the place of a change. Without `why`, the agent need not hear of it. */
interface Correction {
  entry: TreeEntry | undefined;
  why?: string;
}

type Task = Pick<ChangeTask, 'access' | 'disputed'>;

/** Rust is left out: without a crate to import, its tests do not get as far as failing. */
const sourceFile = /\.([cm]?[jt]sx?|py|go|java|kt)$/;
const scaffolding = /(^|\/)(__init__\.py|setup\.py|\.[^/]*|[^/]*\.config\.[^/]*|[^/]*\.d\.ts)$/;

export async function createLocks(scope: Scope, state: RunState, task: Task): Promise<Locks> {
  const { store } = scope;
  const on = await createLockRule(scope, state, task);

  async function findCorrection(change: Change): Promise<Correction | undefined> {
    const why = on(change.path);
    if (why) return { entry: change.before, why };
    if (task.access === 'tests' && isNewSourceFile(change, state)) return { entry: undefined };
    if (task.access === 'tests' && (await changesRustSource(scope, state, change))) {
      return {
        entry: change.before,
        why: "only the tests in it are yours. The rest is the engineers'.",
      };
    }
    return createUnlockMatcher(scope.run)(change.path)
      ? undefined
      : restoreLockedParts(scope, state, task, change);
  }

  return {
    explain: on,
    async enforce(tree) {
      const corrected: (Change & Correction)[] = [];
      for (const change of await store.listChanges(await store.getTree(state.commit), tree)) {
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
    },
  };
}

/** Models asked for tests often write the product too, and then the tests cannot be seen to fail. */
function isNewSourceFile({ path, before }: Change, { tests }: RunState): boolean {
  return (
    !before &&
    sourceFile.test(path) &&
    !scaffolding.test(path) &&
    !isNamedForTests(path) &&
    getFileRole(path, tests.suites) === 'code'
  );
}

/** Rust keeps unit tests in the product's files. A stub that QA has just written is still its own. */
async function changesRustSource(
  { store }: Scope,
  { start, commit, tests }: RunState,
  { path, before, after }: Change,
): Promise<boolean> {
  if (!before || !path.endsWith('.rs') || getFileRole(path, tests.suites) !== 'code') return false;
  if (
    tests.writtenAt === commit &&
    (await store.readFile(start, path)) === undefined &&
    tests.files.includes(path)
  )
    return false;
  return (
    !after || !differOnlyInTests(await store.readText(before.id), await store.readText(after.id))
  );
}

async function restoreLockedParts(
  scope: Scope,
  state: RunState,
  { access }: Task,
  change: Change,
): Promise<Correction | undefined> {
  const { store } = scope;
  const { path, before, after } = change;
  const { suites } = state.tests;
  const configuresTests = access === 'code' && suites.length > 0 && hasLockedParts(path);
  if (!configuresTests && !holdsScripts(path)) return undefined;
  const why = 'the parts that steer the tests and checks are locked, and were put back.';
  // A link's text says nothing of the content that a runner would read through it.
  if (after?.mode === symlinkMode && (configuresTests || before)) return { entry: before, why };

  const [old, written] = await Promise.all(
    [before, after].map((entry) => entry && store.readText(entry.id)),
  );
  let kept = configuresTests ? keepLockedParts(path, old, written, suites) : written;
  if (holdsScripts(path)) {
    // QA may fix a script that an agent wrote, but none of the user's.
    const original = access === 'code' ? old : await store.readFile(state.start, path);
    kept = keepCheckScripts(path, original, kept, listCheckCommands(scope, state));
  }
  if (kept === written) return undefined;
  if (kept === undefined) return { entry: undefined, why };
  if (kept === old) return { entry: before, why };
  return {
    entry: { path, mode: (after ?? before)?.mode ?? '100644', id: await store.writeBlob(kept) },
    why,
  };
}
