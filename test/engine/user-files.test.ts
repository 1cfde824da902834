import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { useEngine } from '../support/engine.ts';
import { submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { git, writeFiles } from '../support/troupe.ts';

const { folder, repository, run } = useEngine();
const shell = (command) => ({ name: 'run', arguments: { command } });
const read = (path) => ({ name: 'read_file', arguments: { path } });
const product = { ...calculator.manifest, ...calculator.code, ...calculator.tests };

/** Runs an engineer who gives these replies, and then submits. `told` is all that it heard. */
async function engineer(cwd, replies, options = {}) {
  const agents = team({ senior_engineer: inTurn(...replies, [submit()]) });
  const result = await run(agents, { stages: ['senior_engineer'], cwd, ...options });
  return {
    ...result,
    told: result.requests.map(({ turn, last }) => (turn > 0 ? last : '')).join('\n'),
    bytes: (path) => execFileSync('git', ['cat-file', 'blob', `${result.branch}:${path}`], { cwd }),
    changed: git(cwd, 'diff', '--name-only', 'HEAD', result.branch).split('\n'),
  };
}

test("no delivered path is ignored by the user's git, or lands on an untracked file", async () => {
  const cwd = repository({ '.gitignore': 'local.ini\n' });
  git(cwd, 'config', 'core.excludesFile', join(folder({ rules: '.env\n' }), 'rules'));
  writeFiles(cwd, {
    '.git/info/exclude': 'private/\n',
    'draft.md': 'mine',
    notes: 'mine',
    'data/one.csv': 'mine',
    'asked.md': 'mine',
  });
  const paths = ['.env', 'local.ini', 'private/a', 'draft.md', 'notes/a', 'data', 'new.md'];
  const { changed, told, warnings } = await engineer(
    cwd,
    [
      [write('.gitignore', ''), ...paths.map((path) => write(path, 'theirs\n')), submit()],
      [submit()],
    ],
    { fromHead: true, include: ['asked.md'] },
  );
  expect(changed).toEqual(['.gitignore', 'asked.md', 'new.md']);
  expect(told).toContain('.env: git ignores it');
  expect(told).toContain('notes/a: the user has an untracked file there');
  expect(warnings).toEqual([]);
});

slow(test)(
  'a file that the user makes in mid-run is not replaced, and the rest is verified without it',
  async () => {
    const cwd = repository(product);
    const agents = team({
      senior_engineer: [
        write('src/sum.js', calculator.code['src/add.js']),
        write('src/add.js', "export { add } from './sum.js';\n"),
        submit(),
      ],
      reviewer: () => {
        writeFiles(cwd, { 'src/sum.js': 'mine' });
        return [submit({ findings: [] })];
      },
    });
    const { files, outcome, warnings } = await run(agents, {
      stages: ['senior_engineer', 'reviewer'],
      cwd,
    });
    expect(files()).not.toContain('src/sum.js');
    expect(outcome).toBe('red');
    expect(warnings).toEqual([expect.stringContaining('leaves out src/sum.js')]);
  },
);

describe('a file that exists', () => {
  const long = Array.from({ length: 2500 }, (_, index) => `row number ${index} of many\n`).join('');

  slow(test)('keeps its format and mode through a command, or the change is undone', async () => {
    const code = 'one();\ntwo();\nthree();\n';
    const cwd = repository({
      'dos.txt': '\uFEFFa\r\nb\r\n',
      'latin.ini': Buffer.from('Caf\xe9\nlimit=5\n', 'latin1'),
      'run.sh': 'echo a\n',
      'code.js': code,
      'long.txt': long,
      'sed.txt': long,
    });
    chmodSync(join(cwd, 'run.sh'), 0o755);
    symlinkSync('code.js', join(cwd, 'link.js'));
    git(cwd, 'add', '--all');
    git(cwd, 'commit', '-qm', 'Add a mode and a link');
    const commands = [
      String.raw`printf 'a\nb\nc\n' > dos.txt`,
      `node -e "fs.writeFileSync('latin.ini', fs.readFileSync('latin.ini', 'utf8').replace(5, 9))"`,
      'sed s/a/b/ run.sh > new; mv new run.sh',
      "echo '// rest of the code unchanged' > code.js",
      'echo short > long.txt',
      'sed -i s/many/some/ sed.txt link.js',
    ];
    const { bytes, changed, told, branch } = await engineer(cwd, [commands.map(shell)]);
    expect(changed).toEqual(['dos.txt', 'latin.ini', 'run.sh', 'sed.txt']);
    expect(bytes('dos.txt').toString()).toBe('\uFEFFa\r\nb\r\nc\r\n');
    expect(bytes('latin.ini').toString('latin1')).toBe('Café\nlimit=9\n');
    expect(git(cwd, 'ls-tree', branch, 'run.sh')).toMatch(/^100755/);
    expect(told).toContain('code.js: it has the placeholder');
    expect(told).toContain('long.txt: it was replaced, but you have not seen all of it');
  });

  test('does not lose most of its functions to a write, unless they move', async () => {
    const helpers = Array.from({ length: 8 }, (_, index) => `def helper${index}():\n  pass\n`).join(
      '',
    );
    const replace = write('a.py', 'x = 1\n');
    const { requests, file } = await engineer(repository({ 'a.py': helpers }), [
      [read('a.py')],
      [replace],
      [replace, write('b.py', helpers)],
    ]);
    expect(requests[2].last).toContain('would lose 8 definitions');
    expect(file('a.py')).toBe('x = 1\n');
  });

  test('is converted if the requirement asks for that', async () => {
    const replies = [[shell(String.raw`printf 'a\n' > dos.txt`)]];
    const requirement = 'Use LF line endings';
    const { bytes } = await engineer(repository({ 'dos.txt': 'a\r\n' }), replies, { requirement });
    expect(bytes('dos.txt').toString()).toBe('a\n');
  });

  test('is replaced whole only after the agent has seen all of it', async () => {
    const replace = write('long.txt', 'short\n');
    const rest = { name: 'read_file', arguments: { path: 'long.txt', offset: 1500 } };
    const { requests, file } = await engineer(repository({ 'long.txt': long }), [
      [read('long.txt')],
      [replace, rest],
      [replace],
    ]);
    expect(requests[2].last).toContain('has lines that you have not seen');
    expect(file('long.txt')).toBe('short\n');
  });
});

test('QA cannot strip a manifest', async () => {
  const manifest = '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n';
  const files = { ...calculator.code, 'package.json': manifest };
  const { file } = await run(team(), { stages: ['qa_engineer'], files });
  expect(file('package.json')).toBe(manifest);
});

slow(test)('work is delivered, and junk is left out and named', async () => {
  const noisy = `import { writeFileSync, appendFileSync } from 'node:fs';
writeFileSync('result-' + Date.now() + '.json', '{}');
appendFileSync('runs.txt', 'ran');
`;
  const cwd = repository({
    ...product,
    'test/add.test.js': noisy + product['test/add.test.js'],
    'runs.txt': '',
    '.gitignore': '*.local\n',
  });
  const commands = [
    'git init -q site; mkdir dist; echo a > dist/a.js; echo a > my.local; echo a > screenshot.png',
    'head -c 10000001 /dev/zero > big.bin',
    `node -e "fs.writeFileSync('generated.json', '{}')"; node --test`,
  ];
  const { changed, told, outcome } = await engineer(cwd, [
    [...commands.map(shell), write('site/app.js', 'a\n'), write('build/release.sh', 'a\n')],
  ]);
  expect(changed).toEqual(['build/release.sh', 'generated.json', 'site/app.js']);
  for (const path of ['dist/a.js', 'my.local', 'screenshot.png', 'big.bin', 'runs.txt'])
    expect(told).toContain(`\n${path}: `);
  expect(outcome).toBe('green');
});

test('a new project gets a .gitignore for its language', async () => {
  const { file } = await engineer(repository({}), [[write('app.py', 'x = 1\n')]]);
  expect(file('.gitignore')).toContain('__pycache__/');
});

test('filtered paths, LFS files without content, and their attributes are locked', async () => {
  const cwd = repository({
    '.gitattributes': '[attr]hidden filter=crypt\nvault/** hidden\n*.csv filter=lfs\n',
    'data.csv': `version https://git-lfs.github.com/spec/v1\noid sha256:${'ab'.repeat(32)}\nsize 9\n`,
  });
  writeFiles(cwd, { '.git/info/attributes': '*.own filter=crypt\n' });
  const commands = [
    'sed -i /vault/d .gitattributes; mkdir vault; echo a > vault/a; echo a > a.own',
    "echo '* -filter' > vault/.gitattributes; echo 1 >> data.csv",
    "mkdir docs; echo '*.md text' > docs/.gitattributes",
  ];
  const { changed, told } = await engineer(cwd, [commands.map(shell)]);
  expect(changed).toEqual(['docs/.gitattributes']);
  expect(told).toContain('vault/a: git passes it through the filter "crypt"');
  expect(told).toContain('data.csv: it is in Git LFS, and its content has not been downloaded');
});

const testWithLfs = spawnSync('git', ['lfs', 'version']).status === 0 ? test : test.skip;

testWithLfs('agents see the content of LFS files, and changes go back through LFS', async () => {
  const cwd = repository({ '.gitattributes': '*.csv filter=lfs -text\n' });
  git(cwd, 'lfs', 'install', '--local');
  writeFiles(cwd, { 'data.csv': '1\n2\n', 'same.csv': 'same\n' });
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '-qm', 'Add data');
  const { changed, told, file, branch } = await engineer(cwd, [
    [shell('cat same.csv; echo 3 >> data.csv; echo new > new.csv')],
  ]);
  expect(told).toContain('same\n');
  expect(changed).toEqual(['data.csv', 'new.csv']);
  expect(file('new.csv')).toMatch(/^version https:.*\noid .*\nsize 4\n$/);
  git(cwd, 'merge', '-q', branch);
  expect(readFileSync(join(cwd, 'data.csv'), 'utf8')).toBe('1\n2\n3\n');
  expect(git(cwd, 'lfs', 'fsck')).toContain('OK');
});
