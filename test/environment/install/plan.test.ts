import { groupByJob, readCiSteps } from '../../../src/environment/ci.ts';
import { Folder } from '../../../src/environment/install/folder.ts';
import { planDetected } from '../../../src/environment/install/plan.ts';

async function plan(tree, command) {
  const read = (path) => (typeof tree[path] === 'object' ? JSON.stringify(tree[path]) : tree[path]);
  const paths = Object.keys(tree);
  const steps = await readCiSteps(
    { files: paths, read: async (path) => read(path) },
    { os: 'linux', node: '20.19.0', python: '3.11' },
  );
  const root = new Folder(new Map(paths.map((path) => [path, { text: read(path) }])));
  return planDetected(root, command, groupByJob(steps));
}

const app = { dependencies: { one: '1' } };
const project = '[project]\nname = "app"\n';
const ci = (...commands) => ({
  '.github/workflows/test.yml': `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n${commands.map((run) => `      - run: ${run}\n`).join('')}`,
});
const mixed = {
  'package.json': {
    ...app,
    scripts: {
      test: 'jest',
      'test:site': 'cd site && npm test',
      all: 'run-s test:*',
      preapi: 'make unit',
      api: 'true',
    },
    workspaces: ['packages/*', '!packages/apart'],
  },
  'packages/apart/package.json': app,
  'packages/a/package.json': app,
  'site/package.json': app,
  'api/requirements.txt': 'flask',
  'api/app.py': '',
  Makefile: 'test: unit\nunit:\n\tcd api && pytest\n',
};

test.each([
  ['npm test', ['node .']],
  ['npm run test:site', ['node .', 'node site']],
  ['npm run all', ['node .', 'node site']],
  ['npm run api', ['node .', 'python api']],
  ['cd packages/a && npm test', ['node .']],
  ['cd packages/apart && npm test', ['node .', 'node packages/apart']],
  ['cd ./api && python -m pytest', ['python api']],
  ['make test', ['python api']],
  ['./run-tests', ['node .', 'python api']],
  ['git log | head; cat a.go', []],
  ['cmake -B build && ctest --test-dir build', []],
])('`%s` installs only %j', async (command, ids) => {
  expect((await plan(mixed, command)).map(({ id }) => id)).toEqual(ids);
});

test.each(['dist/*.whl', '--find-links=target/wheels app', '-f dist app'])(
  "the checkout is installed in place of CI's `pip install %s`",
  async (built) => {
    const steps = ci('pip install -r ci.txt', `pip install ${built}`, 'pytest');
    const [{ commands }] = await plan({ 'pyproject.toml': project, ...steps }, 'pytest');
    expect(commands.slice(0, -1)).toEqual([
      'python -m pip install -e . || true',
      'pip install -r ci.txt',
    ]);
  },
);

test.each([
  [{ 'package.json': {} }, 'npm test', undefined],
  [
    { 'package.json': app, ...ci('npm ci --legacy-peer-deps', 'npm test') },
    'npm test',
    'npm ci --legacy-peer-deps',
  ],
  [
    { 'package.json': app, ...ci('npm install --production', 'npm test') },
    'npm test',
    'npm install',
  ],
  [{ 'package.json': app, 'yarn.lock': '' }, 'npm test', 'yarn install --ignore-engines'],
  [
    { 'pyproject.toml': project, ...ci('pip install ".[ci]"', 'pytest') },
    'pytest',
    'pip install -e ".[ci]"',
  ],
  [
    { 'pyproject.toml': project, 'uv.lock': 'a', ...ci('uv run --group ci pytest') },
    'pytest',
    'uv run --group ci true',
  ],
  [
    {
      'pyproject.toml': project,
      'uv.lock': 'a',
      'tox.ini':
        '[testenv]\nrunner = uv-venv-lock-runner\nextras = a\ndependency_groups = b\ncommands = pytest',
    },
    'pytest',
    'uv sync --extra a --group b',
  ],
  [
    { 'pyproject.toml': project, 'tox.ini': '[testenv]\ndeps = mock\ncommands = pytest' },
    'pytest',
    'python -m pip install mock -e .',
  ],
  [
    {
      'requirements.txt': 'a',
      'docs/requirements.txt': 'b',
      ...ci('pip install -U pip tox', 'pytest'),
    },
    'pytest',
    'python -m pip install -r requirements.txt',
  ],
  [
    { 'pyproject.toml': '[tool.hatch.envs.test]\ndependencies = ["mock>=1"]' },
    'pytest',
    "python -m pip install 'mock>=1'",
  ],
  [
    {
      'pyproject.toml': project,
      Makefile:
        'coverage: tools\n\tcoverage run -m unittest\ntools: coverage\n\t@pip install -r ci.txt\n',
      ...ci('make coverage'),
    },
    'make coverage',
    'pip install -r ci.txt',
  ],
  [{ 'go.mod': 'module a\nrequire b v1.0.0' }, 'go test ./...', 'go mod download -modcacherw'],
  [
    {
      'go.mod': 'module a',
      ...Object.fromEntries([...'abcdef'].map((name) => [`${name}.go`, ''])),
    },
    'go test ./...',
    'go list -m',
  ],
  [{ 'Cargo.toml': '[dependencies]\nitoa = "1"' }, 'cargo test', 'cargo fetch'],
])('the install of %j for `%s` starts with `%s`', async (tree, command, first) => {
  expect((await plan(tree, command))[0].commands[0]).toBe(first);
});

test.each([
  [{ 'pytest.ini': '[pytest]\nDJANGO_SETTINGS_MODULE = a' }, ['pytest', 'pytest-django']],
  [
    { 'manage.py': '', 'setup.cfg': '[tool:pytest]\naddopts =\n  --ds=a --cov=b' },
    ['pytest', 'pytest-django', 'pytest-cov'],
  ],
  [
    { 'pyproject.toml': '[tool.pytest.ini_options]\nasyncio_mode = "auto"' },
    ['pytest', 'pytest-asyncio'],
  ],
  [
    { 'tox.ini': '[pytest]\n# addopts = --cov\n[testenv]\nsetenv = DJANGO_SETTINGS_MODULE=a' },
    ['pytest'],
  ],
  [{ 'manage.py': '' }, []],
])('%j gets %j if they are missing', async (tree, names) => {
  const [{ commands }] = await plan({ 'requirements.txt': 'a', ...tree }, 'pytest');
  expect(commands.flatMap((line) => /\|\| .* install (pytest\S*)$/.exec(line)?.[1] ?? [])).toEqual(
    names,
  );
});

test.each([
  [{ 'package.json': { packageManager: 'pnpm@9.4.0+sha512.abc' } }, 'pnpm@9.4.0'],
  [{ 'package.json': { packageManager: 'yarn@4.1.0' } }, '@yarnpkg/cli-dist@4.1.0'],
  [{ 'package.json': {}, 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, 'pnpm@8'],
  [
    { 'pyproject.toml': '[tool.poetry]', 'poetry.lock': '# @generated by Poetry 1.8.3 and' },
    'poetry==1.8.3',
  ],
])('%j is installed with %s', async (tree, manager) => {
  expect(
    (await plan(tree, tree['package.json'] ? 'npm test' : 'pytest'))[0].tools[0].install,
  ).toContain(` ${manager}`);
});

test.each([
  [{}, '12,99 0,99'],
  [{ 'pyproject.toml': `${project}requires-python = ">=3.9,<3.14"` }, '9,14'],
  [{ '.python-version': '3.10' }, '10,11'],
])('with %j and a CI on Python 3.12, the minor versions tried are %s', async (files, ranges) => {
  const steps = [{ with: { 'python-version': '${{ matrix.python }}' } }, { run: 'pytest' }];
  const test = { strategy: { matrix: { python: ['3.12', '3.13'] } }, steps };
  const workflow = { '.github/workflows/ci.yml': { on: 'push', jobs: { test } } };
  const [{ prepare }] = await plan({ 'requirements.txt': 'a', ...workflow, ...files }, 'pytest');
  expect(prepare).toContain(`for range in ${ranges};`);
});

test('the test group alone is tried if the dev group does not install', async () => {
  const groups = '[dependency-groups]\ndev = ["sphinx"]\ntest = ["mock"]';
  expect((await plan({ 'pyproject.toml': groups }, 'pytest'))[0].commands).toContain(
    'python -m pip install --group dev --group test || python -m pip install --group test',
  );
});

test.each([
  ['go test -race ./...', ['go -race .']],
  ['go vet ./... && go test -race ./...', ['go .', 'go -race .']],
])('`%s` is compiled for as %j', async (command, ids) => {
  const projects = await plan({ 'go.mod': 'module a\nrequire b.c/d v1.0.0' }, command);
  expect(projects.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['mvn -q spring-boot:run', /--fail-never -D.*skip test \|/],
  ['./mvnw clean install -Pci', /--fail-never -Pci .* clean verify \|/],
  ['mvn -B spotless:check', /skip spotless:check \|/],
  ['mvn -B spotless:check && mvn test', / test spotless:check \|/],
])('the install for `%s` fetches the plugins that it needs', async (command, build) => {
  expect((await plan({ 'pom.xml': '' }, command))[0].commands[0]).toMatch(build);
});

test('a check that only runs gofmt installs nothing', async () => {
  const tree = { 'go.mod': 'module a\nrequire b v1', 'tool.py': '' };
  expect(await plan(tree, '! git ls-files -z | xargs -0 -r gofmt -l 2>&1 | grep .')).toEqual([]);
});

test('warnings that are errors in the tests are not so in the install', async () => {
  const ini = '[testenv]\nsetenv = PYTHONWARNINGS=error\ndeps = six\ncommands = pytest\n';
  const [{ prepare, commands }] = await plan({ 'tox.ini': ini }, 'pytest');
  expect(prepare).toContain('unset PYTHONWARNINGS');
  expect(commands).toContain('python -m pip install six');
});
