import { createHookGuard } from '../../src/verify/locks/install-hooks.ts';
import { folderWith } from '../environment/sandbox/support.ts';
import { startRun } from '../support/checkout.ts';

const scripts = {
  prepare: 'npm run generate',
  generate: 'node tools/generate.js',
  start: 'node .',
};
const system =
  '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n';
const setup =
  'from setuptools import setup\nsetup(name="a", version="1", install_requires=["six"])\n';
const repository = {
  'package.json': { scripts },
  'tools/generate.js': '',
  'api/pyproject.toml': system,
  'old/setup.py': setup,
};

const locking = (resolved, range = '1') => ({
  packages: { '': { dependencies: { a: range } }, 'node_modules/a': { resolved } },
});

async function isPutBack(files, path, content) {
  const { store, start, commit } = await startRun({}, folderWith(), files);
  const [change] = await store.listChanges(start, await commit({ [path]: content }));
  return (await (await createHookGuard(store, start))(change)) !== undefined;
}

test.each([
  ['package.json', { scripts: { ...scripts, postinstall: 'node own.js' } }, true],
  ['package.json', { scripts: { ...scripts, generate: 'node own.js' } }, true],
  ['package.json', { scripts: { ...scripts, start: 'node app' }, dependencies: { a: '1' } }, false],
  ['local/package.json', { scripts: { install: 'node own.js' } }, true],
  ['package-lock.json', locking('https://registry.npmjs.org/a/-/a-1.0.0.tgz'), false],
  ['package-lock.json', locking('https://registry.npmjs.org/b/-/b-1.0.0.tgz'), true],
  ['package-lock.json', locking('file:own.tgz'), true],
  ['package-lock.json', locking('file:own.tgz', 'file:own.tgz'), false],
  ['yarn.lock', 'a@^1.0.0:\n  version "1.0.0"\n  resolved "file:own.tgz"\n', true],
  ['tools/generate.js', 'own()', true],
  ['.pnpmfile.cjs', 'own()', true],
  ['api/pyproject.toml', `${system}backend-path = ["."]\n`, true],
  [
    'api/pyproject.toml',
    `${system}[tool.hatch.build.targets.wheel.hooks.custom]\npath = "own.py"\n`,
    true,
  ],
  ['api/pyproject.toml', `${system}[project]\ndependencies = ["six"]\n`, false],
  ['api/setup.py', setup, true],
  ['old/setup.py', `import own\n${setup}`, true],
  [
    'old/setup.py',
    setup.replace('["six"]', '["six", "attrs"], extras_require={"a": ["b"]}').replace('"1"', '"2"'),
    false,
  ],
])('%s changed to %j is put back: %s', async (path, content, expected) => {
  expect(await isPutBack(repository, path, content)).toBe(expected);
});

test('a new project may have hooks', async () => {
  expect(await isPutBack({}, 'package.json', { scripts })).toBe(false);
});
