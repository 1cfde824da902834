import { execSync } from 'node:child_process';
import { useCheckouts } from './checkouts.ts';

const { repository, begin } = useCheckouts();
const files = { 'src/a.js': 'a', '.gitignore': '*.log\n' };
const sh = (worktree, command) => execSync(command, { cwd: worktree.dir, encoding: 'utf8' });

test('a worktree that is used again holds nothing of its earlier use', async () => {
  const { worktree, start } = await begin(repository(files));
  sh(
    worktree,
    'echo b > src/a.js; touch new.js x.log; mkdir -p src/.git empty nested/.git; touch src/.git/hidden.js',
  );
  await worktree.checkOut(start);
  expect(sh(worktree, 'find . | sort; cat src/a.js').split('\n')).toEqual([
    '.',
    './.git',
    './.gitignore',
    './src',
    './src/a.js',
    'a',
  ]);
});

test.each([
  ['a file that became a pipe', 'rm src/a.js; mkfifo src/a.js', ['.gitignore']],
  ['a folder that became a link', 'mv src lib; ln -s lib src', ['.gitignore', 'lib/a.js', 'src']],
  [
    'repositories inside it',
    'git init -q inner; git init -q inner/deep; git init -q none; touch inner/b.js inner/deep/c.js inner/x.log',
    ['.gitignore', 'inner/b.js', 'inner/deep/c.js', 'src/a.js'],
  ],
  ['a very large file', 'head -c 10000001 /dev/zero > big.bin', ['.gitignore', 'src/a.js']],
  [
    'installed and ignored files',
    'mkdir node_modules; touch node_modules/x x.log',
    ['.gitignore', 'src/a.js'],
  ],
])('a snapshot handles %s', async (_, command, paths) => {
  const { worktree, store } = await begin(repository(files));
  sh(worktree, command);
  expect(await store.listFiles(await worktree.snapshot())).toEqual(paths);
});

test('a snapshot of named paths takes them literally, and no others', async () => {
  const { worktree, store } = await begin(repository(files));
  sh(worktree, 'touch "[ab].js" a.js x.log');
  expect(await store.listFiles(await worktree.snapshot(['[ab].js', 'x.log']))).toEqual([
    '.gitignore',
    '[ab].js',
    'src/a.js',
  ]);
});

test.each(['UTF-16', 'UTF-16LE'])(
  'UTF-8 text is stored whole where git expects %s',
  async (name) => {
    const attributes = { '.gitattributes': `*.ps1 working-tree-encoding=${name}\n` };
    const { worktree, store } = await begin(repository(attributes));
    sh(worktree, 'echo abc > new.ps1');
    expect(await store.readFile(await worktree.snapshot(), 'new.ps1')).toBe('abc\n');
  },
);
