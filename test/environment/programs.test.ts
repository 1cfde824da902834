import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import { uptime } from 'node:os';
import { dirname, join } from 'node:path';
import { jest } from '@jest/globals';
import { buildOnce } from '../../src/environment/build-once.ts';
import { findOnPath, findOrInstall, getCachedProgramPath } from '../../src/environment/programs.ts';
import { folderWith, write } from './sandbox/support.ts';

const program = '#!/bin/sh\n';

test('findOnPath skips folders, plain files and relative entries', async () => {
  const root = folderWith({ 'a/tool/x': '', 'b/tool': 'text', 'c/tool': program });
  process.env.PATH = [
    '',
    'node_modules/.bin',
    ...['a', 'b', 'c'].map((name) => join(root, name)),
  ].join(':');
  expect(await findOnPath('tool')).toBe(join(root, 'c/tool'));
  expect(await findOnPath('jest')).toBeUndefined();
});

// Only on Linux does a variable move the cache.
(process.platform === 'linux' ? describe : describe.skip)('findOrInstall', () => {
  function machineWith(files) {
    const bin = folderWith(files);
    Object.assign(process.env, { PATH: bin, XDG_CACHE_HOME: folderWith() });
    return bin;
  }

  afterEach(() => jest.restoreAllMocks());

  test('finds a program in the cache, and nothing where no build is pinned', async () => {
    machineWith({});
    expect(await findOrInstall('tool', 'tool-package')).toBeUndefined();
    write(dirname(getCachedProgramPath('tool')), { tool: program });
    expect(await findOrInstall('tool', 'tool-package')).toBe(getCachedProgramPath('tool'));
  });

  test('downloads a bubblewrap that runs, once for concurrent callers', async () => {
    process.env.XDG_CACHE_HOME = folderWith();
    const notices = [];
    const install = () =>
      findOrInstall('bwrap', 'bubblewrap', (text) => notices.push(text), { skipPath: true });
    const [first, second] = await Promise.all([install(), install()]);
    expect(notices).toEqual(['Downloading bubblewrap from conda-forge (first time only)']);
    expect(second).toBe(first);
    expect(execFileSync(first, ['--version'], { encoding: 'utf8' })).toMatch(/^bubblewrap 0\./);
  });

  test('installs nothing that has another checksum, and says so', async () => {
    machineWith({});
    jest.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response('a login page'));
    const notices = [];
    expect(
      await findOrInstall('bwrap', 'bubblewrap', (text) => notices.push(text)),
    ).toBeUndefined();
    expect(notices.at(-1)).toMatch(/its checksum is [0-9a-f]{64}, not/);
  });
});

describe('buildOnce', () => {
  const fill = async (folder) => write(folder, { done: 'yes' });

  test('publishes nothing of a build that failed', async () => {
    const path = join(folderWith(), 'result');
    await expect(buildOnce(path, () => Promise.reject(new Error('broken')))).rejects.toThrow(
      'broken',
    );
    expect(existsSync(path)).toBe(false);
  });

  test('takes nothing from an attempt that was killed, and is not blocked by its lock', async () => {
    const root = folderWith({ 'result.build-killed/half': '' });
    mkdirSync(join(root, 'result.lock'));
    utimesSync(join(root, 'result.lock'), 0, 0);
    const folder = await buildOnce(join(root, 'result'), fill);
    expect(existsSync(join(folder, 'done'))).toBe(true);
    expect(existsSync(join(folder, 'half'))).toBe(false);
  });

  test('builds again once its folder was deleted', async () => {
    const path = join(folderWith(), 'result');
    rmSync(await buildOnce(path, fill), { recursive: true });
    expect(existsSync(join(await buildOnce(path, fill), 'done'))).toBe(true);
  });
});

test.each([
  ['is made again if it was last used at once', 5, 2],
  ['is kept if it was still in use much later', 600, 1],
])('what was built before the machine started %s', async (_, usedAfterSeconds, expected) => {
  const path = join(folderWith(), 'entry');
  let builds = 0;
  const build = async () => void builds++;
  const folder = await buildOnce(path, build);
  const built = Date.now() / 1000 - uptime() - 3600;
  utimesSync(join(folder, '.built'), built, built);
  utimesSync(folder, built + usedAfterSeconds, built + usedAfterSeconds);
  await buildOnce(path, build);
  await buildOnce(path, build);
  expect(builds).toBe(expected);
});
