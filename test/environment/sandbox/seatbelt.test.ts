import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  createSeatbeltEnv,
  createSeatbeltProfile,
  findListeningPorts,
  mktempShim,
  parseListeningPorts,
} from '../../../src/environment/sandbox/seatbelt.ts';
import { folderWith } from './support.ts';

const policy = {
  cwd: '/Users/u/state/work',
  env: {},
  writable: ['/Users/u/state/work'],
  readable: ['/Users/u/.nvm', '/Users/u/state/work/.git'],
  hidden: ['/Users/u', '/Users/u/.nvm/etc/npmrc'],
  mounts: [
    {
      source: '/cache',
      target: '/Users/u/state/work/web/node_modules',
    },
  ],
  network: { ports: [5432] },
};

/** Returns the action of the last matching rule, which is the one that Seatbelt obeys. */
function decision(operation, path) {
  const rules = [
    ...createSeatbeltProfile(policy, []).matchAll(
      /^\((allow|deny) ([^(]+) \(subpath "(.*)"\)\)$/gm,
    ),
  ];
  const applies = ([, , operations, folder]) =>
    operations.split(' ').includes(operation) && `${path}/`.startsWith(`${folder}/`);
  return rules.findLast(applies)?.[1];
}

test.each([
  ['file-read-data', '/Users/u/.ssh/id', 'deny'],
  ['file-read-data', '/Users/u/.nvm/node', 'allow'],
  ['file-read-data', '/Users/u/.nvm/etc/npmrc', 'deny'],
  ['file-write*', '/Users/u/.nvm/node', 'deny'],
  ['file-write*', '/Users/u/state/work/a.js', 'allow'],
  ['file-write*', '/Users/u/state/work/.git', 'deny'],
  ['file-write*', '/Users/u/state/work/web/node_modules/jest/index.js', 'deny'],
])('%s on %s: %s', (operation, path, expected) => {
  expect(decision(operation, path)).toBe(expected);
});

test('denies by default, and keeps the folders above an install from being renamed', () => {
  const profile = createSeatbeltProfile(policy, []);
  expect(profile).toMatch(/^\(version 1\)\n\(deny default\)/);
  expect(profile).toContain('(deny file-write-unlink (literal "/Users/u/state/work/web"))');
});

test("lets no command read another process's environment", () => {
  const profile = createSeatbeltProfile(policy, []);
  const sysctls = /^\(allow sysctl-read (.+)\)$/m.exec(profile)[1].match(/(?<=")[\w.]+(?=")/g);
  expect(sysctls.filter((prefix) => 'kern.procargs2'.startsWith(prefix))).toEqual([]);
  expect(profile).not.toContain('(allow sysctl-read)');
  expect(profile).toContain(
    '(deny process-info*)\n(allow process-info* (target self) (target same-sandbox))',
  );
});

test('denies the ports that were listening, except those granted', () => {
  const netstat = `Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.7233         *.*                    LISTEN
tcp46      0      0  *.5432                 *.*                    LISTEN
tcp4       0      0  127.0.0.1.50000        127.0.0.1.7233         ESTABLISHED`;
  const profile = createSeatbeltProfile(policy, parseListeningPorts(netstat));
  expect(profile.match(/^\(deny network.*/gm)).toEqual([
    '(deny network-outbound (remote ip "localhost:7233"))',
  ]);
  expect(profile).not.toContain('"*:*"');
});

test('a path stays one string, whatever it holds', () => {
  expect(createSeatbeltProfile({ ...policy, readable: ['/a "b\\'] }, [])).toContain(
    '(subpath "/a \\"b\\\\")',
  );
});

test('files in the home folder seem absent, and a later rule shows those of the worktree', () => {
  const rules = createSeatbeltProfile(policy, []).split('\n');
  const hiding = rules.indexOf(
    '(deny file-read-data file-read-metadata file-test-existence (with errno ENOENT) (require-all (subpath "/Users/u") (vnode-type REGULAR-FILE)))',
  );
  expect(hiding).toBeGreaterThan(
    rules.indexOf('(deny file-read-data file-write* (subpath "/Users/u"))'),
  );
  expect(rules.slice(hiding).join('\n')).toMatch(
    /allow .*file-read-metadata file-test-existence .*\(subpath "\/Users\/u\/state\/work"\)/,
  );
});

test.each([
  ['prints nothing', 'exit 0'],
  ['fails', 'exit 1'],
  ['leaves ports out', 'echo "tcp4 0 0 127.0.0.1.22 *.* LISTEN"'],
])('if netstat %s, only granted ports can be reached', async (_, script) => {
  const netstat = join(folderWith({ netstat: `#!/bin/sh\n${script}` }), 'netstat');
  const profile = createSeatbeltProfile(policy, await findListeningPorts(netstat));
  expect(profile.match(/^\(allow network-outbound \(remote.*/gm)).toEqual([
    '(allow network-outbound (remote ip "localhost:5432"))',
  ]);
});

test("xcrun's cache is in the command's own TMPDIR, and the shims come first on PATH", () => {
  const env = createSeatbeltEnv({ ...policy, env: { TMPDIR: '/own', PATH: '/usr/bin' } }, '/shims');
  expect(env).toMatchObject({ xcrun_db: '/own/xcrun_db', PATH: '/shims:/usr/bin' });
});

test.each([
  [[], 'own tmp', /^tmp\.\w{10}$/, false],
  [['-d'], 'own tmp', /^tmp\.\w{10}$/, true],
  [['-dt', 'build'], 'own tmp', /^build\.\w{10}$/, true],
  [['-d', 'named/a.XXXX'], 'named', /^a\.\w{4}$/, true],
])('the shim of mktemp, given %j, uses the folder "%s"', (args, folder, name, isFolder) => {
  const cwd = folderWith({ mktemp: mktempShim, 'own tmp/x': '', 'named/x': '' });
  const options = { cwd, env: { TMPDIR: 'own tmp/' }, encoding: 'utf8' };
  const path = execFileSync('./mktemp', args, options).trim();
  expect(dirname(path)).toBe(folder);
  expect(basename(path)).toMatch(name);
  expect(statSync(join(cwd, path)).isDirectory()).toBe(isFolder);
});
