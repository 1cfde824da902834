import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parsePackageJson } from '../../runners/detect/tree.ts';
import type { Change, TreeEntry } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';

const lockfile = /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|Cargo\.lock)$/;

/**
 * Agents have no network, so they cannot bring a lockfile up to date, and `npm ci` would fail on their branch. Gives
 * `commit`, with a commit on top if what it changed since `parent` calls for one.
 */
export async function withLockfiles(scope: Scope, parent: string, commit: string): Promise<string> {
  const { store } = scope;
  const changed = await Promise.all((await store.changes(parent, commit)).map((change) => changesDependencies(scope, change)));
  if (!changed.includes(true)) return commit;
  const tracked = (await store.entries(commit)).filter(({ path, mode }) => lockfile.test(path) && mode !== '120000');
  if (tracked.length === 0) return commit;

  const bench = await scope.benches.open(commit, scope.notify, 'check');
  const texts = await bench.shell.lockfiles(scope.signal).finally(bench.release);
  const updated: TreeEntry[] = [];
  for (const entry of tracked) {
    const text = texts[entry.path];
    const id = text === undefined ? entry.id : await store.writeBlob(text);
    if (id !== entry.id) updated.push({ ...entry, id });
  }
  return updated.length === 0 ? commit : store.commit(await store.editTree(commit, [], updated), [commit], 'Update the lockfile\n');
}

async function changesDependencies({ store }: Scope, { path, before, after }: Change): Promise<boolean> {
  if (basename(path) !== 'package.json') return ['Cargo.toml', 'pnpm-workspace.yaml'].includes(basename(path));
  const [old, current] = await Promise.all([before, after].map(async (entry) => {
    const fields = Object.entries(parsePackageJson(entry ? await store.readText(entry.id) : '') ?? {});
    return fields.filter(([key]) => /dependencies$|^(name|workspaces|overrides|resolutions|pnpm)$/i.test(key));
  }));
  return !isDeepStrictEqual(old, current);
}
