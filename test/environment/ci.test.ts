import { findTestVariables, readCiSteps } from '../../src/environment/ci.ts';

const read = (files) =>
  readCiSteps(
    { files: Object.keys(files), read: async (path) => files[path] },
    { os: 'linux', node: '20.19.0', python: '3.10' },
  );
const list = async (files) => (await read(files)).map(({ kind, command }) => `${kind}: ${command}`);
const workflow = (text) => ({ '.github/workflows/ci.yml': text });

test('a workflow gives the steps of the matrix entry that fits, with plain variables', async () => {
  const steps = await read(
    workflow(`
on: [push]
env: { MODE: ci, TOKEN: '\${{ secrets.TOKEN }}', PATH: /opt }
jobs:
  test:
    runs-on: \${{ matrix.os }}
    strategy: { matrix: { os: [windows-latest, ubuntu-latest], python: [3.9, 3.10, 3.11] } }
    defaults: { run: { working-directory: api } }
    steps:
      - run: pip install -r requirements.txt coveralls
      - run: pytest --windows
        if: runner.os == 'Windows'
      - run: mypy .
        continue-on-error: true
      - run: |
          export LEVEL=2
          cd tests
          pytest -m py\${{ matrix.python }}
          coveralls
      - run: npm publish
`),
  );
  const job = { source: '.github/workflows/ci.yml', job: 'test' };
  expect(steps).toEqual([
    {
      ...job,
      kind: 'install',
      command: 'pip install -r requirements.txt coveralls',
      dir: 'api',
      env: { MODE: 'ci' },
    },
    {
      ...job,
      kind: 'test',
      command: 'pytest -m py3.10',
      dir: 'api/tests',
      env: { MODE: 'ci', LEVEL: '2' },
    },
  ]);
});

test.each([
  [['npm run validate'], 'npm run validate'],
  [['make verify'], 'make verify'],
  [['npm run validate', 'npm test'], 'npm test'],
  [['npm run lint', 'npm run validate-links'], undefined],
])('of the steps %j, the tests get the variables of %s', async (commands, expected) => {
  const steps = commands.map((run) => ({ run, env: { STEP: run } }));
  const files = workflow(JSON.stringify({ on: 'push', jobs: { main: { steps } } }));
  expect(findTestVariables(await read(files)).STEP).toBe(expected);
});

test.each([
  [
    'runs only for tags',
    'on: { push: { tags: [v1] } }\njobs: { a: { steps: [{ run: npm test }] } }',
  ],
  ['needs Windows', 'on: push\njobs: { a: { runs-on: windows-2022, steps: [{ run: npm test }] } }'],
  ['deploys', 'on: push\njobs: { a: { steps: [{ run: mvn verify deploy }] } }'],
  ['leaves the repository', 'on: push\njobs: { a: { steps: [{ run: cd .. && npm test }] } }'],
  ['is not YAML', 'on: [push'],
])('a workflow that %s gives no step', async (_, text) => {
  expect(await read(workflow(text))).toEqual([]);
});

test("tox gives the environment for this machine's Python, and those that check", async () => {
  const ini = `[tox]
envlist = py{39,310}-dj{4,5}, lint, docs
[testenv]
deps =
    dj4: django==4
    dj5: django==5
    -r{toxinidir}/test.txt
commands = {envpython} -m pytest {posargs:tests}
[testenv:lint]
deps = ruff
commands = ruff check .
`;
  expect(await list({ 'tox.ini': ini })).toEqual([
    'install: python -m pip install django==5 -r ./test.txt',
    'test: python -m pytest tests',
    'install: python -m pip install ruff',
    'check: ruff check .',
  ]);
});

test('tox gives an environment with every feature, where it has a choice', async () => {
  const ini = `[tox]
envlist = py310-{crypto,nocrypto}
[testenv]
deps = crypto: cryptography
commands = pytest
`;
  expect(await list({ 'tox.ini': ini })).toEqual([
    'install: python -m pip install cryptography',
    'test: pytest',
  ]);
});

test('tox expands ranges, and gives an environment that needs no server', async () => {
  const ini = `[tox]
envlist = py3{9-13}-dj{50-52}-{sqlite3,postgres,postgis,mariadb}
[testenv]
deps =
    py310-dj52: django==5.2
    mariadb: mysqlclient
commands =
    sqlite3: pytest
    postgres,mariadb: pytest --database
`;
  expect(await list({ 'tox.ini': ini })).toEqual([
    'install: python -m pip install django==5.2',
    'test: pytest',
  ]);
});

test("the tests of each language get their own step's variables", async () => {
  const files = {
    '.github/workflows/ci.yml': `on: push
jobs:
  web: { steps: [{ run: npm test, env: { TZ: UTC } }] }
  api: { steps: [{ run: pytest, env: { TZ: CET, SETTINGS: test } }] }
  later: { steps: [{ run: pytest, env: { DATABASE: postgres } }] }`,
  };
  expect(findTestVariables(await read(files))).toEqual({ TZ: 'UTC', SETTINGS: 'test' });
});

test('nox and make give their usual sessions and targets', async () => {
  const noxfile = `import nox
@nox.session(python=["3.10"])
def tests(session):
    session.install("-e", ".")
    session.run(
        "pytest", "-q", *session.posargs,
    )

@nox.session
def release(session):
    session.run("pytest", "--slow")
`;
  expect(await list({ 'noxfile.py': noxfile, Makefile: 'lint:\n\tx\ndeploy:\n\ty\n' })).toEqual([
    'install: python -m pip install -e .',
    'test: pytest -q',
    'check: make lint',
  ]);
});

test("a call of just stands for its recipe's lines", async () => {
  const justfile = `folder := "tests"
prepare:
    @pip install -r ci.txt

unit *FLAGS: prepare
    -mypy .
    pytest {{ folder }} \\
      {{FLAGS}}
    pytest {{ os() }}

lint:
    #!/usr/bin/env python
    ruff
`;
  expect(
    await list({
      justfile,
      ...workflow('on: push\njobs:\n  test:\n    steps:\n      - run: just unit -q'),
    }),
  ).toEqual(['install: pip install -r ci.txt', 'test: pytest tests -q']);
});

test.each([
  ["github.repository_owner == 'shop'", ['npm test']],
  ["${{ github.event_name == 'schedule' && github.repository == 'shop/app' }}", []],
  ["github.repository != 'shop/app'", []],
])('a job on the condition `%s` gives %j', async (condition, commands) => {
  const jobs = { test: { if: condition, steps: [{ run: 'npm test' }] } };
  const steps = await read(workflow(JSON.stringify({ on: 'push', jobs })));
  expect(steps.map(({ command }) => command)).toEqual(commands);
});
