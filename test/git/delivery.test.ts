import { importBranchCommits } from '../../src/git/base-branch.ts';
import { deliver } from '../../src/git/delivery.ts';
import { readTarget } from '../../src/git/run-folder.ts';
import { git, writeFiles } from '../support/troupe.ts';
import { commitAll, useCheckouts } from './checkouts.ts';

const { folder, repository, begin } = useCheckouts();

test("commits are the user's own where they have an identity, and troupe's where not", async () => {
  const [known, unknown] = [repository(), repository()];
  git(known, 'config', 'user.name', 'Zoë');
  git(known, 'config', 'user.email', 'zoe@example.com');
  const authorIn = async (dir) =>
    git(dir, 'log', '-1', '--format=%an <%ae>, %cn', (await (await begin(dir)).finish()).branch);
  expect(await authorIn(known)).toBe('Zoë <zoe@example.com>, Zoë');
  expect(await authorIn(unknown)).toBe('troupe <troupe@localhost>, troupe');
});

test("delivering again changes nothing, and more work moves the run's own branch", async () => {
  const dir = repository();
  const { finish } = await begin(dir);
  const first = await finish();
  expect(await finish()).toEqual(first);
  const second = await finish({ 'more.txt': '' });
  expect(second.branch).toBe(first.branch);
  expect(git(dir, 'rev-parse', `${second.branch}~`)).toBe(first.commit);
});

test.each([
  [
    "has a commit of someone else's",
    (dir, branch) => {
      git(dir, 'switch', branch);
      commitAll(dir);
      git(dir, 'switch', 'main');
    },
  ],
  ['is checked out', (dir, branch) => git(dir, 'switch', branch)],
  [
    'is checked out in another worktree',
    (dir, branch) => git(dir, 'worktree', 'add', folder(), branch),
  ],
  [
    'is being rebased',
    (dir, branch) => {
      writeFiles(dir, { 'new.txt': 'in conflict\n' });
      commitAll(dir);
      expect(() => git(dir, 'rebase', 'main', branch)).toThrow();
    },
  ],
])('a delivered branch that %s is not moved', async (_, use) => {
  const dir = repository();
  const { finish } = await begin(dir);
  const { branch } = await finish();
  use(dir, branch);
  const tip = git(dir, 'rev-parse', branch);
  expect((await finish({ 'more.txt': '' })).branch).toBe(`${branch}-2`);
  expect(git(dir, 'rev-parse', branch)).toBe(tip);
});

test.each([
  [['troupe/ID', 'troupe/ID-2'], 'troupe/ID-3'],
  [['troupe/ID/part'], 'troupe/ID-2'],
  [['troupe'], 'troupe-ID'],
])('beside the branches %j, the work goes to %s', async (names, expected) => {
  const dir = repository();
  const { id, finish } = await begin(dir);
  const branches = names.map((name) => name.replace('ID', id));
  for (const branch of branches) git(dir, 'branch', branch);
  expect((await finish()).branch).toBe(expected.replace('ID', id));
  expect(new Set(git(dir, 'rev-parse', 'main', ...branches).split('\n')).size).toBe(1);
});

test('the branch starts where the run did, whatever the user has done since', async () => {
  const dir = repository();
  const [head, { finish }] = [git(dir, 'rev-parse', 'HEAD'), await begin(dir)];
  commitAll(dir);
  expect(git(dir, 'rev-parse', `${(await finish()).branch}~`)).toBe(head);
});

test('an ignored file that the user committed on the delivered branch stays in it', async () => {
  const dir = repository({ '.gitignore': '*.ini\n' });
  const { id, store, finish } = await begin(dir);
  git(dir, 'switch', (await finish()).branch);
  writeFiles(dir, { 'mine.ini': 'a\n' });
  git(dir, 'add', '--force', 'mine.ini');
  commitAll(dir);
  git(dir, 'switch', 'main');
  const tip = await importBranchCommits(store, id, await readTarget(id));
  const { branch } = await deliver(store, id, tip, 0);
  expect(git(dir, 'ls-tree', '--name-only', branch)).toContain('mine.ini');
});
