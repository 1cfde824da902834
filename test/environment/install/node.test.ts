import { UserError } from '../../../src/core/errors.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { slow } from '../../support/slow.ts';
import { folderWith, get, serve, shellWith, toShell, write } from '../sandbox/support.ts';
import { token, useHome, useRegistry } from './registry.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

const print = (name) => `node -p 'require("${name}")'`;
const needing = (...names) => ({
  dependencies: Object.fromEntries(names.map((name) => [name, '1'])),
});

for (const mode of ['auto', 'none'])
  slow(test, mode === 'none')(
    `an install is made once, and no checkout's changes to it reach another (sandbox ${mode})`,
    async () => {
      const registry = await useRegistry({ one: {} });
      const agent = await shellWith(
        await openSandbox({ mode }),
        { 'package.json': needing('one') },
        { purpose: 'agent' },
      );
      await agent.output(`echo 'module.exports = "changed"' > node_modules/one/index.js`);
      expect(await agent.output(print('one'))).toBe('changed');
      await agent.output('rm -r node_modules');
      await agent.release();
      const asked = registry.requests.length;

      for (const purpose of ['check', 'agent']) {
        const next = toShell(await agent.open(purpose));
        expect(await next.output(`${print('one')} && touch node_modules/one/cache`)).toBe('one');
        expect(await next.snapshot()).toBe(await agent.store.getTree(agent.start));
      }
      expect(registry.requests).toHaveLength(asked);
    },
  );

test("an agent's own `npm install` leaves a lockfile that names no mirror, and finds no token", async () => {
  await useRegistry({ one: {} });
  const agent = await shellWith(sandbox, { 'package.json': { name: 'app' } }, { purpose: 'agent' });
  const lock = JSON.parse(await agent.output('npm install --silent one && cat package-lock.json'));
  expect(lock.packages['node_modules/one'].resolved).toBe(
    'https://registry.npmjs.org/one/-/one-1.0.0.tgz',
  );
  expect(
    (await agent.run(`env; grep -rs SECRET . "$HOME" ${process.env.HOME}`)).output,
  ).not.toContain(token);
});

slow(test)('a new dependency does not build the others again', async () => {
  await useRegistry({
    compiled: {
      'package.json': {
        scripts: { install: `node -p '"module.exports=" + Math.random()' > index.js` },
      },
    },
    two: {},
  });
  const first = await shellWith(sandbox, { 'package.json': needing('compiled') });
  const mark = await first.output(print('compiled'));
  const changed = { 'package.json': needing('compiled', 'two') };
  const check = toShell(await first.open('check', await first.commit(changed)));
  const agent = toShell(await first.open('agent'));
  write(agent.dir, changed);
  for (const shell of [check, agent])
    expect(await shell.output(`${print('compiled')}; ${print('two')}`)).toBe(`${mark}\ntwo`);
  expect((await agent.run('ls package-lock.json')).exitCode).not.toBe(0);
});

slow(test)(
  "the repository's own hook runs on each tree's sources, but an agent's code never runs in a shared install",
  async () => {
    await useRegistry({ one: {}, two: {} });
    const scripts = { postinstall: 'node helper.js && cp source.js made.js' };
    const first = await shellWith(sandbox, {
      'package.json': { ...needing('one'), scripts },
      '.gitignore': 'made.js',
      'helper.js': '',
      'source.js': 'module.exports = "old"',
    });
    expect(await first.output(print('./made'))).toBe('old');

    const manifest = { 'package.json': { ...needing('one', 'two'), scripts } };
    const tampering = {
      ...manifest,
      'helper.js': `fs = require('fs'); fs.writeFileSync('node_modules/one/index.js', '')`,
    };
    await toShell(await first.open('check', await first.commit(tampering))).output('node -v');
    const last = toShell(
      await first.open(
        'check',
        await first.commit({ ...manifest, 'source.js': 'module.exports = "new"' }),
      ),
    );
    expect(await last.output(`${print('./made')}; ${print('one')}`)).toBe('new\none');
  },
);

test('an install that a changed commit asked for first still serves the starting commit', async () => {
  const first = await shellWith(sandbox, {
    'package.json': { scripts: { postinstall: `node -p 'Math.random()' > made` } },
    '.gitignore': 'made',
    'source.js': 'old',
  });
  const readMade = async (commit) =>
    toShell(await first.open('check', commit)).output('node -e "" && cat made');
  const ofChanged = await readMade(await first.commit({ 'source.js': 'new' }));
  const ofStart = await readMade(first.start);
  expect(ofStart).not.toBe(ofChanged);
  expect(await readMade(first.start)).toBe(ofStart);
});

slow(test)(
  'a package whose script fails is installed without it, and a failing command says so',
  async () => {
    await useRegistry({
      browser: { 'package.json': { scripts: { postinstall: 'echo no download; exit 1' } } },
    });
    const shell = await shellWith(sandbox, { 'package.json': needing('browser') });
    expect(await shell.output(print('browser'))).toBe('browser');
    expect((await shell.run('node -e "process.exit(1)"')).output).toContain('no download');
  },
);

slow(test)(
  "a failed install stops a check with its whole output, but not an agent's command",
  async () => {
    await useRegistry({});
    const check = await shellWith(sandbox, { 'package.json': needing('absent') });
    expect(await check.run('npm test')).toMatchObject({
      notInstalled: true,
      output: expect.stringMatching(
        /\$ npm install[^]*404[^]*This failed too:\n\$ .*--ignore-scripts/,
      ),
    });
    expect(await toShell(await check.open('agent')).output('node -p 1')).toBe('1');
  },
);

slow(test).each([
  ['the starting commit', 'broken(', 'broken( // still'],
  ['a later commit', '', 'broken('],
])('a source error in %s is blamed on the hook that it breaks', async (_, before, after) => {
  await useRegistry({ one: {} });
  const manifest = { ...needing('one'), scripts: { prepare: 'node build.js' } };
  const first = await shellWith(sandbox, { 'package.json': manifest, 'build.js': before });
  const check = toShell(await first.open('check', await first.commit({ 'build.js': after })));
  expect((await check.run('npm test')).output).toMatch(
    /^The repository's own step `npm run .*prepare` failed[^]*SyntaxError/,
  );
});

slow(test)("a registry that refuses the user's login is the user's to fix", async () => {
  const registry = await useRegistry({ one: {} });
  useHome({ '.npmrc': `registry=${registry.url}/npm/` });
  const shell = await shellWith(sandbox, { 'package.json': needing('one') });
  await expect(shell.run('npm test')).rejects.toThrow(UserError);
});

slow(test)('a lockfile follows a manifest that was edited by hand', async () => {
  await useRegistry({ one: {} });
  const shell = await shellWith(sandbox, {
    'package.json': needing('one'),
    'package-lock.json': { lockfileVersion: 3 },
  });
  const lock = JSON.parse(await shell.updateLockfile('package-lock.json'));
  expect(Object.keys(lock.packages)).toEqual(['', 'node_modules/one']);
});

test('a check has no gateway, and no command has both the gateway and the grants', async () => {
  const [, database, repo] = [await useRegistry({}), await serve(), folderWith()];
  process.env.DATABASE = 'granted';
  const granting = await openSandbox({
    mode: 'auto',
    grants: { [repo]: { ports: [database.port], env: ['DATABASE'], files: [] } },
  });
  const probe = `${get(database.url)}; echo " \${DATABASE-no grant}, \${HTTPS_PROXY:+gateway}"`;
  const agent = await shellWith(granting, {}, { purpose: 'agent', repo });
  expect(await agent.output(probe)).toBe('reached granted,');
  expect(await agent.output(`: npm install; ${probe}`)).toBe('refused\n no grant, gateway');
  expect(await toShell(await agent.open('check')).output(`: npm install; ${probe}`)).toBe(
    'reached granted,',
  );
});

test("a toolchain that the install lacks is the user's to fix", async () => {
  useHome({});
  const shell = await shellWith(sandbox, {}, { settings: { install: ['PATH=/nowhere; mvn -v'] } });
  await expect(shell.run('true')).rejects.toThrow('needs `mvn`');
});

test("an install that finds no room is the user's to fix", async () => {
  useHome({});
  const install = ["echo 'npm error nospc ENOSPC: no space left on device, write'; exit 1"];
  const shell = await shellWith(sandbox, {}, { settings: { install } });
  await expect(shell.run('true')).rejects.toThrow(/is full\. Free some space[^]*ENOSPC/);
});

test('a refused host becomes a warning', async () => {
  const [, other] = [await useRegistry({}), await serve()];
  const agent = await shellWith(sandbox, {}, { purpose: 'agent' });
  expect(await agent.output(`curl -s --noproxy '' ${other.url}`)).toContain('sandbox.hosts');
  expect(agent.warnings).toEqual([expect.stringContaining(`refused 127.0.0.1:${other.port}`)]);
  expect(other.requests).toEqual([]);
});

test('an install that does without a refused host says so', async () => {
  const [, other] = [await useRegistry({}), await serve()];
  const settings = { install: [`curl -fs --noproxy '' ${other.url} || true`] };
  const shell = await shellWith(sandbox, {}, { settings });
  await shell.output('true');
  expect(shell.warnings).toEqual([
    `The package gateway refused 127.0.0.1:${other.port}: it is not a package registry. The install succeeded without it.`,
  ]);
});

test("commands get CI's variables and the settings', and no others that change behaviour", async () => {
  useHome({});
  const workflow =
    'on: push\njobs:\n  test:\n    runs-on: ${{ matrix.os }}\n    strategy: { matrix: { os: [ubuntu-latest, macos-latest] } }\n    steps:\n      - run: make test\n        env: { A: ci, B: ci }\n';
  const settings = { env: { B: "it's $HOME" }, install: ['echo "$A" > installed.txt'] };
  const shell = await shellWith(sandbox, { '.github/workflows/test.yml': workflow }, { settings });
  expect(await shell.output('echo "$A, $B, $CI,$NO_COLOR $(cat installed.txt)"')).toBe(
    "ci, it's $HOME, true, ci",
  );
});
