import { createInitialState } from '../../src/core/state.ts';
import { StageJournals } from '../../src/engine/journals.ts';
import { useCheckouts } from '../git/checkouts.ts';

const { repository, begin } = useCheckouts();
const attempt = { signal: new AbortController().signal, emit() {}, confirm: async () => {} };
const prompt = { kind: 'prompt', system: '', text: 'The first wording' };

/** Opens a task's journal, in an execution that already holds one under another name. */
async function openBeside(stored, task) {
  const { store, start } = await begin(repository({ 'a.js': '1' }));
  const entry = JSON.stringify({ ...prompt, task: 'main', at: 1, ...stored });
  const tree = stored.tree ?? (await store.getTree(start));
  await store.refs.set('journals/3/0123456789abcdef-1', await store.commit(tree, [], entry));
  const journals = await StageJournals.read(store, 3, attempt);
  const state = createInitialState(start, start, {});
  const open = () => journals.open('main', { assignment: 'The second wording', ...task }, state);
  return [await open(), await open()];
}

test("a writer continues 0.1.0's journal of its task, however that was worded, and only once", async () => {
  const [first, second] = await openBeside({}, { access: 'code' });
  expect(first.entries).toMatchObject([prompt]);
  expect(second.entries).toEqual([]);
});

test.each([
  ["this release's, for another assignment", { version: 2 }, { access: 'code' }],
  ["another module's", { task: 'parser' }, { access: 'code' }],
  ['from other files', { tree: '4b825dc642cb6eb9a060e54bf8d69288fbee4904' }, { access: 'code' }],
  ["a reader's, which may have asked a question", {}, {}],
])('a journal that is %s is left alone', async (_, stored, task) => {
  const [journal] = await openBeside(stored, task);
  expect(journal.entries).toEqual([]);
});
