import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buildOnce } from '../../src/environment/dependencies/build-once.ts';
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

  test('finds a program in the cache, and nothing where there is no conda', async () => {
    machineWith({});
    expect(await findOrInstall('tool', 'tool-package')).toBeUndefined();
    write(dirname(getCachedProgramPath('tool')), { tool: program });
    expect(await findOrInstall('tool', 'tool-package')).toBe(getCachedProgramPath('tool'));
  });

  test('installs once for concurrent callers', async () => {
    const bin = machineWith({
      micromamba:
        '#!/bin/sh\nPATH=/bin:/usr/bin; echo "$*" >> "$0.log"; mkdir -p "$5/bin"; cp "$0" "$5/bin/tool"',
    });
    const [first, second] = await Promise.all([
      findOrInstall('tool', 'tool-package'),
      findOrInstall('tool', 'tool-package'),
    ]);
    expect(basename(first)).toBe('tool');
    expect(second).toBe(first);
    expect(readFileSync(join(bin, 'micromamba.log'), 'utf8')).toMatch(
      /^create .* -c conda-forge tool-package\n$/,
    );
  });

  test('says why an install failed', async () => {
    machineWith({ conda: '#!/bin/sh\necho no such package >&2; exit 1' });
    const notices = [];
    expect(
      await findOrInstall('tool', 'tool-package', (text) => notices.push(text)),
    ).toBeUndefined();
    expect(notices.at(-1)).toContain('no such package');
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
