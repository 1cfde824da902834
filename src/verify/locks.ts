import type { RunSpec } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import { type Change, type Store, symlinkMode } from '../git/store.ts';
import { type Corrected, type Correction, correctChanges } from './corrections.ts';
import {
  createLockRule,
  createOpenSettingsTest,
  isNamedForTests,
  isSharedWithQa,
  listCheckCommands,
  listOwnFiles,
  type LockRule,
  traceChecks,
  type WriteAccess,
} from './lock-rules.ts';
import { holdsScripts, keepCheckScripts } from './locks/check-scripts.ts';
import { holdsCheckSettings, keepCheckSettings } from './locks/check-settings.ts';
import { findFilterLocks } from './locks/filters.ts';
import { createHookGuard } from './locks/install-hooks.ts';
import { keepOnlyAdditions } from './locks/manifests.ts';
import { hasLockedParts, keepLockedParts } from './locks/parts.ts';
import { getFileRole } from './locks/roles.ts';
import { differOnlyInTests } from './locks/rust.ts';
import { createUnlockMatcher } from './unlock.ts';

/** What one agent may not change. */
export interface Locks {
  explain: LockRule;
  /** Puts back whatever was locked, however it came to be changed. `undone` has what the agent should hear of. */
  enforce(tree: string): Promise<Corrected>;
}

/** Source files that QA may not add. Rust is left out: without a crate to import, its tests do not get as far as failing. */
const sourceFile = /\.([cm]?[jt]sx?|py|go|java|kt)$/;
const scaffolding = /(^|\/)(__init__\.py|setup\.py|\.[^/]*|[^/]*\.config\.[^/]*|[^/]*\.d\.ts)$/;

export async function createLocks(
  store: Store,
  run: RunSpec,
  state: RunState,
  task: WriteAccess,
): Promise<Locks> {
  const explain = await createLockRule(store, run, state, task);
  const keepHooks = await createHookGuard(store, state.start);
  const own = task.access === 'tests' ? await listOwnFiles(store, state) : [];

  async function findCorrection(change: Change): Promise<Correction | undefined> {
    const why = explain(change.path);
    if (why) return { entry: change.before, why };
    if (own.includes(change.path)) return undefined;
    if (task.access === 'tests' && isNewSourceFile(change, state)) return { entry: undefined };
    if (task.access === 'tests' && (await changesRustSource(store, state, change))) {
      return {
        entry: change.before,
        why: "only the tests in it are yours. The rest is the engineers'.",
      };
    }
    if (createUnlockMatcher(run)(change.path)) return undefined;
    const manifest = task.access === 'tests' ? await keepManifest(store, state, change) : undefined;
    const rest = { ...change, after: manifest ? manifest.entry : change.after };
    const hooks = await keepHooks(rest);
    const last = hooks ? { ...rest, after: hooks.entry } : rest;
    return (await restoreLockedParts(store, run, state, task, last)) ?? hooks ?? manifest;
  }

  return {
    explain,
    async enforce(tree) {
      const changes = await store.listChanges(await store.getTree(state.commit), tree);
      const filtered = await findFilterLocks(store, run, state.commit, changes);
      return correctChanges(store, state.commit, tree, (change) => {
        const why = filtered.get(change.path);
        return why ? { entry: change.before, why } : findCorrection(change);
      });
    },
  };
}

/** True of source code that QA added. Models asked for tests often write it too, and then no test fails. */
function isNewSourceFile({ path, before }: Change, { tests, modules }: RunState): boolean {
  return (
    !before &&
    sourceFile.test(path) &&
    !scaffolding.test(path) &&
    (!isNamedForTests(path) || modules.some(({ files }) => files.includes(path))) &&
    getFileRole(path, tests.suites) === 'code'
  );
}

/** Whether QA changed more than the unit tests in a Rust source file. A stub that it just wrote is its own. */
async function changesRustSource(
  store: Store,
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

/** Takes only what QA has added to a manifest. One that it has just created is its own. */
async function keepManifest(
  store: Store,
  { start, commit, tests }: RunState,
  { path, before, after }: Change,
): Promise<Correction | undefined> {
  if (!before || path.endsWith('.rs') || !isSharedWithQa(path)) return undefined;
  if (getFileRole(path, tests.suites) !== 'code') return undefined;
  const original = await store.readFile(start, path);
  if (original === undefined && tests.writtenAt === commit) return undefined;
  const why = 'you may add to it, and change nothing else. What it had was put back.';
  if (!after || after.mode === symlinkMode) return { entry: before, why };

  const [old, written] = [await store.readText(before.id), await store.readText(after.id)];
  const { text, isRefused } = keepOnlyAdditions(path, original, old, written);
  if (text === written) return undefined;
  const entry = text === old ? before : { ...before, id: await store.writeBlob(text) };
  return { entry, why: isRefused ? why : undefined };
}

async function restoreLockedParts(
  store: Store,
  run: RunSpec,
  state: RunState,
  { access }: WriteAccess,
  change: Change,
): Promise<Correction | undefined> {
  const { path, before, after } = change;
  const { suites } = state.tests;
  const configuresTests = access === 'code' && suites.length > 0 && hasLockedParts(path);
  const { lines } = holdsCheckSettings(path)
    ? await traceChecks(store, run, state, state.start)
    : { lines: [] };
  const configuresChecks =
    lines.length > 0 &&
    !(await createOpenSettingsTest(store, run, state))(path) &&
    (await store.listFiles(state.start)).length > 0;
  if (!configuresTests && !configuresChecks && !holdsScripts(path)) return undefined;
  const why = 'the parts that configure the tests and checks are locked, and were put back.';
  // A link's text says nothing of the content that a runner would read through it.
  if (after?.mode === symlinkMode && (configuresTests || before)) return { entry: before, why };

  const [old, written] = await Promise.all(
    [before, after].map((entry) => entry && store.readText(entry.id)),
  );
  let kept = configuresTests ? keepLockedParts(path, old, written, suites) : written;
  if (holdsScripts(path)) {
    // QA may fix a script that an agent wrote, but none of the user's.
    const original = access === 'code' ? old : await store.readFile(state.start, path);
    const tests = access === 'code' ? suites.map((suite) => suite.command) : [];
    const commands = await listCheckCommands(store, run, state);
    kept = keepCheckScripts(path, original, kept, { ...commands, tests });
  }
  if (configuresChecks) kept = keepCheckSettings(path, old, kept, lines);
  if (kept === written) return undefined;
  if (kept === undefined) return { entry: undefined, why };
  if (kept === old) return { entry: before, why };
  return {
    entry: { path, mode: (after ?? before)?.mode ?? '100644', id: await store.writeBlob(kept) },
    why,
  };
}
