import { UserError } from '../../../src/core/errors.ts';
import { getFileRole } from '../../../src/verify/locks/roles.ts';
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
  ['tests.py', 'class A(unittest.TestCase):\n  def test_a(self): pass', 'pytest'],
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
  ['NODE_ENV=test node --import tsx --test "src/**/*.test.ts"', ['node']],
  ['c8 --100 tsx --test', ['node']],
  ['borp -C && tsd', ['node']],
  ['cross-env A="b c" npx jest --runInBand || true', ['jest']],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js', ['jest']],
  ['react-scripts test', ['jest']],
  ['echo jest && nyc mocha -r ts-node/register 2>&1 | tee log', ['mocha']],
  ['npm run build && TZ=UTC npm run unit -- --silent && eslint .', ['vitest']],
  ['standard --env mocha && mocha', ['mocha']],
  ['(cd web && tsc) && (jest --ci) # and no more', ['jest']],
  ['pnpm unit && playwright test', ['vitest', 'playwright']],
  ['run-s build un*', ['vitest']],
  ['xo && ava', ['ava']],
  ['tape test/*.js | tap-spec', ['tap']],
  ['bun test', ['bun']],
  ['node test/a.test.js', ['command']],
  ['npm test', ['command']],
])('the test script `%s` runs as written, and starts %j', async (script, runners) => {
  const scripts = { test: script, build: 'tsc', unit: 'vitest run' };
  expect(
    await detect({ 'package.json': `\uFEFF${manifest(scripts)}`, 'test/a.test.js': '' }),
  ).toMatchObject(runners.map((runner) => ({ runner, dir: '.', command: 'npm test' })));
});

const workflow = (...steps) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    on: 'push',
    jobs: { test: { steps: steps.map((run) => ({ run })) } },
  }),
});
const testCase = 'class A(TestCase):\n  def test_a(self): pass';

test.each([
  [
    'pnpm test',
    { 'package.json': manifest({ test: 'jest' }), 'pnpm-lock.yaml': '', 'a.test.js': '' },
  ],
  [
    'npm run build && npm test',
    {
      ...workflow('npm run build', 'npm test'),
      'package.json': manifest({ test: 'jest' }),
      'a.test.js': "require('./dist/a.js')",
    },
  ],
  ['pytest -m quick', { ...workflow('ruff check', 'pytest -m quick'), 'test_a.py': '' }],
  [
    'python -m django test',
    {
      ...workflow('tox'),
      'tox.ini': '[testenv]\ncommands = python -m django test',
      'tests/tests.py': testCase,
    },
  ],
  ['python manage.py test', { 'manage.py': 'import django', 'app/tests.py': testCase }],
  [
    '(python manage.py collectstatic --noinput); python manage.py test',
    {
      'manage.py': 'import django',
      'app/tests.py': testCase,
      'app/settings.py': 'A = "ManifestStaticFilesStorage"',
    },
  ],
  [
    'python -m pytest',
    { 'manage.py': 'import django', 'pytest.ini': 'DJANGO_SETTINGS_MODULE = a', 'test_a.py': '' },
  ],
  [
    "python -m pytest -o 'python_files=test*.py *_test.py'",
    { 'test_a.py': '', 'tests.py': testCase },
  ],
  ['gradle test', { 'build.gradle': '', 'src/test/java/ATest.java': '' }],
  [
    'cmake -B build && cmake --build build && ctest --test-dir build',
    { 'CMakeLists.txt': 'add_test(a a)' },
  ],
  [
    'cmake -B build -DZIP_BUILD_TESTS=ON -DENABLE_TESTING=ON && cmake --build build && ctest --test-dir build',
    {
      'CMakeLists.txt': `option(ZIP_BUILD_TESTS "Build (all) tests" OFF)
option(ZIP_FUZZ_TESTS "" OFF)
option(ZIP_NO_TESTS "" OFF)
option(ZIP_UNIT_TESTS "" ON)
if(ENABLE_TESTING AND BUILD_TESTING)
  add_test(a a)`,
    },
  ],
  [
    'django-admin test --settings=tests.settings',
    {
      justfile: "test +FLAGS='':\n    django-admin test --settings=tests.settings {{FLAGS}}",
      'tests/tests.py': testCase,
    },
  ],
  [
    'pytest -q tests',
    {
      justfile: `python := ""\nloud := "no"\ntest:\n    pytest{{ if python != '' { ' -p ' + python } else { '' } }} {{ if loud == "yes" { "-v" } else if loud == "no" { "-q" } else { "" } }} tests`,
      'tests/test_a.py': '',
    },
  ],
  [
    'python -m unittest discover -p "*tests.py"',
    {
      'pyproject.toml': `[tool.hatch.envs.test.scripts]\ntest = 'python -m unittest discover -p "*tests.py"'`,
      'app/tests/cli_tests.py': testCase,
    },
  ],
  [
    'npm run pretest && npm test --ignore-scripts',
    {
      'package.json': manifest({
        pretest: 'eslint .',
        test: 'jest',
        posttest: "npx npm@'>=10.2' audit --production",
      }),
      'a.test.js': '',
    },
  ],
  [
    'npm test',
    {
      'package.json': manifest({
        test: 'npm run unit',
        unit: 'jest',
        postunit: 'tsc',
        posttest: 'aud',
      }),
      'a.test.js': '',
    },
  ],
  ['make test', { Makefile: 'test:\n\t./check', 'tests/a.c': '' }],
  ['bundle exec rspec', { Gemfile: '', 'spec/a_spec.rb': '' }],
])('`%s` is found', async (command, files) => {
  expect(await detect(files)).toMatchObject([{ command }]);
});

const goModule = { 'go.mod': 'module a', 'a_test.go': '' };
const crate = { 'Cargo.toml': '', 'src/lib.rs': '#[test] fn a() {}' };
const mavenBuild = { 'pom.xml': '', 'src/test/java/ATest.java': '' };
const gradleBuild = { 'build.gradle': '', 'src/test/java/ATest.java': '' };
const nightlyCrate = {
  ...crate,
  'src/lib.rs': '#![cfg_attr(feature = "simd", feature(portable_simd))]\n#[test] fn a() {}',
};

test.each([
  [['go test -v -cover .'], goModule, 'go test ./...'],
  [['go test -short -tags "sqlite integration"'], goModule, 'go test -short -tags=sqlite ./...'],
  [['go test -short', 'go test ./slow'], goModule, 'go test ./...'],
  [
    ['make test'],
    { ...goModule, Makefile: 'test:\n\tgo test -tags=a,b $(X)' },
    'go test -tags=a,b ./...',
  ],
  [['go test -tags "$(reboot)"', 'cd other && go test -short'], goModule, 'go test ./...'],
  [['cargo test', 'cargo test --all-features'], crate, 'cargo test --workspace --all-features'],
  [['cargo test --features "serde nightly"'], crate, 'cargo test --workspace --features serde'],
  [['cargo test --no-default-features --features alloc'], crate, 'cargo test --workspace'],
  [['cargo +nightly test --all-features'], crate, 'cargo test --workspace'],
  [['cargo test --all-features'], nightlyCrate, 'cargo test --workspace'],
  [
    ['./mvnw -B clean install -Dgpg.skip -Dmaven.compiler.release=21'],
    mavenBuild,
    'mvn verify -Dgpg.skip',
  ],
  [['mvn package javadoc:jar -P ci,release,jdk21 -Pstrict'], mavenBuild, 'mvn package -Pci,strict'],
  [
    ['mvn install -D skipTests', 'mvn test -DexcludedGroups=slow'],
    mavenBuild,
    'mvn test -DexcludedGroups=slow',
  ],
  [['mvn verify -DskipUTs -Prun-its', 'mvn test'], mavenBuild, 'mvn verify'],
  [['mvn verify -pl core', 'mvn verify -Dtest=ATest'], mavenBuild, 'mvn test'],
  [['mvn verify'], { ...mavenBuild, 'pom.xml': 'docker-maven-plugin' }, 'mvn package'],
  [
    [
      'mkdir data',
      'cd test && cp env.ci .env',
      'cp missing a',
      'mkdir ../out',
      'go test',
      'mkdir later',
    ],
    { ...goModule, 'test/env.ci': '' },
    'mkdir -p data; [ -e test/.env ] || cp test/env.ci test/.env; go test ./...',
  ],
  [['./gradlew build -x javadoc'], gradleBuild, 'gradle check -x javadoc'],
  [['./gradlew build -x test', './gradlew test'], gradleBuild, 'gradle test'],
])('CI that runs %j in %j gives `%s`', async (steps, files, command) => {
  expect(await detect({ ...workflow(...steps), ...files })).toMatchObject([{ command }]);
});

test.each([
  [{ devEngines: { packageManager: { name: 'pnpm', version: '^10.1.0' } } }, [], 'pnpm test'],
  [{}, ['package-lock.json', 'pnpm-workspace.yaml'], 'npm test'],
  [{ packageManager: 'bun@1.2.20' }, ['yarn.lock'], 'npm test'],
])('with %j and %j, the tests are run by `%s`', async (fields, others, command) => {
  const suites = await detect({
    ...Object.fromEntries(others.map((path) => [path, ''])),
    'package.json': manifest({ test: 'jest' }, fields),
    'a.test.js': '',
  });
  expect(suites).toMatchObject([{ command }]);
});

test("the root's script runs the members of a workspace, and no other package", async () => {
  const suites = await detect({
    'package.json': manifest({ test: 'npm test --workspaces' }, { workspaces: ['p/*'] }),
    'p/a/package.json': manifest({ test: 'jest' }),
    'p/a/a.test.js': '',
    'site/package.json': manifest({ test: 'mocha' }),
    'site/a.test.js': '',
  });
  expect(suites.map(({ command }) => command)).toEqual(['npm test', 'cd site && npm test']);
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

test('browser tests whose runner is no dependency are left out', async () => {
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

test.each([
  ['src/add/tests.ts', 'src/new/tests.tsx', 'test'],
  ['src/add/test.ts', 'src/new/test.ts', 'test'],
  ['lib/add.tests.js', 'lib/new.tests.js', 'test'],
  ['lib/add-test.js', 'lib/new-test.js', 'test'],
  ['test-add.js', 'test-new.js', 'test'],
  ['spec/addSpec.js', 'spec/newSpec.js', 'test'],
  ['src/__test__/add.js', 'src/__test__/data.json', 'test-support'],
])('%s and %s are %s only where the first declares tests', async (old, added, role) => {
  const files = { 'package.json': manifest({ test: 'vitest run' }) };
  const suites = await detect({ ...files, [old]: "it('adds', () => {});" });
  const others = await detect({ ...files, 'a.test.js': '', [old]: 'export const test = () => 1;' });
  expect(suites).toMatchObject([{ runner: 'vitest' }]);
  expect([old, added].map((path) => getFileRole(path, suites))).toEqual([role, role]);
  expect([old, added].map((path) => getFileRole(path, others))).toEqual(['code', 'code']);
  expect(getFileRole('src/latest.ts', suites)).toBe('code');
});

test.each([
  [['npm test --ignore-scripts'], 'npm test --ignore-scripts'],
  [['npm test --ignore-scripts', 'npm test'], 'npm test'],
])('`posttest` is skipped as by the CI steps %j', async (runs, command) => {
  const steps = runs.map((run) => ({ run }));
  const suites = await detect({
    'package.json': manifest({ test: 'jest', posttest: 'eslint .' }),
    'a.test.js': '',
    '.github/workflows/ci.yml': JSON.stringify({ on: 'push', jobs: { test: { steps } } }),
  });
  expect(suites).toMatchObject([{ command }]);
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
    [{ command: 'npm test && python3 -m unittest' }, ['mocha .', 'unittest .']],
    [{ command: './run' }, ['command .']],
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

  test('a report without a command is refused', async () => {
    await expect(detect(files, { report: 'out.xml' })).rejects.toThrow(UserError);
  });
});
