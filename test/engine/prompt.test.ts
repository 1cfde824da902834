import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findSourceFile } from '../../src/agents/text/context.ts';
import { createInitialState } from '../../src/core/state.ts';
import { findDefinedName } from '../../src/engine/prompt/excerpts.ts';
import { quoteSources, quoteTests } from '../../src/engine/prompt/files.ts';
import { findMentions, searchForNames } from '../../src/engine/prompt/relevance.ts';
import { Store } from '../../src/git/store.ts';

const root = mkdtempSync(join(tmpdir(), 'troupe-prompt-'));
const store = new Store(join(root, 'store.git'), 'run');
const longTest = `// ${'x'.repeat(12_000)} end\n`;
const files = {
  '.github/workflows/ci.yml': 'on: push',
  'CHANGELOG.md': '# 1.0',
  'src/history.js': '1',
  'test/a.test.js': longTest,
};
let commit;

beforeAll(async () => {
  await store.create('sha1');
  const toEntry = async ([path, text]) => ({
    path,
    mode: '100644',
    id: await store.writeBlob(text),
  });
  const entries = await Promise.all(Object.entries(files).map(toEntry));
  commit = await store.commit(
    await store.editTree(await store.git(['mktree']), [], entries),
    [],
    'Start',
  );
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

async function createInput(access, requirement = 'Add paging') {
  return {
    task: { access, assignment: '', reads: [] },
    redact: async (text) => text,
    state: createInitialState(commit, commit, { requirement: await store.writeBlob(requirement) }),
  };
}

test.each([
  ['Add paging', ['## src/history.js']],
  ['Add paging, and note it in the CHANGELOG.', ['## CHANGELOG.md', '## src/history.js']],
  [
    'Run ci.yml nightly, and note it in CHANGELOG.md.',
    ['## .github/workflows/ci.yml', '## CHANGELOG.md', '## src/history.js'],
  ],
])('for "%s", a small repository is quoted as %j', async (requirement, headings) => {
  expect(
    (await quoteSources(store, await createInput('code', requirement), 150_000)).match(/^## .*/gm),
  ).toEqual(headings);
});

test.each([
  ['tests', 150_000, longTest],
  ['tests', 15_000, '[Truncated: 5000 of'],
  ['code', 30_000, '[Truncated: 3000 of'],
  ['code', 150_000, longTest],
])(
  'an agent that may change %s, with a budget of %d characters, gets as much of a test as it should (%#)',
  async (access, budget, text) => {
    expect(await quoteTests(store, await createInput(access), budget)).toContain(text);
  },
);

test.each([
  ['Add paging to history.js, on Node.js, as a.test.js expects.', 'src/history.js'],
  ['Add paging', undefined],
  ['Add pages.js, and use it in history.js', undefined],
])('the one file of "%s" is %s', async (requirement, file) => {
  const { task, state } = await createInput('code', requirement);
  const isNamed = await findMentions(store, { task, state });
  const listNamedFiles = async () => Object.keys(files).filter(isNamed);
  expect(await findSourceFile(store, { intent: 'create', state, listNamedFiles })).toBe(file);
});

test.each([
  ['Make Version comparable', 'Version'],
  ['COALESCE should take JSON arrays', 'CoalesceFunction'],
])('of the capitalised words in "%s", only the class %s is searched for', async (text, name) => {
  const id = await store.writeBlob(`// Make one of JSON.\npublic class ${name} {\n}\n`);
  const path = `src/${name}.java`;
  const tree = await store.editTree(commit, [], [{ path, mode: '100644', id }]);
  const input = await createInput('code', text);
  input.state.commit = await store.commit(tree, [commit], 'Add');
  expect(await searchForNames(store, input)).toMatchObject([{ path, line: 2, isDefinition: true }]);
});

test.each([
  ['  void testAbs(String expression, String expected)', 'testAbs'],
  ['  public static List<String> split(', 'split'],
  ['  private final List<String> names = List.of(', undefined],
  ['  void send(data);', undefined],
])('the line `%s` defines %s', (line, name) => {
  expect(findDefinedName(line, 'A.java')).toBe(name);
});
