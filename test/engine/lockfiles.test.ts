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
  const notices = [];
  const runner = { store, resolveLockfiles: async () => updated };
  return {
    lock: await store.readFile(
      await updateLockfiles(runner, start, commit, (text) => notices.push(text)),
      lockfile,
    ),
    notices,
  };
}

test('a new Python dependency brings its lockfile along', async () => {
  expect(await change('uv.lock', withSix, { 'uv.lock': 'new' })).toEqual({
    lock: 'new',
    notices: [],
  });
});

test('a lockfile that is left behind is named, with the command that updates it', async () => {
  expect(await change('poetry.lock', withSix, {})).toEqual({
    lock: 'old',
    notices: [expect.stringContaining('`poetry lock`')],
  });
});

test("a tool's settings do not affect the lockfile", async () => {
  expect(await change('poetry.lock', `${manifest}[tool.ruff]\nfix = true\n`, {})).toEqual({
    lock: 'old',
    notices: [],
  });
});
