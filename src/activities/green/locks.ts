import type { ChangeTask } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { differOnlyInTests, hasLockedParts, keepLockedParts, roleOf } from '../../runners/index.ts';
import { type Change, symlinkMode, type TreeEntry } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';
import { holdsScripts, keepCheckScripts } from './check-scripts.ts';
import { guardedCommands, isNamedForTests, type Rule, ruleFor } from './lock-rules.ts';
import { unlockedBy } from './unlock.ts';

export interface Locks {
  on: Rule;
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

export async function locksFor(scope: Scope, state: RunState, task: Task): Promise<Locks> {
  const { store } = scope;
  const on = await ruleFor(scope, state, task);

  async function correctionOf(change: Change): Promise<Correction | undefined> {
    const why = on(change.path);
    if (why) return { entry: change.before, why };
    if (task.access === 'tests' && isNewProduct(change, state)) return { entry: undefined };
    if (task.access === 'tests' && (await changesRustProduct(scope, state, change))) {
      return {
        entry: change.before,
        why: "only the tests in it are yours. The rest is the engineers'.",
      };
    }
    return unlockedBy(scope.run)(change.path)
      ? undefined
      : withLockedPartsKept(scope, state, task, change);
  }

  return {
    on,
    async enforce(tree) {
      const corrected: (Change & Correction)[] = [];
      for (const change of await store.changes(await store.treeOf(state.commit), tree)) {
        const correction = await correctionOf(change);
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
function isNewProduct({ path, before }: Change, { tests }: RunState): boolean {
  return (
    !before &&
    sourceFile.test(path) &&
    !scaffolding.test(path) &&
    !isNamedForTests(path) &&
    roleOf(path, tests.suites) === 'code'
  );
}

/** Rust keeps unit tests in the product's files. A stub that QA has just written is still its own. */
async function changesRustProduct(
  { store }: Scope,
  { start, commit, tests }: RunState,
  { path, before, after }: Change,
): Promise<boolean> {
  if (!before || !path.endsWith('.rs') || roleOf(path, tests.suites) !== 'code') return false;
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

async function withLockedPartsKept(
  scope: Scope,
  state: RunState,
  { access }: Task,
  change: Change,
): Promise<Correction | undefined> {
  const { store } = scope;
  const { path, before, after } = change;
  const { suites } = state.tests;
  const steersTests = access === 'code' && suites.length > 0 && hasLockedParts(path);
  if (!steersTests && !holdsScripts(path)) return undefined;
  const why = 'the parts that steer the tests and checks are locked, and were put back.';
  // A link's text says nothing of the content that a runner would read through it.
  if (after?.mode === symlinkMode && (steersTests || before)) return { entry: before, why };

  const [old, written] = await Promise.all(
    [before, after].map((entry) => entry && store.readText(entry.id)),
  );
  let kept = steersTests ? keepLockedParts(path, old, written, suites) : written;
  if (holdsScripts(path)) {
    // QA may mend a script that an agent wrote, but none of the user's.
    const original = access === 'code' ? old : await store.readFile(state.start, path);
    kept = keepCheckScripts(path, original, kept, guardedCommands(scope, state));
  }
  if (kept === written) return undefined;
  if (kept === undefined) return { entry: undefined, why };
  if (kept === old) return { entry: before, why };
  return {
    entry: { path, mode: (after ?? before)?.mode ?? '100644', id: await store.writeBlob(kept) },
    why,
  };
}
