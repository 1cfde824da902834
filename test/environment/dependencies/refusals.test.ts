import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isManifest } from '../../../src/environment/dependencies/manifests.ts';
import { checkedLockfile } from '../../../src/environment/dependencies/node/lockfiles.ts';
import { Tree } from '../../../src/environment/dependencies/tree.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { folderWith, serve, shellWith } from '../sandbox/support.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

const needing = (specifier, more = {}) => ({
  'package.json': { dependencies: { a: specifier }, ...more },
});
const foreign = 'not in a package registry';

test.each([
  ['an npm URL', (url) => needing(`${url}/a.tgz`), foreign],
  ['an npm git repository', (url) => needing(`git+${url}/a.git`), foreign],
  ['an npm override', (url) => needing('1', { overrides: { b: { c: `${url}/c.tgz` } } }), foreign],
  ['an npm path outside the tree', () => needing('file:../a'), 'outside the repository'],
  ['an npm archive', () => ({ ...needing('file:a.tgz'), 'a.tgz': '' }), 'only the user may add'],
  [
    'a pnpm patch',
    () => ({
      ...needing('1', { pnpm: { patchedDependencies: { a: 'a.patch' } } }),
      'a.patch': '',
    }),
    'only the user may add',
  ],
  [
    'an npm lockfile',
    (url) => ({
      ...needing('1'),
      'package-lock.json': { packages: { 'node_modules/a': { resolved: url } } },
    }),
    foreign,
  ],
  [
    'an npm name',
    (url) => ({ 'package.json': { dependencies: { [url]: '1' } } }),
    "not a package's name",
  ],
  [
    'a yarn lockfile',
    (url) => ({ ...needing('1'), 'yarn.lock': `a@1:\n  resolved "${url.slice(5)}/a.tgz"` }),
    foreign,
  ],
  [
    'a pnpm lockfile',
    (url) => ({
      ...needing('1'),
      'pnpm-lock.yaml': `packages: { a@1: { resolution: { tarball: ${url} } } }`,
    }),
    foreign,
  ],
  ['a broken package.json', () => ({ 'package.json': '{' }), 'package.json cannot be read'],
  ['a pip URL', (url) => ({ 'requirements.txt': `a @ ${url}/a.tar.gz` }), foreign],
  ['a pip git repository', (url) => ({ 'requirements.txt': `-e git+${url}/a.git#egg=a` }), foreign],
  [
    'a pip option in pyproject.toml',
    (url) => ({ 'pyproject.toml': `[project]\ndependencies = ["a\\n-i ${url}"]` }),
    foreign,
  ],
  [
    'a pip file outside the tree',
    () => ({ 'requirements.txt': '-r ../other.txt' }),
    'not a file in the repository',
  ],
  [
    'a requirements file in UTF-16',
    () => ({ 'requirements.txt': 'a\0\r\0\n\0' }),
    'Save it as UTF-8',
  ],
  [
    'a uv git source',
    (url) => ({ 'pyproject.toml': `[project]\n[tool.uv.sources]\na = { git = "${url}" }` }),
    foreign,
  ],
])('%s fails the command, and nothing is fetched', async (_, filesFor, message) => {
  const server = await serve();
  const result = await shellWith(sandbox, filesFor(server.url)).run('true');
  expect(result).toMatchObject({ exitCode: 1, output: expect.stringContaining(message) });
  expect(server.requests).toEqual([]);
});

test.each([
  [
    'yarn.lock',
    'simple-git@3.1.0:\n  resolved "https://registry.yarnpkg.com/a.tgz#00"\n  dependencies:\n    simple-git: "npm:^3"',
  ],
  [
    'pnpm-lock.yaml',
    'packages: { simple-git@3.1.0: { deprecated: "see https://a.invalid", dependencies: { repo: ^1 } } }',
  ],
  [
    'package-lock.json',
    '{"packages":{"a":{"resolved":"packages/a","funding":[{"url":"https://a.invalid"}]}}}',
  ],
])('an ordinary %s is let through', (name, text) => {
  expect(checkedLockfile(new Tree(folderWith({ [name]: text }), [], undefined), name)).toMatch(
    /simple-git|funding/,
  );
});

test('a manifest that is a symlink out of the worktree is not read', async () => {
  const shell = shellWith(sandbox);
  symlinkSync(join(folderWith({ key: 'SECRET=/1' }), 'key'), join(shell.dir, 'requirements.txt'));
  expect((await shell.run('true')).output).not.toContain('SECRET');
});

test("a missing toolchain is the user's to fix", async () => {
  process.env.PATH = `${folderWith({ 'bin/go': '#!/bin/sh\necho go: not found; exit 127' })}/bin:${process.env.PATH}`;
  await expect(shellWith(sandbox, { 'go.mod': 'module a' }).run('true')).rejects.toThrow(
    /needs Go[^]*put it on PATH/,
  );
});

test('a failed install command is told how dependencies are added', async () => {
  expect((await shellWith(sandbox).run('false && npm install left-pad')).output).toContain(
    'name it in the manifest',
  );
});

test('isManifest knows manifests by name', () => {
  const paths = [
    'a/package.json',
    'requirements-dev.txt',
    'requirements/test.txt',
    'go.mod',
    'notes.txt',
    'src/package.json.ts',
  ];
  expect(paths.filter(isManifest)).toEqual(paths.slice(0, 4));
});
