import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RefMovedError } from '../../src/git/refs.ts';
import { Store } from '../../src/git/store.ts';
import { git, writeFiles } from '../support/troupe.ts';

let root;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'troupe-refs-'));
  git(root, 'init', '--quiet', '--bare', 'remote.git');
});
afterEach(() => rmSync(root, { recursive: true }));

async function storeAt(name, isShared) {
  const store = new Store(join(root, name), 'run', isShared ? join(root, 'remote.git') : undefined);
  await Promise.all([store.create('sha1'), store.create('sha1')]);
  return store;
}

const commitIn = async (store, message, ...parents) =>
  store.commit(await store.git(['mktree']), parents, message);

test.each([
  ['one store', false],
  ['two stores that share a remote', true],
])('of two swaps from one value in %s, the later is refused', async (_, isShared) => {
  const [winner, loser] = [
    await storeAt('a', isShared),
    await storeAt(isShared ? 'b' : 'a', isShared),
  ];
  const start = await commitIn(winner, 'start');
  await winner.refs.swap('journal', start, undefined);
  await loser.refs.fetch();

  const won = await commitIn(winner, 'won', start);
  await winner.refs.swap('journal', won, start);
  await expect(
    loser.refs.swap('journal', await commitIn(loser, 'lost', start), start),
  ).rejects.toThrow(RefMovedError);
  expect(await loser.refs.get('journal')).toBe(won);
});

test.each([
  ['a lock that a killed git left', 'journal.lock'],
  ['a ref that a power cut emptied', 'journal'],
])('%s stops neither a write nor a fetch', async (_, staleFile) => {
  const [writer, reader] = [await storeAt('a', true), await storeAt('b', true)];
  for (const { dir } of [writer, reader]) writeFiles(dir, { [`refs/troupe/run/${staleFile}`]: '' });
  expect(await writer.refs.get('journal')).toBeUndefined();
  const commit = await commitIn(writer, 'start');
  await writer.refs.swap('journal', commit, undefined);
  await reader.refs.fetch();
  expect(await writer.refs.get('journal')).toBe(commit);
  expect(await reader.refs.get('journal')).toBe(commit);
});
