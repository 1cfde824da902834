import {
  createSeatbeltProfile,
  parseListeningPorts,
} from '../../../src/environment/sandbox/seatbelt.ts';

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
      caches: ['.vite'],
      persistent: true,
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
  ['file-write*', '/Users/u/state/work/web/node_modules/.vite/x', 'allow'],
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
