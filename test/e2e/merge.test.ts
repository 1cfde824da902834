import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { delivered, git, trail, useWorld, writeFiles } from '../support/troupe.ts';

const world = useWorld();
const files = {
  ...calculator.manifest,
  'src/add.js': calculator.code['src/add.js'],
  'test/add.test.js': calculator.tests['test/add.test.js'],
  'pipeline.yaml': 'stages: [senior_engineer]\n',
  'list.txt': 'one\n',
};
const read = (repo, path) => readFileSync(join(repo, path), 'utf8');

function commit(repo, changes) {
  writeFiles(repo, changes);
  git(repo, 'add', ...Object.keys(changes));
  git(repo, 'commit', '--quiet', '--message', 'Move on');
  return git(repo, 'rev-parse', 'HEAD');
}

test('merge resolves a conflict, moves the branch, and leaves uncommitted work alone', async () => {
  const cwd = world.repository(files);
  let moved;
  const script = team({
    senior_engineer() {
      moved = commit(cwd, { 'list.txt': 'one\nmine\n' });
      return [write('list.txt', 'one\ntwo\n'), write('new.txt', 'new\n'), submit()];
    },
    sync: [write('list.txt', 'one\nmine\ntwo\n'), submit()],
  });
  const { stderr, next } = await world.run(script, { cwd, args: ['--id', 'two'] });
  expect(stderr).toMatch(/main has moved .* `troupe sync two`/);

  writeFiles(cwd, { 'new.txt': 'my only copy\n', 'src/add.js': '// half done\n' });
  const refused = await next('merge');
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toContain('new.txt');
  expect(read(cwd, 'new.txt')).toBe('my only copy\n');

  rmSync(join(cwd, 'new.txt'));
  const { exitCode, status } = await next('merge', '--json');
  expect(exitCode).toBe(0);
  expect(trail(status)).toEqual(['senior_engineer', 'sync']);
  expect(status.base).toEqual({ branch: 'main', state: 'merged', isMerging: false });
  expect(git(cwd, 'rev-parse', 'main^')).toBe(moved);
  expect(read(cwd, 'list.txt')).toBe('one\nmine\ntwo\n');
  expect(git(cwd, 'status', '--porcelain')).toBe(' M src/add.js');
});

slow(test)(
  'a merged tree that is red is not merged, and --from goes back to the old base',
  async () => {
    const cwd = world.repository(files);
    const script = team({
      senior_engineer: [write('list.txt', 'one\ntwo\n'), submit()],
      sync: [submit()],
    });
    const { next } = await world.run(script, { cwd });
    const first = git(cwd, 'rev-parse', 'main');
    const moved = commit(cwd, {
      'test/list.test.js': `import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
test('is short', () => assert.equal(readFileSync('list.txt', 'utf8'), 'one\\n'));
`,
    });

    const { exitCode, status } = await next('merge', '--json');
    expect(exitCode).toBe(1);
    expect(status.outcome).toBe('red');
    expect(status.warnings).toEqual([expect.stringContaining('Only a green result is merged')]);
    expect(git(cwd, 'rev-parse', 'main')).toBe(moved);

    const again = await next('retry', '--from', 'senior_engineer', '--json');
    expect(git(cwd, 'rev-parse', `${again.status.branch}^`)).toBe(first);
  },
);

exhaustive(test)(
  "a follow-up is synced with the earlier run's work and the user's commits on its branch",
  async () => {
    const cwd = world.repository(files);
    const script = team({
      senior_engineer: inTurn([write('a.txt', 'a\n'), submit()], [write('b.txt', 'b\n'), submit()]),
    });
    const { next } = await world.run(script, { cwd });
    const { status: second } = await next('revise', 'Add b', '--json');
    commit(cwd, { 'main.txt': 'main\n' });
    git(cwd, 'switch', '--quiet', second.branch);
    commit(cwd, { 'mine.txt': 'mine\n' });

    const { status } = await world.troupe(['sync', second.id, '--json']);
    expect(status.outcome).toBe('green');
    for (const name of ['a', 'b', 'main', 'mine'])
      expect(delivered(status, `${name}.txt`)).toBe(name);

    expect((await world.troupe(['merge', second.id])).exitCode).toBe(0);
    expect(git(cwd, 'rev-parse', 'main')).toBe(status.commit);
    expect(git(cwd, 'branch', '--show-current')).toBe(second.branch);
  },
);
