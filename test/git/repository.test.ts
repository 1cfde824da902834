import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listIncludedPaths } from '../../src/runs/included-work.ts';
import { findRepository } from '../../src/git/repository.ts';
import { git, writeFiles } from '../support/troupe.ts';
import { commitAll, fingerprint, useCheckouts } from './checkouts.ts';

const { folder, repository, begin } = useCheckouts();
const addSubmodule = (dir, from, path) =>
  git(dir, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', from, path);

function cloned(...options) {
  const origin = repository();
  commitAll(origin, 'Second');
  const dir = folder();
  git(dir, 'clone', '--quiet', ...options, `file://${origin}`, '.');
  return dir;
}

function changed(dir, change) {
  change(dir);
  return dir;
}

function withSubmodule() {
  // The work is a copy of the submodule's file, whose content the outer repository does not have.
  return changed(repository(), (dir) => {
    addSubmodule(dir, repository({ 'lib.txt': 'new\n' }), 'vendor/lib');
    commitAll(dir);
  });
}

const oddRepositories = {
  'a detached HEAD': () => changed(cloned(), (dir) => git(dir, 'switch', '--detach', 'HEAD~')),
  'a linked worktree': () =>
    changed(folder(), (dir) => git(repository(), 'worktree', 'add', '-b', 'side', dir)),
  'a shallow clone': () => cloned('--depth=1'),
  'a sparse checkout': () =>
    changed(repository({ 'a/a.txt': 'a', 'b/b.txt': 'b' }), (dir) =>
      git(dir, 'sparse-checkout', 'set', 'a'),
    ),
  'SHA-256 ids': () => repository({ 'a.txt': 'a' }, '--object-format=sha256'),
  'a submodule': withSubmodule,
  'a submodule that is not checked out': () =>
    changed(withSubmodule(), (dir) => git(dir, 'submodule', 'deinit', '--all')),
  'links, modes, binary files and odd names': () =>
    changed(
      repository({
        'run.sh': '',
        'image.png': Buffer.from([0, 255, 13, 10]),
        'mes données/ça "va" ?\n.txt': 'é',
        '-rf': '',
      }),
      (dir) => {
        chmodSync(join(dir, 'run.sh'), 0o755);
        symlinkSync('/nowhere', join(dir, 'broken'));
        symlinkSync('mes données', join(dir, 'folder'));
        commitAll(dir);
      },
    ),
  'CRLF files': () =>
    changed(repository({ 'dos.txt': 'a\r\n', 'unix.txt': 'a\n' }), (dir) =>
      git(dir, 'config', 'core.autocrlf', 'true'),
    ),
  'attributes that convert, and a file committed before them': () =>
    changed(repository({ 'old.txt': 'a\r\n', 'a.bat': 'a\n', 'big.bin': 'pointer' }), (dir) => {
      writeFiles(dir, { '.gitattributes': '*.txt text\n*.bat eol=crlf\n*.bin filter=lfs -text\n' });
      git(dir, 'add', '.gitattributes');
      git(dir, 'commit', '--message', 'Attributes');
    }),
  'staged and unstaged work that is left': () =>
    changed(repository(), (dir) => {
      writeFiles(dir, { 'a.txt': 'staged' });
      git(dir, 'add', 'a.txt');
      writeFiles(dir, { 'a.txt': 'unstaged', 'untracked.txt': '' });
    }),
  hooks: () =>
    changed(repository(), (dir) => {
      writeFiles(dir, { '.git/hooks/reference-transaction': '#!/bin/sh\ntouch hooked; exit 1\n' });
      chmodSync(join(dir, '.git/hooks/reference-transaction'), 0o755);
    }),
};

test.each(Object.entries(oddRepositories))(
  'a repository with %s gains only a branch with the work',
  async (_, make) => {
    const dir = make();
    const before = fingerprint(dir);
    const { branch } = await (await begin(dir)).finish();
    expect(fingerprint(dir)).toEqual(before);
    expect(git(dir, 'diff', '--name-status', 'HEAD', branch)).toBe('A\tnew.txt');
    expect(git(dir, 'rev-parse', `${branch}~`)).toBe(git(dir, 'rev-parse', 'HEAD'));
    expect(git(dir, 'show', `${branch}:new.txt`)).toBe('new');
  },
);

test('a repository with no commits gets a root commit, and stays on its unborn branch', async () => {
  const dir = repository({});
  writeFiles(dir, { 'draft.txt': 'draft' });
  const before = fingerprint(dir);
  const { branch } = await (await begin(dir, ['draft.txt'])).finish();
  const log = git(dir, 'log', '--format=%s', '--name-only', branch);
  expect(log.split(/\n+/)).toEqual([
    'Do the work',
    'new.txt',
    'Include uncommitted work',
    'draft.txt',
  ]);
  expect(fingerprint(dir)).toEqual(before);
});

test('agents see the files of a submodule', async () => {
  const { worktree } = await begin(withSubmodule());
  expect(readFileSync(join(worktree.dir, 'vendor/lib/lib.txt'), 'utf8')).toBe('new\n');
});

test("included work is read as the user's git would read it", async () => {
  const dir = repository({ 'a.txt': 'a\n', 'gone.txt': '' });
  git(dir, 'config', 'core.autocrlf', 'true');
  writeFiles(dir, { 'a.txt': 'b\r\n' });
  rmSync(join(dir, 'gone.txt'));
  const before = fingerprint(dir);
  const { store, start } = await begin(dir, ['a.txt', 'gone.txt']);
  expect(await store.listFiles(start)).toEqual(['a.txt']);
  expect(await store.readFile(start, 'a.txt')).toBe('b\n');
  expect(fingerprint(dir)).toEqual(before);
});

test('what troupe cannot work on is refused with a fix', async () => {
  await expect(findRepository(repository({}, '--bare'))).rejects.toThrow(
    /no working tree. Clone it/,
  );
  const origin = repository({ 'a/a.txt': 'a', 'b/b.txt': 'b' });
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const partial = changed(folder(), (dir) =>
    git(dir, 'clone', '--quiet', '--filter=blob:none', '--sparse', `file://${origin}`, '.'),
  );
  await expect(begin(partial)).rejects.toThrow(/sparse-checkout disable/);
});

describe('uncommitted work', () => {
  let dir;
  const taken = async (flags) =>
    listIncludedPaths(
      { repository: await findRepository(dir) },
      { folder: process.cwd(), ...flags },
      {
        root: dir,
        ownFiles: ['config.local.yaml'],
      },
    );

  beforeAll(() => {
    dir = repository({ 'a.txt': 'a', '.gitignore': '*.env\n' });
    writeFiles(dir, {
      'a.txt': 'b',
      'test/new.js': '',
      'test/x.env': '',
      'config.local.yaml': '',
      '.troupe/x.md': '',
      'test/__pycache__/a.pyc': '',
    });
  });

  test('is neither taken nor left without a flag', async () => {
    await expect(taken({})).rejects.toThrow(
      /uncommitted work:\n {2}a.txt\n {2}test\/new.js\nA run starts/,
    );
    await expect(taken({ include: ['test'] })).rejects.toThrow(
      /uncommitted work:\n {2}a.txt\nA run starts/,
    );
  });

  test.each([
    [{ fromHead: true }, []],
    [{ include: ['.'] }, ['a.txt', 'test/new.js']],
    [{ include: ['./test/'], fromHead: true }, ['test/new.js']],
    [
      { include: ['test/x.env', 'config.local.yaml'], fromHead: true },
      ['config.local.yaml', 'test/x.env'],
    ],
  ])('with %j, %j is taken', async (flags, paths) => {
    const include = flags.include?.map((path) => join(dir, path));
    expect((await taken({ ...flags, include })).sort()).toEqual(paths);
  });

  test('can be named through a link to the repository', async () => {
    const link = join(folder(), 'link');
    symlinkSync(dir, link);
    expect(await taken({ include: [join(link, 'a.txt')], fromHead: true })).toEqual(['a.txt']);
  });

  test('that does not exist, or lies elsewhere, is an error', async () => {
    await expect(taken({ include: [join(dir, 'tset')] })).rejects.toThrow('there is no tset');
    await expect(taken({ include: [folder()] })).rejects.toThrow('is outside the repository');
  });
});
