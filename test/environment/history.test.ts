import { execFileSync } from 'node:child_process';
import { openSandbox } from '../../src/environment/sandbox/index.ts';
import { folderWith, shellWith, toShell, write } from './sandbox/support.ts';

test.each(['whole', 'shallow'])(
  'a checkout shows the history and tags of a %s clone, which the store never holds',
  async (kind) => {
    const source = folderWith();
    const git = (cwd, ...args) =>
      execFileSync('git', ['-c', 'user.name=Ada', '-c', 'user.email=a@example.com', ...args], {
        cwd,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
    const commit = (text) => {
      write(source, { 'a.txt': text });
      git(source, 'add', '.');
      git(source, 'commit', '-m', text);
      return git(source, 'rev-parse', 'HEAD');
    };
    git(source, 'init');
    const [, head] = [commit('first'), commit('second')];
    git(source, 'tag', '-a', '-m', 'Release', 'v1.0');
    const repo = kind === 'whole' ? source : folderWith();
    if (kind === 'shallow') git(repo, 'clone', '--depth=1', `file://${source}`, '.');
    const later = commit('later');
    git(source, 'tag', 'v2.0');

    const shell = await shellWith(
      await openSandbox({ mode: 'auto' }),
      { 'a.txt': 'second' },
      { repo, origin: { repo, head } },
    );
    expect(await shell.output('git log --format=%s')).toBe(
      kind === 'whole' ? 'second\nfirst' : 'second',
    );
    expect(await shell.output('git tag; git describe --dirty')).toBe('v1.0\nv1.0');
    expect((await shell.run(`git cat-file -e ${later}`)).exitCode).not.toBe(0);
    expect((await shell.run('git tag own')).exitCode).not.toBe(0);
    await expect(shell.store.git(['cat-file', '-e', head])).rejects.toThrow();

    const changed = toShell(await shell.open('check', await shell.commit({ 'b.txt': 'work' })));
    expect(await changed.output('git describe --dirty')).toMatch(/^v1\.0-1-g\w+$/);
    expect(await changed.output('git blame a.txt')).toContain('Ada');
  },
);
