import { updateLockfiles } from '../../src/engine/lockfiles.ts';
import { useCheckouts } from '../git/checkouts.ts';
import { writeFiles } from '../support/troupe.ts';

const { repository, begin } = useCheckouts();
const manifest = '[project]\nname = "app"\ndependencies = []\n';
const withSix = manifest.replace('[]', '["six"]');

/** Changes the manifest of a repository with this lockfile, where an install gives `updated`. */
async function change(lockfile, changedManifest, updated) {
  const { store, start, worktree } = await begin(
    repository({ 'pyproject.toml': manifest, [lockfile]: 'old' }),
  );
  writeFiles(worktree.dir, { 'pyproject.toml': changedManifest });
  const commit = await store.commit(await worktree.snapshot(), [start], 'Work');
  const runner = { store, resolveLockfile: async (_commit, path) => updated[path] };
  return store.readFile(await updateLockfiles(runner, start, commit), lockfile);
}

test('a new Python dependency brings its lockfile along', async () => {
  expect(await change('uv.lock', withSix, { 'uv.lock': 'new' })).toBe('new');
});

test('a lockfile that cannot be updated stays as it is', async () => {
  expect(await change('poetry.lock', withSix, {})).toBe('old');
});

test("another language's lockfile is left alone", async () => {
  expect(await change('yarn.lock', withSix, { 'yarn.lock': 'new' })).toBe('old');
});

test("a tool's settings do not affect the lockfile", async () => {
  const changed = `${manifest}[tool.ruff]\nfix = true\n`;
  expect(await change('poetry.lock', changed, { 'poetry.lock': 'new' })).toBe('old');
});
