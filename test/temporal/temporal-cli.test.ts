import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { jest } from '@jest/globals';
import { listen } from '../../src/temporal/ports.ts';
import {
  findTemporalCli,
  getOfficialRelease,
  installRelease,
} from '../../src/temporal/temporal-cli.ts';

const variables = { ...process.env };
let folder;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'troupe-binary-'));
  for (const name of ['temporal', 'other'])
    writeFileSync(join(folder, name), `#!/bin/sh\necho ${name}\n`, { mode: 0o755 });
  delete process.env.TROUPE_TEMPORAL_BIN;
});

afterEach(() => {
  // In place, since the library that finds the cache keeps a reference to this object.
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, variables);
  rmSync(folder, { recursive: true });
});

test('the variable beats the setting, which beats PATH', async () => {
  process.env.PATH = folder;
  expect(await findTemporalCli(undefined)).toBe(join(folder, 'temporal'));
  expect(await findTemporalCli('other')).toBe(join(folder, 'other'));
  process.env.TROUPE_TEMPORAL_BIN = join(folder, 'temporal');
  expect(await findTemporalCli('other')).toBe(join(folder, 'temporal'));
});

test('a named program that is not there is an error, though PATH has one', async () => {
  process.env.PATH = folder;
  process.env.TROUPE_TEMPORAL_BIN = join(folder, 'absent');
  await expect(findTemporalCli(undefined)).rejects.toThrow(
    /TROUPE_TEMPORAL_BIN names .*absent, which is not a program/,
  );
});

describe('the version', () => {
  function writeCli(path, version) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `#!/bin/sh\necho 'temporal version ${version}'\n`, { mode: 0o755 });
    return path;
  }

  const tooOld = '1.1.0 (Server 1.25.0, UI 2.30.3)';

  test.each([tooOld, '0.10.7 (server 1.22.2) (ui 2.21.3)', '0.0.0-DEV (Server 1.9.0, UI 2.0.0)'])(
    '%s is refused if the user named it',
    async (version) => {
      await expect(findTemporalCli(writeCli(join(folder, 'other'), version))).rejects.toThrow(
        /temporal\.bin names .* too old.* needs CLI 1\.1\.1 .*\nUpgrade it/,
      );
    },
  );

  test.each([
    '1.1.1 (Server 1.25.1, UI 2.31.2)',
    '0.0.0-DEV (Server 1.31.0, UI 2.49.1)',
    '2.0.0 (Server 1.100.0-150.0, UI 3.0.0)',
  ])('%s is accepted', async (version) => {
    const cli = writeCli(join(folder, 'other'), version);
    expect(await findTemporalCli(cli)).toBe(cli);
  });

  // Only on Linux does a variable move the cache.
  (process.platform === 'linux' ? describe : describe.skip)('of a too old CLI on PATH', () => {
    beforeEach(() => {
      writeCli(join(folder, 'temporal'), tooOld);
      Object.assign(process.env, { PATH: folder, XDG_CACHE_HOME: join(folder, 'cache') });
    });

    afterEach(() => jest.restoreAllMocks());

    test('makes troupe use its own copy', async () => {
      const own = writeCli(
        join(folder, 'cache/troupe/programs/bin/temporal'),
        '1.7.0 (Server 1.31.0, UI 2.49.1)',
      );
      expect(await findTemporalCli(undefined)).toBe(own);
    });

    test('is reported if troupe cannot get a copy', async () => {
      jest.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('offline'));
      await expect(findTemporalCli(undefined)).rejects.toThrow(
        /too old: it has server 1\.25\.0.*\nCould not install .*offline\nPut a current/,
      );
    });
  });
});

test('each supported platform has a pinned release', () => {
  expect(getOfficialRelease('linux', 'x64').url).toMatch(
    /\/v1\.7\.0\/temporal_cli_1\.7\.0_linux_amd64\.tar\.gz$/,
  );
  const sums = ['linux', 'darwin'].flatMap((platform) =>
    ['x64', 'arm64'].map((arch) => getOfficialRelease(platform, arch).sha256),
  );
  expect(new Set(sums.filter((sum) => /^[0-9a-f]{64}$/.test(sum))).size).toBe(4);
  expect(() => getOfficialRelease('freebsd', 'x64')).toThrow(/no Temporal release for freebsd/);
});

describe('a release', () => {
  let server, origin, sha256, destination;

  beforeEach(async () => {
    const archive = execFileSync('tar', ['-czf', '-', 'temporal', 'other'], { cwd: folder });
    sha256 = createHash('sha256').update(archive).digest('hex');
    destination = join(folder, 'cache', 'temporal');
    server = createServer(({ url }, response) => {
      if (url === '/moved') response.writeHead(302, { location: '/whole' }).end();
      else if (url === '/whole') response.end(archive);
      else if (url === '/cut') response.end(archive.subarray(0, -1));
      else response.writeHead(404).end();
    });
    origin = `http://127.0.0.1:${await listen(server)}`;
  });

  afterEach(() => server.close());

  test('is installed through a redirect, also by two commands at once', async () => {
    await Promise.all(
      [1, 2].map(() => installRelease({ url: `${origin}/moved`, sha256 }, destination)),
    );
    expect(execFileSync(destination, { encoding: 'utf8' })).toBe('temporal\n');
    expect(readdirSync(join(folder, 'cache'))).toEqual(['temporal']);
  });

  test.each([
    ['/cut', /its checksum is [0-9a-f]{64}, not/],
    ['/absent', /answered 404\n.*TROUPE_TEMPORAL_BIN/],
  ])('at %s is refused and leaves nothing', async (path, message) => {
    await expect(installRelease({ url: origin + path, sha256 }, destination)).rejects.toThrow(
      message,
    );
    expect(readdirSync(folder).sort()).toEqual(['other', 'temporal']);
  });
});
