import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fastForward } from '../../src/git/fast-forward.ts';
import { createFolders, git, writeFiles } from '../support/troupe.ts';

const { repository, remove } = createFolders();
afterAll(remove);

/** A repository on `main`, and a commit after it that writes `path`. */
function prepare(path) {
  const repo = repository({ '.gitignore': '.env\nlocal/\n', 'a.txt': 'a\n', 'b.txt': 'b\n' });
  git(repo, 'switch', '--quiet', '--create', 'work');
  writeFiles(repo, { [path]: 'theirs\n' });
  git(repo, 'add', '--force', path);
  git(repo, 'commit', '--quiet', '--message', 'Work');
  git(repo, 'switch', '--quiet', 'main');
  return { repo, from: git(repo, 'rev-parse', 'main'), to: git(repo, 'rev-parse', 'work') };
}

test.each([
  ['a modified file', 'a.txt', 'a.txt'],
  ['an untracked file', 'new.txt', 'new.txt'],
  ['an ignored file', '.env', '.env'],
  ['a file in an ignored folder', 'local/key', 'local/key'],
  ['an ignored folder where a file is to go', 'local', 'local/key'],
  ['an ignored file where a folder is to go', '.env/a', '.env'],
])('%s stops the merge, also with merge.autoStash', async (_, incoming, mine) => {
  const { repo, from, to } = prepare(incoming);
  git(repo, 'config', 'merge.autoStash', 'true');
  writeFiles(repo, { [mine]: 'mine\n' });
  await expect(fastForward(repo, 'main', from, to)).rejects.toThrow('main was left as it is');
  expect(readFileSync(join(repo, mine), 'utf8')).toBe('mine\n');
  expect(git(repo, 'rev-parse', 'main')).toBe(from);
});

test('staged and unstaged changes to other files stay as they are', async () => {
  const { repo, from, to } = prepare('a.txt');
  writeFiles(repo, { 'b.txt': 'staged\n' });
  git(repo, 'add', 'b.txt');
  writeFiles(repo, { 'b.txt': 'unstaged\n' });
  await fastForward(repo, 'main', from, to);
  expect(git(repo, 'rev-parse', 'main')).toBe(to);
  expect(git(repo, 'status', '--porcelain')).toBe('MM b.txt');
});

test('a branch that is being bisected is not moved', async () => {
  const { repo, from, to } = prepare('a.txt');
  git(repo, 'bisect', 'start');
  git(repo, 'switch', '--quiet', '--detach');
  await expect(fastForward(repo, 'main', from, to)).rejects.toThrow('main was left as it is');
  expect(git(repo, 'rev-parse', 'main')).toBe(from);
});
