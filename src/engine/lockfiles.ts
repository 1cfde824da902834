import { basename, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Notify } from '../core/errors.ts';
import { type Change, type Store, symlinkMode, type TreeEntry } from '../git/store.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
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
 * Returns `commit`, with a commit on top that updates the lockfiles if its changes since `parent` call
 * for one. Agents have no network to do that, and `npm ci` would fail on their branch.
 */
export async function updateLockfiles(
  runner: CleanRunner,
  parent: string,
  commit: string,
  notify: Notify,
): Promise<string> {
  const { store } = runner;
  const changed: string[] = [];
  for (const change of await store.listChanges(parent, commit))
    if (await changesDependencies(store, change)) changed.push(change.path);
  if (changed.length === 0) return commit;
  const tracked = (await store.listEntries(commit)).filter(
    ({ path, mode }) => lockfile.test(path) && mode !== symlinkMode,
  );
  if (tracked.length === 0) return commit;

  const texts = await runner.resolveLockfiles(commit);
  const updated: TreeEntry[] = [];
  for (const entry of tracked) {
    const text = texts[entry.path];
    if (text === undefined) warnIfStale(notify, entry.path, changed);
    const id = text === undefined ? entry.id : await store.writeBlob(text);
    if (id !== entry.id) updated.push({ ...entry, id });
  }
  return updated.length === 0
    ? commit
    : store.commit(await store.editTree(commit, [], updated), [commit], 'Update the lockfile\n');
}

/** Poetry cannot lock without running packages' code, and uv may be absent or unable to. */
function warnIfStale(notify: Notify, path: string, changed: string[]): void {
  const tool = /^(uv|poetry)\./.exec(basename(path))?.[1];
  if (!tool || !changed.includes(posix.join(posix.dirname(path), 'pyproject.toml'))) return;
  notify(`${path} could not be brought up to date. Run \`${tool} lock\` on the delivered branch.`);
}

async function changesDependencies(
  store: Store,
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

export function isLockfile(path: string): boolean {
  return lockfile.test(path);
}
