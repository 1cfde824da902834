import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { RefMovedError } from '../../src/git/refs.ts';
import { Store } from '../../src/git/store.ts';

const root = mkdtempSync(join(tmpdir(), 'troupe-store-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

async function newStore(format = 'sha1') {
  const store = new Store(join(mkdtempSync(join(root, 'run-')), 'store.git'), 'run');
  await store.create(format);
  return store;
}

test.each(['sha1', 'sha256'])('objects are written as git writes them, in %s', async (format) => {
  const store = await newStore(format);
  const tree = await store.git(['mktree']);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
      expect(await store.writeBlob(text)).toBe(
        await store.git(['hash-object', '--stdin'], { input: text }),
      );
      const commit = await store.commit(tree, [await store.commit(tree, [], 'First')], `<${text}>`);
      expect(await store.git(['log', '-1', '--format=%B', commit])).toBe(`<${text}>`);
    }),
    { seed: 5, numRuns: 15 },
  );
  await store.git(['fsck', '--strict', '--no-dangling']);
});

test('of many swaps from one value, by two processes, one wins', async () => {
  const store = await newStore();
  const rival = new Store(store.dir, 'run');
  const ids = await Promise.all([...'abcdef'].map((text) => store.writeBlob(text)));
  const results = await Promise.allSettled(
    ids.map((id, index) => (index % 2 ? store : rival).refs.swap('journal', id, undefined)),
  );

  const winners = ids.filter((_, index) => results[index].status === 'fulfilled');
  expect(winners).toEqual([await store.refs.get('journal')]);
  expect(results.filter(({ reason }) => reason instanceof RefMovedError)).toHaveLength(5);
  await store.refs.swap('journal', await store.writeBlob('next'), winners[0]);
});

test('which texts count as small does not depend on what was read before', async () => {
  const store = await newStore();
  const entries = [{ path: 'a', mode: '100644', id: await store.saveText('long enough') }];
  expect(await store.readSmallTexts(entries, 4)).toEqual([]);
  expect(await store.readSmallTexts(entries, 40)).toMatchObject([{ text: 'long enough' }]);
});

test.each(['journal.lock', 'journal'])(
  'an empty %s that a crash left does not block the ref',
  async (staleFile) => {
    const store = await newStore();
    mkdirSync(join(store.dir, 'refs/troupe/run'), { recursive: true });
    writeFileSync(join(store.dir, 'refs/troupe/run', staleFile), '');
    const id = await store.writeBlob('entry');
    await store.refs.swap('journal', id, undefined);
    expect(await store.refs.get('journal')).toBe(id);
  },
);

test.each([
  ['Latin-1', [0x63, 0x61, 0x66, 0xe9, 0x0a]],
  ['binary', [0, 0xff, 1]],
])('a patch carries a %s file', async (_, bytes) => {
  const store = await newStore();
  const empty = await store.git(['mktree']);
  const id = await store.git(['hash-object', '-w', '--stdin'], { input: Buffer.from(bytes) });
  const patch = await store.createPatch(
    empty,
    await store.editTree(empty, [], [{ path: 'file', mode: '100644', id }]),
  );

  const cwd = mkdtempSync(join(root, 'applied-'));
  execFileSync('git', ['apply'], { cwd, input: patch });
  expect([...readFileSync(join(cwd, 'file'))]).toEqual(bytes);
});

test('reads of any size, made at once, each get their own blobs', async () => {
  const store = await newStore();
  const content = fc
    .tuple(fc.constantFrom('', 'x missing\n', '\0\n', 'é'), fc.constantFrom(0, 1, 40_000))
    .map(([text, times]) => text.repeat(times));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(content, { maxLength: 3 }), { maxLength: 4 }),
      async (lists) => {
        const read = lists.map(async (texts) => {
          const ids = await Promise.all(texts.map((text) => store.writeBlob(text)));
          const blobs = await store.readBlobs(['no\nsuch', ...ids]);
          return blobs.map((blob) => blob?.toString());
        });
        expect(await Promise.all(read)).toEqual(lists.map((texts) => [undefined, ...texts]));
      },
    ),
    { seed: 7, numRuns: 20 },
  );
});

test('an object that is packed after a read has missed it is found by the next', async () => {
  const [store, other] = [await newStore(), await newStore()];
  const id = await other.writeBlob('late');
  expect(await store.readBlobs([id])).toEqual([undefined]);
  await other.git(['pack-objects', '--quiet', join(store.dir, 'objects/pack/pack')], {
    input: `${id}\n`,
  });
  expect(await store.readText(id)).toBe('late');
});
