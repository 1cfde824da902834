import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { slow } from '../../support/slow.ts';
import { folderWith, get, serve, shellWith, write } from '../sandbox/support.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

/** Makes a registry on the loopback, which wants a token, the user's own. Each package is its files. */
async function useRegistry(packages) {
  const tarballs = Object.fromEntries(
    Object.entries(packages).map(([name, files]) => {
      const root = folderWith();
      write(join(root, 'package'), {
        ...files,
        'package.json': { name, version: '1.0.0', ...files['package.json'] },
      });
      return [name, execFileSync('tar', ['-cz', '-C', root, 'package'])];
    }),
  );
  const registry = await serve((request, response) => {
    const [, name, isTarball] = request.url.split('/');
    if (request.headers.authorization !== 'Bearer SECRET') return response.writeHead(401).end();
    if (!tarballs[name]) return response.writeHead(404).end('{}');
    if (isTarball) return response.end(tarballs[name]);
    const shasum = createHash('sha1').update(tarballs[name]).digest('hex');
    const dist = { tarball: `${registry.url}/${name}/-/${name}-1.0.0.tgz`, shasum };
    const release = { name, version: '1.0.0', ...packages[name]['package.json'], dist };
    response.end(
      JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': release } }),
    );
  });
  for (const name of Object.keys(process.env))
    if (/^npm_config_/i.test(name)) Reflect.deleteProperty(process.env, name);
  const home = folderWith({
    '.npmrc': `registry=${registry.url}/\n//127.0.0.1:${registry.port}/:_authToken=SECRET\n`,
  });
  Object.assign(process.env, {
    HOME: home,
    XDG_CACHE_HOME: join(home, '.cache'),
    NO_PROXY: '127.0.0.1',
  });
  return { ...registry, home };
}

const exporting = (value) => ({ 'index.js': `module.exports = '${value}'` });

test("installs once through the user's registry, read-only, and again when a manifest changes", async () => {
  await useRegistry({
    one: {
      ...exporting('one'),
      'package.json': { bin: { greet: 'greet.js' } },
      'greet.js': '#!/bin/sh\necho hello',
    },
    two: exporting('two'),
  });
  const files = { 'package.json': { dependencies: { one: '^1' } } };
  const [first, second] = [shellWith(sandbox, files), shellWith(sandbox, files)];
  const outputs = await Promise.all([
    first.output(`node -p 'require("one")'`),
    second.output('npm install >/dev/null && greet'),
  ]);
  expect(outputs).toEqual(['one', 'hello']);
  expect([...first.notices, ...second.notices]).toEqual(['Installing packages with npm']);

  for (const command of [
    'echo x > node_modules/one/index.js',
    'mkdir node_modules/new',
    'mv node_modules old',
  ]) {
    expect({ command, ...(await first.run(command)) }).not.toMatchObject({ exitCode: 0 });
  }
  await first.output('mkdir node_modules/.cache/tool && touch node_modules/.vite-temp/config.mjs');
  expect(await second.output('ls node_modules/.cache')).toBe('');
  expect(readdirSync(first.dir).sort()).toEqual(['node_modules', 'package.json']);

  write(first.dir, { 'package.json': { dependencies: { one: '^1', two: '^1' } } });
  expect(await first.output(`node -p 'require("two")'`)).toBe('two');
  write(first.dir, { 'package.json': { dependencies: { misspelt: '^1' } } });
  expect(await first.run('true')).toMatchObject({
    exitCode: 1,
    output: expect.stringMatching(/package.json did not install[^]*misspelt/),
  });
});

test("a lockfile is brought up to date, without the address of the user's mirror", async () => {
  const registry = await useRegistry({ one: exporting('one') });
  const lock = `${JSON.stringify({ name: 'app', lockfileVersion: 3, packages: { '': { name: 'app', license: 'MIT' } } }, null, 4)}\n`;
  const manifest = { name: 'app', license: 'MIT', dependencies: { one: '^1' } };
  const shell = shellWith(sandbox, { 'package.json': manifest, 'package-lock.json': lock });
  const { 'package-lock.json': text } = await shell.updateLockfiles();
  expect(JSON.parse(text).packages).toMatchObject({
    '': { license: 'MIT', dependencies: { one: '^1' } },
    'node_modules/one': { resolved: 'https://registry.npmjs.org/one/-/one-1.0.0.tgz' },
  });
  expect(await shell.output('npm ci')).toContain('already installed');
  expect([text.includes(registry.url), text.startsWith('{\n    "name"')]).toEqual([false, true]);
});

test("a package's script runs, but reaches neither the host's loopback nor the token; the tree's own does not run", async () => {
  const listener = await serve();
  const postinstall = `(${get(listener.url)}; env; cat ~/.npmrc; grep -rs _authToken "$HOME/../..") > seen.txt; true`;
  await useRegistry({ nosy: { 'package.json': { scripts: { postinstall } } } });
  const shell = shellWith(sandbox, {
    'package.json': { scripts: { preinstall: get(listener.url) }, dependencies: { nosy: '1' } },
  });
  const seen = await shell.output('cat node_modules/nosy/seen.txt');
  expect(seen).toMatch(/^refused/);
  expect(seen).not.toContain('SECRET');
  expect(listener.requests).toEqual([]);
});

test("a tree's .npmrc cannot redirect the download", async () => {
  const other = await serve();
  await useRegistry({ one: exporting('one') });
  const shell = shellWith(sandbox, {
    '.npmrc': `registry=${other.url}\nproxy=${other.url}\n`,
    'package.json': { dependencies: { one: '1' } },
  });
  expect(await shell.output(`node -p 'require("one")'`)).toBe('one');
  expect(other.requests).toEqual([]);
});

test('a registry that refuses the user is no fault for an agent to fix', async () => {
  const { home, url } = await useRegistry({ one: exporting('one') });
  write(home, { '.npmrc': `registry=${url}/\n` });
  const running = shellWith(sandbox, { 'package.json': { dependencies: { one: '1' } } }).run(
    'true',
  );
  await expect(running).rejects.toMatchObject({ name: 'UserError' });
});

test('nor is a registry that is down', async () => {
  const { home } = await useRegistry({});
  const down = await serve((request, response) => response.writeHead(503).end());
  write(home, { '.npmrc': `registry=${down.url}/\nfetch-retries=0\n` });
  const running = shellWith(sandbox, { 'package.json': { dependencies: { one: '1' } } }).run(
    'true',
  );
  await expect(running).rejects.toThrow('could not be reached');
});

const monorepo = (word, root = {}, link = '1.0.0') => ({
  'package.json': { private: true, workspaces: ['packages/*'], ...root },
  'packages/app/package.json': {
    name: 'app',
    version: '1.0.0',
    dependencies: { lib: link },
    scripts: { start: `node -p 'require("lib")'` },
  },
  'packages/lib/package.json': {
    name: 'lib',
    version: '1.0.0',
    bin: { node: 'fake.js' },
    dependencies: { 'is-number': '7.0.0' },
  },
  'packages/lib/index.js': `module.exports = require('is-number')(1) && '${word}'`,
  'packages/lib/fake.js': '#!/bin/sh\necho fake',
});

const workspaces = [
  ['npm', (word) => monorepo(word)],
  [
    'pnpm',
    (word) => ({
      ...monorepo(word, { packageManager: 'pnpm@9.1.0' }, 'workspace:*'),
      'pnpm-workspace.yaml': 'packages: [packages/*]',
      '.pnpmfile.cjs': '',
    }),
  ],
  ['yarn', (word) => ({ ...monorepo(word), 'yarn.lock': '# yarn lockfile v1\n' })],
  ['yarn', (word) => monorepo(word, { packageManager: 'yarn@4.5.0' }, 'workspace:*')],
];

for (const [index, [manager, files]] of workspaces.entries())
  slow(test, manager !== 'npm')(
    `${manager} workspace links resolve inside each worktree (${index})`,
    async () => {
      const [first, second] = [
        shellWith(sandbox, files('first')),
        shellWith(sandbox, files('second')),
      ];
      expect(await first.output(`cd packages/app && ${manager} run --silent start`)).toMatch(
        /^first$/m,
      );
      expect(await second.output(`cd packages/app && node -p 'require("lib")'`)).toBe('second');
    },
  );

slow(test)('a command that its install script turns into a binary runs under pnpm', async () => {
  const shell = shellWith(sandbox, {
    'package.json': { packageManager: 'pnpm@10.0.0', dependencies: { esbuild: '0.25.0' } },
  });
  expect(await shell.output('esbuild --version')).toBe('0.25.0');
});

test('with no sandbox, each worktree gets a copy in which workspace links resolve too', async () => {
  const shell = shellWith(await openSandbox({ mode: 'none' }), monorepo('own'));
  expect(await shell.output(`node -p 'require("lib")'`)).toBe('own');
});

test('a manifest with no dependencies, and a specimen, cost no install', async () => {
  const shell = shellWith(sandbox, {
    'package.json': '\uFEFF{"type":"module"}',
    'test/fixtures/a/package.json': '{ broken',
  });
  await shell.output('true');
  expect(shell.notices).toEqual([]);
  expect(existsSync(join(shell.dir, 'node_modules'))).toBe(false);
});

test('a broken project in a subfolder is mentioned only when a command fails', async () => {
  const shell = shellWith(sandbox, { 'site/package.json': '{ broken' });
  expect(await shell.output('echo fine')).toBe('fine');
  expect((await shell.run('false')).output).toContain('site/package.json cannot be read');
});

test("a granted node_modules takes the install's place", async () => {
  const repo = folderWith({ 'node_modules/private/index.js': 'module.exports = "theirs"' });
  const granting = await openSandbox({
    mode: 'auto',
    grants: { [repo]: { ports: [], env: [], files: ['node_modules'] } },
  });
  const shell = shellWith(
    granting,
    { 'package.json': { dependencies: { private: 'owner/private' } } },
    { repo },
  );
  expect(await shell.output(`node -p 'require("private")'`)).toBe('theirs');
});
