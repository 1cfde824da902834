import { basename } from 'node:path';
import type { ChangeTask } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { hasLockedParts, keepLockedParts, roleOf } from '../../runners/index.ts';
import { isManifest } from '../../workspace/open-shell.ts';
import type { Change, TreeEntry } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';
import { keepCheckScripts } from './check-scripts.ts';
import { unlockedBy } from './expectations.ts';

export interface Locks {
  /** Why the path may not be changed, if so. */
  on(path: string): string | undefined;
  /** Puts back whatever was locked, however it came to be changed. */
  enforce(tree: string): Promise<{ tree: string; undone: string[] }>;
}

type Rule = (path: string) => string | undefined;

export async function locksFor(scope: Scope, state: RunState, access: ChangeTask['access']): Promise<Locks> {
  const { store, run } = scope;
  const rule = await { code: engineerRule, tests: testerRule, smoke: smokeRule }[access](scope, state);
  const on: Rule = (path) =>
    run.submodules.some((submodule) => path === submodule || path.startsWith(`${submodule}/`)) ? 'it belongs to a submodule.' : rule(path);

  async function lawful(change: Change): Promise<{ entry: TreeEntry | undefined; why: string } | undefined> {
    const why = on(change.path);
    if (why) return { entry: change.before, why };
    return access === 'code' && !unlockedBy(run)(change.path) ? withLockedPartsKept(scope, state, change) : undefined;
  }

  return {
    on,
    async enforce(tree) {
      const remove: TreeEntry[] = [];
      const put: TreeEntry[] = [];
      const undone: string[] = [];
      for (const change of await store.changes(await store.treeOf(state.commit), tree)) {
        const correction = await lawful(change);
        if (!correction) continue;
        if (change.after) remove.push(change.after);
        if (correction.entry) put.push(correction.entry);
        undone.push(`${change.path}: ${correction.why}`);
      }
      return { tree: undone.length > 0 ? await store.editTree(tree, remove, put) : tree, undone };
    },
  };
}

async function engineerRule({ store, run }: Scope, { base, tests, smoke }: RunState): Promise<Rule> {
  const supplied = new Set([...(await store.files(base)), ...tests.files]);
  const isUnlocked = unlockedBy(run);
  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check. If it is wrong, dispute it.';
    if (isUnlocked(path)) return undefined;
    const role = roleOf(path, tests.suites);
    if (role === 'settings') return tests.suites.length > 0 ? 'it steers the test runner, which only QA may do.' : undefined;
    return role !== 'code' && supplied.has(path) ? 'only QA may change a test. If it is wrong, dispute it.' : undefined;
  };
}

async function testerRule({ store }: Scope, { commit, tests, smoke }: RunState): Promise<Rule> {
  const existing = new Set(await store.files(commit));
  return (path) => {
    if (smoke?.files.includes(path)) return 'it is the smoke check.';
    const isShared = isManifest(path) || hasLockedParts(path) || basename(path) === '.gitignore';
    return existing.has(path) && roleOf(path, tests.suites) === 'code' && !isShared ? 'the product\'s code is the engineers\'.' : undefined;
  };
}

async function smokeRule({ store }: Scope, { commit, tests, smoke }: RunState): Promise<Rule> {
  const existing = new Set(await store.files(commit));
  return (path) => {
    if (smoke?.files.includes(path)) return undefined;
    const steersTests = roleOf(path, tests.suites) === 'settings' || isManifest(path);
    return existing.has(path) || steersTests ? 'a smoke check may only add scripts of its own.' : undefined;
  };
}

async function withLockedPartsKept(scope: Scope, state: RunState, change: Change): Promise<{ entry: TreeEntry | undefined; why: string } | undefined> {
  const { path, before, after } = change;
  if (!hasLockedParts(path)) return undefined;
  const why = 'the parts that steer the tests and checks are locked, and were put back.';
  // A link's text says nothing of the content that a runner would read through it.
  if (after?.mode === '120000' && state.tests.suites.length > 0) return { entry: before, why };

  const [old, written] = await Promise.all([before, after].map((entry) => entry && scope.store.readText(entry.id)));
  const commands = [...scope.run.settings.checks, ...(state.smoke ? [state.smoke.command] : [])];
  const withSettings = state.tests.suites.length > 0 ? keepLockedParts(path, old, written, state.tests.suites) : written;
  const kept = basename(path) === 'package.json' ? keepCheckScripts(old, withSettings, commands) : withSettings;
  if (kept === written) return undefined;
  if (kept === undefined || kept === old) return { entry: kept === undefined ? undefined : before, why };
  return { entry: { path, mode: (after ?? before)?.mode ?? '100644', id: await scope.store.writeBlob(kept) }, why };
}
