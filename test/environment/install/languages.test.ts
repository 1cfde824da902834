import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { detectChecks } from '../../../src/verify/checks/detect.ts';
import { projects } from '../../support/projects.ts';
import { exhaustive, slow } from '../../support/slow.ts';
import { testWith } from '../../verify/runners/checkout.ts';
import { shellWith, toShell, write } from '../sandbox/support.ts';

// These install from the real registries.

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

const nodeProject = (manager) => ({ 'package.json': { name: 'app', packageManager: manager } });
const usesPackage = `node -e 'require("is-number")'`;
const hatch = '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n';
const pythonProject = {
  'pyproject.toml': `${hatch}[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\nscripts.app = "app:main"\n[tool.uv]\n`,
  'src/app/__init__.py': 'def main(): print("old")',
};

slow(test).each([
  ['pnpm add is-number', nodeProject('pnpm@9.4.0'), 'pnpm-lock.yaml', `pnpm exec ${usesPackage}`],
  ['yarn add is-number', nodeProject('yarn@1.22.22'), 'yarn.lock', usesPackage],
  [
    'yarn add is-number',
    { ...nodeProject('yarn@4.10.0'), '.gitignore': '.yarn\n.pnp.*' },
    'yarn.lock',
    `yarn ${usesPackage}`,
  ],
  ['bun add is-number', nodeProject('bun@1.2.20'), 'bun.lock', `bun -e 'require("is-number")'`],
  ['uv add six', pythonProject, 'uv.lock', 'uv run python -c "import six, app"'],
])("after an agent's `%s`, a check has the package offline", addAndUse);

exhaustive(test).each([
  [
    'poetry add six',
    {
      'pyproject.toml':
        '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"',
    },
    'poetry.lock',
    'poetry run python -c "import six"',
  ],
  [
    'go get github.com/google/uuid@v1.6.0',
    { 'go.mod': 'module app\ngo 1.21' },
    'go.sum',
    'go list github.com/google/uuid',
  ],
])("after an agent's `%s`, a check has the package offline", addAndUse);

slow(testWith('cargo'))("after an agent's `cargo add`, a check has the package offline", () =>
  addAndUse(
    'cargo add itoa && cargo fetch',
    { 'Cargo.toml': '[package]\nname = "app"\nedition = "2021"', 'src/lib.rs': '' },
    'Cargo.lock',
    'cargo check --locked',
  ),
);

slow(test)('a tool that CI runs with `uvx` is there offline', async () => {
  const run = 'uvx pyflakes src';
  const workflow = { on: 'push', jobs: { lint: { steps: [{ run }] } } };
  const files = { ...pythonProject, '.github/workflows/ci.yml': JSON.stringify(workflow) };
  const check = await shellWith(sandbox, files);
  expect(await check.run(run)).toMatchObject({ exitCode: 0, output: '' });
});

async function addAndUse(add, files, lockfile, use) {
  const agent = await shellWith(sandbox, files, { purpose: 'agent' });
  await agent.output(add);
  const commit = await agent.store.commit(await agent.snapshot(), [agent.start], 'Add\n');
  const lock = await agent.store.readFile(commit, lockfile);
  expect(lock).not.toContain('127.0.0.1');
  await toShell(await agent.open('check', commit)).output(use);
  expect(String(await toShell(await agent.open('check', commit)).updateLockfile(lockfile))).toBe(
    lock,
  );
}

slow(test)("an editable install and its commands use each checkout's own sources", async () => {
  const first = await shellWith(sandbox, pythonProject, { purpose: 'agent' });
  write(first.dir, { 'src/app/__init__.py': 'def main(): print("new")' });
  expect(await first.output('app')).toBe('new');
  expect(await toShell(await first.open('check')).output('app')).toBe('old');
});

const onLinux = (tool) => slow(process.platform === 'linux' ? testWith(tool) : test.skip);

onLinux('cargo')('crates are compiled once, and own code in each checkout', async () => {
  const manifest = '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nitoa = "1"\n';
  const printing = (text) => ({ 'src/main.rs': `fn main() { print!("${text}") }` });
  const first = await shellWith(sandbox, { 'Cargo.toml': manifest, ...printing('old') });
  const listCompiled = (output) => output.match(/(?<=Compiling )\w+/g);
  const output = await first.output('cargo run');
  expect(listCompiled(output)).toEqual(['app']);
  expect(output).toMatch(/old$/);

  const changed = { 'Cargo.toml': `${manifest}either = "1"\n`, ...printing('new') };
  const next = await toShell(await first.open('check', await first.commit(changed))).output(
    'cargo run',
  );
  expect(listCompiled(next)).toEqual(['app']);
  expect(next).toMatch(/new$/);
});

onLinux('go')("Go's shared build cache never looks old enough to touch or to trim", async () => {
  const shell = await shellWith(sandbox, { 'go.mod': 'module app\ngo 1.22' });
  const count = (test) => shell.output(`find "$(go env GOCACHE)" -name '*-d' ${test} | wc -l`);
  expect(Number(await count("-newermt '+1 year'"))).toBeGreaterThan(50);
  expect(await count("! -newermt '+1 year'")).toBe('0');
});

exhaustive(onLinux('go'))('Go modules are compiled once', async () => {
  const agent = await shellWith(
    sandbox,
    // An install is shared by its manifest, so this one differs from the other tests'.
    { 'go.mod': 'module app\ngo 1.22', 'app.go': 'package app\nimport _ "github.com/google/uuid"' },
    { purpose: 'agent' },
  );
  await agent.output('go get github.com/google/uuid@v1.6.0');
  const commit = await agent.store.commit(await agent.snapshot(), [agent.start], 'Add\n');
  expect(await toShell(await agent.open('check', commit)).output('go build -v')).toBe('app');
});

exhaustive(testWith('mvn'))(
  'Maven is the version that its wrapper pins, whatever an agent does to the wrapper',
  async () => {
    const agent = await shellWith(sandbox, projects.maven.manifest, { purpose: 'agent' });
    await agent.output(
      'mvn -B -q org.apache.maven.plugins:maven-wrapper-plugin:3.3.2:wrapper -Dmaven=3.9.9',
    );
    const settings = '.mvn/wrapper/maven-wrapper.properties';
    const wrapped = await shellWith(sandbox, {
      ...projects.maven.manifest,
      mvnw: await agent.output('cat mvnw'),
      [settings]: `${await agent.output(`cat ${settings}`)}\n`,
    });
    const changed = await wrapped.commit({ mvnw: 'exit 0' });
    expect(await toShell(await wrapped.open('check', changed)).output('mvn -v')).toContain(
      'Maven 3.9.9',
    );
  },
);

exhaustive(testWith('mvn'))(
  "the machine's Maven serves if the wrapper cannot fetch its own",
  async () => {
    const shell = await shellWith(sandbox, {
      ...projects.maven.manifest,
      mvnw: 'exit 1',
      '.mvn/wrapper/maven-wrapper.properties': 'distributionUrl=file:/apache-maven-0.1-bin.zip',
    });
    expect(await shell.output('mvn -v')).toContain('Apache Maven');
  },
);

slow(test)("a check gets its job's tools beside the setting `install`", async () => {
  const files = {
    'app.py': '',
    'tox.ini': '[tox]\nenvlist = lint\n[testenv:lint]\ndeps = flake8\ncommands = flake8 app.py\n',
  };
  const shell = await shellWith(sandbox, files, { settings: { install: ['pip install six'] } });
  expect(await shell.output('flake8 app.py && python -c "import six; print(1)"')).toBe('1');
});

exhaustive(test)("a pre-commit hook's tool starts beside the setting `install`", async () => {
  const files = {
    'app.py': '',
    '.pre-commit-config.yaml':
      'repos: [{ repo: https://github.com/PyCQA/isort, rev: 5.13.2, hooks: [{ id: isort }] }]',
  };
  const shell = await shellWith(sandbox, files, { settings: { install: ['pip install six'] } });
  const { checks } = await detectChecks({
    files: Object.keys(files),
    read: async (path) => files[path],
  });
  expect((await shell.run(checks[0].command)).exitCode).toBe(0);
});

exhaustive(onLinux('python3'))(
  'mypy starts with a warm cache, and still sees a change',
  async () => {
    const files = {
      'app.py': 'size: int = 123\n',
      'tox.ini': '[tox]\nenvlist = mypy\n[testenv:mypy]\ndeps = mypy\ncommands = mypy app.py\n',
    };
    const first = await shellWith(sandbox, files);
    expect(await first.output('ls "$MYPY_CACHE_DIR" && mypy app.py')).toMatch(/^3\.\d+$/m);
    const changed = await first.commit({ 'app.py': 'size: int = "a"\n' });
    const { output } = await toShell(await first.open('check', changed)).run('mypy app.py');
    expect(output).toContain('Incompatible types');
  },
);
