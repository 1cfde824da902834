import { basename, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Scope } from '../activities/scope.ts';
import { type Change, symlinkMode, type TreeEntry } from '../git/store.ts';
import { parseToml } from '../verify/locks/toml.ts';
import { getValueAt } from '../verify/locks/values.ts';
import { parsePackageJson } from '../verify/runners/detect/tree.ts';

const lockfile =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|(Cargo|uv|poetry)\.lock)$/;
const pythonDependencies = [
  'project.version',
  'project.requires-python',
  'project.dependencies',
  'project.optional-dependencies',
  'dependency-groups',
  'tool.uv',
  'tool.poetry.dependencies',
  'tool.poetry.dev-dependencies',
  'tool.poetry.group',
  'tool.poetry.extras',
];

/**
 * Agents have no network, so they cannot bring a lockfile up to date, and `npm ci` would fail on their branch. Gives
 * `commit`, with a commit on top if what it changed since `parent` calls for one.
 */
export async function updateLockfiles(
  scope: Scope,
  parent: string,
  commit: string,
): Promise<string> {
  const { store } = scope;
  const changed: string[] = [];
  for (const change of await store.listChanges(parent, commit))
    if (await changesDependencies(scope, change)) changed.push(change.path);
  if (changed.length === 0) return commit;
  const tracked = (await store.listEntries(commit)).filter(
    ({ path, mode }) => lockfile.test(path) && mode !== symlinkMode,
  );
  if (tracked.length === 0) return commit;

  const checkout = await scope.benches.open(commit, scope.notify, 'check');
  const texts = await checkout.shell.lockfiles(scope.signal).finally(checkout.release);
  const updated: TreeEntry[] = [];
  for (const entry of tracked) {
    const text = texts[entry.path];
    if (text === undefined) warnIfStale(scope, entry.path, changed);
    const id = text === undefined ? entry.id : await store.writeBlob(text);
    if (id !== entry.id) updated.push({ ...entry, id });
  }
  return updated.length === 0
    ? commit
    : store.commit(await store.editTree(commit, [], updated), [commit], 'Update the lockfile\n');
}

/** Poetry cannot lock without running packages' code, and uv may be absent or unable to. */
function warnIfStale({ notify }: Scope, path: string, changed: string[]): void {
  const tool = /^(uv|poetry)\./.exec(basename(path))?.[1];
  if (!tool || !changed.includes(posix.join(posix.dirname(path), 'pyproject.toml'))) return;
  notify(`${path} could not be brought up to date. Run \`${tool} lock\` on the delivered branch.`);
}

async function changesDependencies(
  { store }: Scope,
  { path, before, after }: Change,
): Promise<boolean> {
  const name = basename(path);
  if (!['package.json', 'pyproject.toml'].includes(name))
    return ['Cargo.toml', 'pnpm-workspace.yaml'].includes(name);
  const [old, current] = await Promise.all(
    [before, after].map(async (entry) => {
      const text = entry ? await store.readText(entry.id) : '';
      if (name === 'pyproject.toml')
        return pythonDependencies.map((key) => getValueAt(parseToml(text), key.split('.')));
      const fields = Object.entries(parsePackageJson(text) ?? {});
      return fields.filter(([key]) =>
        /dependencies$|^(name|workspaces|overrides|resolutions|pnpm)$/i.test(key),
      );
    }),
  );
  return !isDeepStrictEqual(old, current);
}
