import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writingTools } from '../../src/agents/tools/index.ts';
import { toPosixPattern } from '../../src/agents/tools/search.ts';
import { sandboxSettings } from '../../src/core/settings.ts';
import { CheckoutPool } from '../../src/environment/checkout.ts';
import { openSandbox } from '../../src/environment/sandbox/index.ts';
import { getText } from '../../src/models/message.ts';
import { useCheckouts } from '../git/checkouts.ts';
import { writeFiles } from '../support/troupe.ts';

const { folder, repository, begin } = useCheckouts();
let checkout, store, outside;

beforeAll(async () => {
  const run = await begin(
    repository({ 'locked.js': 'a\n', 'dos.txt': 'a\r\nb\r\n', '.gitignore': 'out/\n' }),
  );
  const pool = new CheckoutPool({
    store: run.store,
    folder: folder(),
    sandbox: await openSandbox(sandboxSettings.parse({})),
  });
  [checkout, store, outside] = [await pool.open(run.start, () => undefined), run.store, folder()];
  writeFiles(outside, { 'secret.txt': 'secret' });
  const links = {
    away: outside,
    'away.txt': join(outside, 'secret.txt'),
    dangling: join(outside, 'new.txt'),
    'alias.js': 'locked.js',
  };
  for (const [name, target] of Object.entries(links))
    symlinkSync(target, join(checkout.worktree.dir, name));
});

async function use(name, args) {
  const context = {
    checkout,
    store,
    signal: new AbortController().signal,
    explainLock: (path) => (path === 'locked.js' ? 'it is a test.' : undefined),
  };
  const call = writingTools.find((tool) => tool.name === name).parse(JSON.stringify(args));
  return getText(await call.run(context));
}

test.each([
  '../x',
  'a/../../x',
  'OUTSIDE/secret.txt',
  'away/secret.txt',
  'away/new/x',
  'away.txt',
  'dangling',
  '.git',
  'a/.GIT/config',
  'a\0b',
  '.',
])('no file tool takes the path %j', async (typed) => {
  const path = typed.replace('OUTSIDE', outside);
  for (const name of ['read_file', 'write_file', 'edit_file', 'insert_lines']) {
    await expect(
      use(name, { path, content: 'x', old: 'secret', new: 'x', lines: 'x' }),
    ).rejects.toMatchObject({
      name: 'ToolError',
    });
  }
  expect([readdirSync(outside), readFileSync(join(outside, 'secret.txt'), 'utf8')]).toEqual([
    ['secret.txt'],
    'secret',
  ]);
});

test('a lock holds by any path to the file, but writing what is already there is no error', async () => {
  for (const path of [
    'locked.js',
    './x/../locked.js',
    'alias.js',
    join(checkout.worktree.dir, 'locked.js'),
  ]) {
    await expect(use('write_file', { path, content: 'b\n' })).rejects.toThrow(
      'is locked and was not changed: it is a test.',
    );
  }
  await expect(use('edit_file', { path: 'locked.js', old: 'a', new: 'b' })).rejects.toThrow(
    'is locked',
  );
  await expect(use('insert_lines', { path: 'locked.js', lines: 'b' })).rejects.toThrow('is locked');
  await expect(use('write_file', { path: 'locked.js', content: 'a\n' })).resolves.toBe(
    'Wrote locked.js',
  );
});

test('what is written and edited is stored byte for byte, and can be found', async () => {
  const content = '\uFEFF# Größe\n\n````md\n```sh\n$& $1\n```\n````';
  await use('write_file', { path: 'mes docs/:READ*ME.md', content });
  await use('edit_file', { path: 'dos.txt', old: 'a\nb', new: 'a\nc' });
  await use('insert_lines', { path: 'dos.txt', after: 'a', lines: 'b' });
  await use('insert_lines', { path: 'dos.txt', after: null, lines: 'd' });
  const tree = await checkout.snapshot();
  expect([
    await store.readFile(tree, 'mes docs/:READ*ME.md'),
    await store.readFile(tree, 'dos.txt'),
  ]).toEqual([content, 'a\r\nb\r\nc\r\nd\r\n']);
  expect(await use('search', { pattern: 'Größe' })).toContain('mes docs/:READ*ME.md:1:');
});

test('the agent hears of a file that git ignores, even if the rule comes later', async () => {
  await expect(use('write_file', { path: 'out/a.js', content: '' })).rejects.toThrow(
    'git ignores out/a.js',
  );
  await use('write_file', { path: 'notes/data.csv', content: '' });
  await expect(use('write_file', { path: 'notes/.gitignore', content: '*.csv\n' })).rejects.toThrow(
    'notes/data.csv',
  );
});

test('what a command writes is stored, and its search finds nothing behind a link', async () => {
  expect(await use('run', { command: 'echo found > made.txt; exit 3' })).toBe('[Exit code 3]');
  expect(await use('search', { pattern: 'found|secret$' })).toBe('made.txt:1:found');
});

test('a command that never ends is timed out', async () => {
  expect(await use('run', { command: 'sleep 600 & while :; do sleep 1; done', timeout: 0.5 })).toBe(
    '[Timed out after 0.5 s]',
  );
});

test('git works in the checkout, for reading', async () => {
  expect(
    await use('run', { command: 'echo b >> locked.js; git diff --stat HEAD -- locked.js' }),
  ).toContain('1 insertion');
});

describe('search takes Perl-style patterns', () => {
  const lines = ['version 1.2.3', 'version d', 'getUser(id)', 'Größe: 5', '<a><b>'];
  beforeAll(() => use('write_file', { path: 'patterns.txt', content: lines.join('\n') }));

  test.each([
    [String.raw`version [\d.]+`, 'version 1.2.3'],
    [String.raw`version [^\d\s]`, 'version d'],
    [String.raw`\b(?:get|set)\w+\(`, 'getUser(id)'],
    [String.raw`(?i)GETUSER(?=\()`, 'getUser(id)'],
    ['Gr.[ßs]e', 'Größe: 5'],
    ['<.+?><b>$', '<a><b>'],
    ['[[:digit:]]$(?<=: .)', 'Größe: 5'],
  ])('%s', async (pattern, line) => {
    const found = await use('search', { pattern, path: 'patterns.txt' });
    expect(found).toBe(`patterns.txt:${lines.indexOf(line) + 1}:${line}`);
  });

  test.each([
    [String.raw`version [\d.]+`, 'version [0-9.]+'],
    [String.raw`(?:get|set)\w+?\(\S*\)`, String.raw`(get|set)[[:alnum:]_]+\([^[:space:]]*\)`],
    [String.raw`[^\s\.]\\d[[:digit:]*?]`, String.raw`[^[:space:].]\\d[[:digit:]*?]`],
  ])('and for a git without them, turns %s into %s', (pattern, extended) => {
    expect(toPosixPattern(pattern)).toBe(extended);
  });

  test('and says what is wrong with a broken one', async () => {
    await expect(use('search', { pattern: 'getUser(' })).rejects.toThrow(/parenthes/);
  });

  test('in a file that is not UTF-8', async () => {
    await use('run', { command: String.raw`printf 'caf\351 7\n' > latin.txt` });
    expect(await use('search', { pattern: String.raw` \d$`, path: 'latin.txt' })).toMatch(
      /^latin.txt:1:caf. 7$/,
    );
  });
});
