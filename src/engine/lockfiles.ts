import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { RunState } from '../core/state.ts';
import { isLockfile } from '../environment/install/manifests.ts';
import { parsePackageJson } from '../environment/package-json.ts';
import { type Change, type Store, symlinkMode, type TreeEntry } from '../git/store.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { parseToml } from '../verify/locks/toml.ts';
import { getValueAt } from '../verify/locks/values.ts';

const managerFile =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-.*\.yaml|yarn\.lock|bun\.lockb?)$/;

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
 * for one. An agent may edit a manifest by hand, and `npm ci` would then fail on its branch.
 */
export async function updateLockfiles(
  runner: CleanRunner,
  parent: string,
  commit: string,
): Promise<string> {
  const { store } = runner;
  const changed: string[] = [];
  for (const change of await store.listChanges(parent, commit))
    if (await changesDependencies(store, change)) changed.push(change.path);
  if (changed.length === 0) return commit;
  const isAffected = (path: string): boolean =>
    changed.some(
      (manifest) =>
        getManifestPattern(path).test(manifest) &&
        `./${manifest}`.startsWith(dirname(`./${path}`) + '/'),
    );
  const tracked = (await store.listEntries(commit)).filter(
    ({ path, mode }) =>
      isLockfile(path) &&
      mode !== symlinkMode &&
      !/(^|\/)(fixtures?|testdata)\//.test(path) &&
      isAffected(path),
  );
  const updated: TreeEntry[] = [];
  for (const entry of tracked) {
    const input = await runner.resolveLockfile(commit, entry.path);
    const id = input ? await store.git(['hash-object', '-w', '--stdin'], { input }) : entry.id;
    if (id !== entry.id) updated.push({ ...entry, id });
  }
  return updated.length === 0
    ? commit
    : store.commit(await store.editTree(commit, [], updated), [commit], 'Update the lockfile\n');
}

/** Returns `commit`, with a commit on top that adds npm's lockfile if a new project needs one for `npm ci`. */
export async function addLockfile(
  runner: CleanRunner,
  { start }: RunState,
  commit: string,
): Promise<string> {
  const { store } = runner;
  if ((await store.listEntries(start)).length > 0) return commit;
  const manifest = parsePackageJson((await store.readFile(commit, 'package.json')) ?? '') ?? {};
  const hasPackages =
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  const hasManager =
    'packageManager' in manifest ||
    (await store.listFiles(commit)).some((path) => managerFile.test(path));
  if (!hasPackages || hasManager) return commit;

  const path = 'package-lock.json';
  async function commitLockfile(content: string | Buffer): Promise<string> {
    const entry = { path, mode: '100644', id: await store.writeBlob(content) };
    return store.commit(await store.editTree(commit, [], [entry]), [commit], 'Add the lockfile\n');
  }
  const content = await runner.resolveLockfile(
    await commitLockfile('{\n  "lockfileVersion": 3\n}\n'),
    path,
  );
  return content ? commitLockfile(content) : commit;
}

/** Returns the pattern of the files that a lockfile must agree with. */
function getManifestPattern(lockfile: string): RegExp {
  if (lockfile.endsWith('go.sum')) return /go\.mod$/;
  if (lockfile.endsWith('Cargo.lock')) return /Cargo\.toml$/;
  return /(uv|poetry|pdm|Pipfile)\.lock$/.test(lockfile) ? /pyproject\.toml$/ : /\.(json|yaml)$/;
}

async function changesDependencies(
  store: Store,
  { path, before, after }: Change,
): Promise<boolean> {
  const name = basename(path);
  if (!['package.json', 'pyproject.toml'].includes(name))
    return ['Cargo.toml', 'go.mod', 'pnpm-workspace.yaml'].includes(name);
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
