import { join } from 'node:path';
import { CheckoutPool } from '../../src/environment/checkout.ts';
import { Store } from '../../src/git/store.ts';

/**
 * Makes a run's store in `folder`, with `files` as its starting commit. `commit` adds a commit with
 * more files on top, and `open` lends a checkout as the engine does.
 */
export async function startRun(sandbox, folder, files, { repo, settings = {}, origin } = {}) {
  const store = new Store(join(folder, 'store.git'), 'run');
  await store.create('sha1');
  async function commit(changed, parent) {
    const entries = [];
    for (const [path, content] of Object.entries(changed)) {
      const text = typeof content === 'string' ? content : JSON.stringify(content);
      const mode = text.startsWith('#!') ? '100755' : '100644';
      entries.push({ path, mode, id: await store.writeBlob(text) });
    }
    const tree = await store.editTree(parent ?? (await store.git(['mktree'])), [], entries);
    return store.commit(tree, parent ? [parent] : [], 'Work\n');
  }
  const start = await commit(files);
  const pool = new CheckoutPool({ store, folder: join(folder, 'work'), sandbox, repo });
  pool.startFrom({ start, settings, origin });
  const [notices, warnings] = [[], []];
  const open = (purpose, at = start) =>
    pool.open(
      at,
      (text) => notices.push(text),
      purpose,
      (text) => warnings.push(text),
    );
  return {
    store,
    pool,
    start,
    notices,
    warnings,
    open,
    commit: (changed, parent = start) => commit(changed, parent),
  };
}
