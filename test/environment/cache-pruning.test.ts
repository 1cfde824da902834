import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import {
  leaseCacheEntries,
  makeRoomInCache,
  pruneCache,
} from '../../src/environment/cache-pruning.ts';
import { folderWith, write } from './sandbox/support.ts';

const entryBytes = 100 * 1024;

/** A cache whose entries were last used so many days ago. */
function createCache(daysByName) {
  process.env.XDG_CACHE_HOME = folderWith();
  const cache = join(process.env.XDG_CACHE_HOME, 'troupe');
  const installs = join(cache, 'installs');
  for (const [name, days] of Object.entries(daysByName)) {
    write(installs, { [`${name}.build-1/data`]: 'x'.repeat(entryBytes) });
    symlinkSync(`${name}.build-1`, join(installs, name));
    const time = new Date(Date.now() - days * 86_400_000);
    utimesSync(join(installs, `${name}.build-1`), time, time);
  }
  const list = () => readdirSync(installs).filter((name) => !name.includes('.build-'));
  return { cache, installs, list };
}

// Only on Linux does a variable move the cache.
(process.platform === 'linux' ? describe : describe.skip)('pruning the cache', () => {
  test('removes what has not been used for a month', async () => {
    const { cache, installs } = createCache({ old: 31, recent: 29 });
    await pruneCache(Infinity);
    expect(readdirSync(installs)).toEqual(['recent', 'recent.build-1']);
    expect(readdirSync(join(cache, 'trash'))).toEqual([]);
  });

  test('removes the least recently used entries until the rest fit', async () => {
    const { list } = createCache({ a: 2, b: 4, c: 1, d: 3 });
    const left = await pruneCache(2.5 * entryBytes);
    expect(Math.round(left / entryBytes)).toBe(2);
    expect(list()).toEqual(['a', 'c']);
  });

  test('frees what a nearly full disk lacks, though the cache is within its size', async () => {
    const { list } = createCache({ a: 2, b: 4, c: 1, new: 0 });
    await makeRoomInCache(0);
    expect(list()).toEqual(['a', 'b', 'c', 'new']);
    await pruneCache(Infinity, entryBytes / 2);
    expect(list()).toEqual(['a', 'c', 'new']);
    await makeRoomInCache(Number.MAX_SAFE_INTEGER);
    expect(list()).toEqual(['new']);
  });

  test('keeps what was just used, or is leased by a live process, whatever the size', async () => {
    const { cache, installs, list } = createCache({ abandoned: 40, leased: 40, new: 0 });
    leaseCacheEntries({ readable: [join(installs, 'leased/data')], writable: [], mounts: [] });
    write(cache, { [`leases/${spawnSync('true').pid}-abandoned.build-1`]: '' });
    await pruneCache(0);
    expect(list()).toEqual(['leased', 'new']);
  });

  test("removes 0.1.0's installs once none has been added for a month", async () => {
    const { cache } = createCache({});
    write(cache, { 'dependencies/node/a/file': '' });
    await pruneCache(0);
    expect(existsSync(join(cache, 'dependencies'))).toBe(true);
    utimesSync(join(cache, 'dependencies/node'), 0, 0);
    await pruneCache(0);
    expect(existsSync(join(cache, 'dependencies'))).toBe(false);
  });
});
