import { UserError } from '../../../src/core/errors.ts';
import { detect } from './checkout.ts';

const nodeTest = "import test from 'node:test';";
const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const detectNames = async (files, settings?) =>
  (await detect(files, settings)).map(({ runner, dir }) => `${runner} ${dir}`);

test.each([
  ['test/x.test.js', nodeTest, 'node'],
  ['x.test.mjs', nodeTest, 'node'],
  ['test/x.js', nodeTest, 'node'],
  ['src/x.spec.ts', "import { it } from 'vitest';", 'vitest'],
  ['tests/test_x.py', '', 'pytest'],
  ['test_x.py', '', 'pytest'],
  ['tests.py', 'import unittest', 'pytest'],
  ['examples/test_x.py', '', 'pytest'],
])('%s alone makes a suite', async (path, content, runner) => {
  expect(await detectNames({ [path]: content })).toEqual([`${runner} .`]);
});

test.each([
  [{ 'README.md': '', 'src/index.js': '' }],
  [{ 'package.json': manifest({ test: 'jest' }), 'src/index.js': '' }],
  [{ 'package.json': manifest({ test: 'node --test' }), 'test/helpers.js': '' }],
  [
    {
      'test/fixtures/app/package.json': manifest({ test: 'jest' }),
      'test/fixtures/app/a.test.js': '',
      'vendor/x/a_test.go': '',
    },
  ],
])('%j has no tests', async (files) => {
  expect(await detect(files)).toEqual([]);
});

test.each([
  [
    'NODE_ENV=test node --import tsx --test "src/**/*.test.ts"',
    {
      runner: 'node',
      program: 'NODE_ENV=test node',
      args: ['--import', 'tsx', '--test', '"src/**/*.test.ts"'],
    },
  ],
  ['c8 --100 tsx --test', { runner: 'node', program: 'c8 --100 tsx' }],
  ['node test/a.test.js', { runner: 'node' }],
  ['cross-env A="b c" npx jest --runInBand || true', { runner: 'jest', args: ['--runInBand'] }],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js', { runner: 'jest', args: [] }],
  ['react-scripts test', { runner: 'jest', program: 'react-scripts test' }],
  [
    'echo jest && nyc mocha -r ts-node/register 2>&1 | tee log',
    { runner: 'mocha', before: 'echo jest', args: ['-r', 'ts-node/register'] },
  ],
  [
    'npm run build && TZ=UTC npm run unit -- --silent && eslint .',
    {
      runner: 'vitest',
      program: 'export TZ=UTC && vitest',
      args: ['run', '--silent'],
      before: 'rm -rf out && tsc',
      after: 'eslint .',
    },
  ],
  [
    'standard --env mocha && mocha',
    { runner: 'mocha', program: 'mocha', before: 'standard --env mocha' },
  ],
  [
    '(cd web && tsc) && (jest --ci) # and no more',
    { runner: 'jest', dir: '.', args: ['--ci'], before: '(cd web && tsc)' },
  ],
  [
    'cat a b > c && test -d out || npm run build && jest > log',
    { args: [], before: 'cat a b > c && (test -d out || npm run build)' },
  ],
  ['npm run site && jest', { runner: 'jest', dir: '.', before: '(cd site && make) && vite build' }],
  ['pnpm unit', { runner: 'vitest', args: ['run'] }],
  ['ava', { runner: 'junit', program: 'ava' }],
])('the test script `%s` is expanded', async (script, suite) => {
  const scripts = {
    test: script,
    prebuild: 'rm -rf out',
    build: 'tsc',
    unit: 'vitest run',
    presite: 'cd site && make',
    site: 'vite build',
  };
  const content = script.startsWith('node test') ? nodeTest : '';
  expect(
    await detect({ 'package.json': `\uFEFF${manifest(scripts)}`, 'test/a.test.js': content }),
  ).toMatchObject([suite]);
});

test('a script that calls itself ends', async () => {
  expect(
    await detectNames({ 'package.json': manifest({ test: 'npm test' }), 'a.test.js': nodeTest }),
  ).toEqual(['node .']);
});

test('a monorepo has a suite for each project, and none for its examples', async () => {
  expect(
    await detectNames({
      'package.json': manifest({ test: 'npm test --workspaces' }),
      'packages/a/package.json': manifest({ test: 'jest' }),
      'packages/a/a.test.js': '',
      'packages/b/package.json': manifest({ test: 'vitest' }),
      'packages/b/b.test.ts': '',
      'packages/untested/package.json': manifest({ test: 'jest' }),
      'examples/app/package.json': manifest({ test: 'mocha' }),
      'examples/app/test/app.js': '',
      'api/pyproject.toml': '',
      'api/tests/test_api.py': '',
      'cli/go.mod': '',
      'cli/cmd/main_test.go': '',
      'rust/Cargo.toml': '[workspace]',
      'rust/core/Cargo.toml': '[package]',
      'rust/core/src/lib.rs': '#[test]\nfn a() {}',
      'java/pom.xml': '',
      'java/core/pom.xml': '',
      'java/core/src/test/java/com/example/ATest.java': '',
    }),
  ).toEqual([
    'jest packages/a',
    'vitest packages/b',
    'pytest api',
    'go cli',
    'cargo rust',
    'maven java',
  ]);
});

test("a runner at a monorepo's root runs its packages", async () => {
  const files = {
    'package.json': manifest({ test: 'jest' }),
    'p/a/package.json': manifest({ test: 'jest' }),
    'p/a/a.test.js': '',
  };
  expect(await detectNames(files)).toEqual(['jest .']);
});

test('browser tests of another runner are left out', async () => {
  const files = {
    'e2e/home.spec.ts': "import { expect, test } from '@playwright/test'; expect(1);",
    'tests/test_a.py': '',
  };
  expect(await detectNames(files)).toEqual(['pytest .']);
});

test('pytest leaves out examples and inner projects', async () => {
  const suites = await detect({
    'tests/test_a.py': '',
    'examples/x/test_b.py': '',
    'plugin/setup.py': '',
    'plugin/test_c.py': '',
  });
  expect(suites).toMatchObject([{ dir: '.', ignore: ['plugin', 'examples'] }, { dir: 'plugin' }]);
});

test('setup files that the script or the settings name are recorded', async () => {
  const [suite] = await detect({
    'package.json': manifest(
      { test: 'node -r ./boot jest' },
      { jest: { globalSetup: '<rootDir>/tools/db.js' } },
    ),
    'jest.config.js':
      "module.exports = { setupFiles: [\n'./tools/env',\n], collectCoverageFrom: ['src/a.js'] };",
    ...Object.fromEntries(
      ['boot.js', 'tools/db.js', 'tools/env.ts', 'src/a.js', 'a.test.js'].map((path) => [path, '']),
    ),
  });
  expect(suite.settingsFiles?.sort()).toEqual(['boot.js', 'tools/db.js', 'tools/env.ts']);
});

describe('settings', () => {
  const Makefile =
    'check:\n\t@cd api && uv run \\\n\t  pytest -q\nall:\n\tcd api && pytest\n\tnpm test\n';
  const files = {
    'package.json': manifest({ test: 'mocha' }),
    'test/a.js': '',
    'api/test_a.py': '',
    Makefile,
  };

  test.each([
    [{ command: 'npm test' }, ['mocha .']],
    [{ command: 'pytest -q' }, ['pytest .']],
    [{ command: 'make check' }, ['pytest api']],
    [{ command: 'make all' }, ['pytest api', 'mocha .']],
    [{ command: 'npm test && python3 -m unittest' }, ['mocha .', 'pytest .']],
    [{ runner: 'pytest' }, ['pytest .']],
    [{ runner: 'node:test' }, ['node .']],
    [{ runner: 'jest', command: './wrapper' }, ['jest .']],
    [{ command: './run', report: 'out.xml' }, ['junit .']],
    [
      { suites: [{ dir: './api/', command: 'pytest' }, { runner: 'mocha' }] },
      ['pytest api', 'mocha .'],
    ],
  ])('%j', async (settings, names) => {
    expect(await detectNames(files, settings)).toEqual(names);
  });

  test('a command is enough in a repository that has no manifest yet, and gives no suite until there are tests', async () => {
    expect(await detectNames({ 'a.test.js': nodeTest }, { command: 'npm test' })).toEqual([
      'node .',
    ]);
    expect(await detectNames({ 'README.md': '' }, { command: 'pytest -q' })).toEqual([]);
  });

  test.each([[{ command: './run' }], [{ report: 'out.xml' }]])(
    '%j is refused',
    async (settings) => {
      await expect(detect(files, settings)).rejects.toThrow(UserError);
    },
  );
});
