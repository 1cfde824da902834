import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Installer } from '../../../src/environment/dependencies/installer.ts';
import { isManifest } from '../../../src/environment/dependencies/manifests.ts';
import { findPython } from '../../../src/environment/dependencies/python/interpreter.ts';
import { readProjects } from '../../../src/environment/dependencies/python/project.ts';
import { Tree } from '../../../src/environment/dependencies/tree.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { describeWith } from '../../verify/runners/checkout.ts';
import { folderWith, serve, shellWith } from '../sandbox/support.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});

test('a tree with no manifest can run pytest, by every name', async () => {
  const shell = shellWith(sandbox, { 'test_a.py': 'def test_a(): pass' });
  expect(
    await shell.output('python -m pytest -q && python3 -c "import pytest" && pytest -q'),
  ).toMatch(/1 passed[^]*1 passed/);
});

test('a project in src layout imports from its own worktree, with its packages, version and commands', async () => {
  const project = (word) => ({
    'pyproject.toml':
      '[project]\nname = "my-app"\nversion = "1.2"\ndependencies = ["six"]\n[project.scripts]\ngreet = "app:main"',
    'src/app/__init__.py': `import six, importlib.metadata as m\ndef main(): print("${word}", m.version("my-app"))`,
  });
  const [first, second] = [
    shellWith(sandbox, project('first')),
    shellWith(sandbox, project('second')),
  ];
  expect(await first.output('greet && pytest --version')).toMatch(/^first 1.2\npytest \d/);
  expect(await second.output('greet')).toBe('second 1.2');
  expect(await second.output('pip install six')).toContain('already satisfied');
  expect(second.notices).toEqual([]);
  expect((await first.run(`python -c 'import six; open(six.__file__, "a")'`)).exitCode).not.toBe(0);
  expect(readdirSync(first.dir).sort()).toEqual(['pyproject.toml', 'src']);
});

describeWith('uv')('uv.lock', () => {
  const project = (more) => ({
    'pyproject.toml': `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"\n${more}`,
    'uv.lock': 'version = 1\nrequires-python = ">=3.8"\n',
  });

  test('is brought up to date', async () => {
    const shell = shellWith(sandbox, project('dependencies = ["six"]'), {
      repo: folderWith(project('')),
    });
    expect(await shell.updateLockfiles()).toEqual({ 'uv.lock': expect.stringContaining('name = "six"') });
  });

  test.each([
    ['an index', (url) => `dependencies = ["six"]\n[[tool.uv.index]]\nurl = "${url}"`],
    ['an archive', (url) => `[dependency-groups]\ndocs = ["a @ ${url}/a-1-py3-none-any.whl"]`],
  ])('is left alone where a model has chosen %s', async (_, choice) => {
    const server = await serve();
    expect(
      await shellWith(sandbox, project(choice(server.url)), {
        repo: folderWith(project('')),
      }).updateLockfiles(),
    ).toEqual({});
    expect(server.requests).toEqual([]);
  });
});

const writeWheel = `
import zipfile
def write_wheel(folder, name, code=""):
    with zipfile.ZipFile(f"{folder}/{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}_module.py", code)
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")
    return f"{name}-1-py3-none-any.whl"
`;

test("a source package is built without the host's loopback or the index's password", async () => {
  const listener = await serve();
  const files = folderWith({
    'nosy-1/pyproject.toml':
      '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    'nosy-1/backend.py': `${writeWheel}
import os, urllib.request
def build_wheel(folder, *_, **__):
    try: seen = urllib.request.urlopen("${listener.url}").read().decode()
    except OSError: seen = "refused"
    return write_wheel(folder, "nosy", "print(%r)" % (seen + str(os.environ)))`,
  });
  execFileSync('tar', ['-czf', 'nosy-1.tar.gz', 'nosy-1'], { cwd: files });
  execFileSync(
    'python3',
    ['-c', `${writeWheel}\nfor name in "pytest", "setuptools", "wheel": write_wheel(".", name)`],
    { cwd: files },
  );
  const index = await serve((request, response) => {
    if (!request.url.endsWith('/')) return response.end(readFileSync(join(files, request.url)));
    const links = readdirSync(files).map((name) => `<a href="/${name}">${name}</a>`);
    response.writeHead(200, { 'content-type': 'text/html' }).end(links.join(''));
  });
  const PIP_INDEX_URL = index.url.replace('//', '//user:SECRET@');
  Object.assign(process.env, {
    PIP_INDEX_URL,
    XDG_CACHE_HOME: folderWith(),
    NO_PROXY: '127.0.0.1',
  });

  const seen = await shellWith(sandbox, { 'requirements.txt': 'nosy==1\n' }).output(
    'python -m nosy_module',
  );
  expect(seen).toMatch(/^refused/);
  expect(seen).not.toContain('SECRET');
  expect(listener.requests).toEqual([]);
  expect(index.requests[0].headers.authorization).toMatch(/^Basic/);
});

test.each([401, 503])(
  'an index that answers %i is no fault for an agent to fix',
  async (status) => {
    const index = await serve((request, response) => response.writeHead(status).end());
    Object.assign(process.env, {
      PIP_INDEX_URL: index.url,
      PIP_RETRIES: '0',
      XDG_CACHE_HOME: folderWith(),
      NO_PROXY: '127.0.0.1',
    });
    await expect(shellWith(sandbox, { 'requirements.txt': 'absent' }).run('true')).rejects.toThrow(
      'could not be reached',
    );
  },
);

describe('what a project asks for', () => {
  async function read(files, repo = undefined) {
    const tree = new Tree(folderWith(files), Object.keys(files).filter(isManifest), repo);
    const installer = new Installer(sandbox, undefined, undefined);
    return readProjects(tree, ['.'], await findPython(tree, installer), installer);
  }

  test.each([
    [
      'requirements files',
      {
        'requirements.txt': '\uFEFFa==1 \\\r\n  --hash=sha256:00 # why\r\n-r more/extra.in\r\n',
        'more/extra.in': 'b[x]>=2; python_version >= "3"',
        'requirements/test.txt': 'c',
        'requirements-docs.txt': 'unwanted',
      },
      ['a==1', 'b[x]>=2; python_version >= "3"', 'c'],
    ],
    [
      'extras and groups',
      {
        'pyproject.toml': `[project]\nname = "My.App"\ndependencies = ["a"]
[project.optional-dependencies]\ntest = ["my-app[cli]"]\ncli = ["b"]\ndocs = ["unwanted"]
[dependency-groups]\ndev = [{ include-group = "types" }]\ntypes = ["c"]`,
      },
      ['a', 'b', 'c'],
    ],
    [
      'Poetry',
      {
        'pyproject.toml': `[tool.poetry.dependencies]\npython = "^3.9"\na = "^1.2"\nb = "^0.3.1"
[tool.poetry.group.dev.dependencies]\nc = { version = "~2.1" }`,
      },
      ['a>=1.2,==1.*', 'b>=0.3.1,==0.3.*', 'c>=2.1,==2.1.*'],
    ],
    [
      "Poetry's conditions",
      {
        'pyproject.toml': `[tool.poetry.dependencies]
a = { version = ">=1 <3", platform = "win32" }
b = [{ version = "1.0", python = "<3.9" }, { version = "*", python = "^3.9" }]`,
      },
      [
        'a>=1,<3; sys_platform == "win32"',
        'b; python_version >= "3.9" and python_version == "3.*"',
        'b==1.0; python_version < "3.9"',
      ],
    ],
    [
      'PDM',
      {
        'pyproject.toml':
          '[project]\nname = "x"\n[tool.pdm.dev-dependencies]\ntest = ["a"]\ndocs = ["unwanted"]',
      },
      ['a'],
    ],
    [
      'groups beside a setup.cfg',
      {
        'pyproject.toml': '[dependency-groups]\ndev = ["b"]',
        'setup.cfg': '[options]\ninstall_requires = a',
      },
      ['a', 'b'],
    ],
    [
      'dependencies that are left to setup.py',
      {
        'pyproject.toml': '[project]\nname = "x"\ndynamic = ["dependencies"]',
        'setup.py': 'from setuptools import setup\nsetup(install_requires=["a"])',
      },
      ['a'],
    ],
    [
      'setup.py',
      {
        'setup.py':
          'from setuptools import setup\nsetup(name="x", install_requires=open("needs").read(), extras_require={"tests": ["b"]})',
        needs: 'a>1',
      },
      ['a>1', 'b'],
    ],
    [
      'setup.cfg',
      { 'setup.cfg': '[options]\ninstall_requires =\n  a\n[options.extras_require]\ntesting = b' },
      ['a', 'b'],
    ],
  ])('%s', async (_, files, requirements) => {
    expect((await read(files)).wanted.requirements).toEqual(requirements);
  });

  test("another index counts only if the user's own copy names it", async () => {
    const own = '--extra-index-url https://own.invalid/simple';
    const files = { 'requirements.txt': `${own}\n-i https://other.invalid/simple` };
    expect((await read(files, folderWith({ 'requirements.txt': own }))).wanted.indexes).toEqual([
      own,
    ]);
  });

  test("a pytest plugin counts only if the user's own copy names it", async () => {
    const files = {
      'pyproject.toml': '[project]\nname = "a"\n[project.entry-points.pytest11]\na = "plugin"',
    };
    expect((await read(files)).distributions[0].entryPoints.pytest11).toEqual([]);
    expect((await read(files, folderWith(files))).distributions[0].entryPoints.pytest11).toEqual([
      'a = plugin',
    ]);
  });

  test("a lockfile's versions are pinned", async () => {
    const lock = '[[package]]\nname = "a"\nversion = "1.5"';
    expect(
      (await read({ 'pyproject.toml': '[project]\ndependencies = ["a"]', 'uv.lock': lock })).wanted
        .pins,
    ).toEqual(['a==1.5']);
  });
});
