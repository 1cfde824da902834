import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connectTemporal } from '../../src/temporal/connection.ts';
import { findLiveServer } from '../../src/temporal/dev-server.ts';
import { findSocketUser } from '../../src/core/loopback.ts';
import { findOtherUsers } from '../../src/temporal/other-users.ts';
import { removeHomes, until, useNewHome } from './homes.ts';

test.each([
  ['an open socket has its user', '0100007F:C000 0100007F:5000 01 0:0 0:0 0 1001 0 77', 1001],
  [
    'so has an IPv6 socket that connected over IPv4',
    '0000000000000000FFFF00000100007F:C000 0000000000000000FFFF00000100007F:5000 01 0:0 0:0 0 1001 0 77',
    1001,
  ],
  [
    'a closed socket is not taken for root',
    '0100007F:C000 0100007F:5000 05 0:0 0:0 0 0 0 0',
    undefined,
  ],
  [
    "the server's own end does not count",
    '0100007F:5000 0100007F:C000 01 0:0 0:0 0 0 0 78',
    undefined,
  ],
  [
    'nor does the same port of another address',
    '0200007F:C000 0100007F:5000 01 0:0 0:0 0 0 0 79',
    undefined,
  ],
])('%s', (_, row, user) => {
  expect(findSocketUser(`  4: ${row}\n`, '0100007F:C000', '0100007F:5000')).toBe(user);
});

test.each([
  ['a shell', '1502 77 70 bob -zsh', ['bob (process 77)']],
  ['a detached program', '1502 77 1 bob /Users/bob/bin/watch', ['bob (process 77)']],
  ['a remote login', '1502 77 70 bob /usr/libexec/sshd-session', ['bob (process 77)']],
  [
    'a desktop, once',
    '1502 77 1 bob /System/Library/CoreServices/Dock.app/Contents/MacOS/Dock\n1502 78 1 bob vim',
    ['bob (process 77)'],
  ],
  ['the owner', '1501 77 70 me -zsh', []],
  ['root', '0 1 0 root /sbin/launchd', []],
  ['a system account', '101 77 1 postgres postgres', []],
  ['a service account with a high id', '30001 77 70 _nixbld1 bash', []],
  ['nobody', '-2 77 70 nobody a\n4294967294 78 70 nobody b\n65534 79 70 nobody c', []],
  ["Apple's agent after a logout", '1502 77 1 bob /usr/sbin/cfprefsd', []],
])('who is logged in, for %s', (_, rows, users) => {
  expect(findOtherUsers(` ${rows}\n`, 1501)).toEqual(users);
});

(process.platform === 'linux' ? describe : describe.skip)('in a home that anyone may enter', () => {
  const asRoot = process.getuid() === 0 ? test : test.skip;
  let access, home, server, runUrl;

  beforeAll(async () => {
    const made = useNewHome();
    home = made.home;
    mkdirSync(join(home, 'runs'));
    for (const name of ['', 'runs', 'temporal']) chmodSync(join(home, name), 0o755);
    access = await connectTemporal({});
    server = findLiveServer(made.folder);
    await access.client.workflow.start('any', { workflowId: 'mine', taskQueue: 'private-text' });
    runUrl = `http://127.0.0.1:${server.uiPort}/api/v1/namespaces/default/workflows/mine`;
    await until(() =>
      fetch(runUrl).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  });

  afterAll(async () => {
    await access.close();
    await removeHomes();
  });

  test('the owner reads and signals a run through the Web UI', async () => {
    const page = await fetch(runUrl);
    expect(await page.text()).toContain('private-text');
    const token = /_csrf=([^;]+)/.exec(page.headers.get('set-cookie'))[1];
    const headers = { cookie: `_csrf=${token}`, 'x-csrf-token': token };
    const signal = await fetch(`${runUrl}/signal/retry`, { method: 'POST', headers, body: '{}' });
    expect(signal.status).toBe(200);
  });

  asRoot.each(['port', 'uiPort'])('a second user is refused at the %s', async (name) => {
    const request = 'GET /api/v1/namespaces/default/workflows/mine HTTP/1.0\\r\\n\\r\\n';
    const script = `exec 3<>/dev/tcp/127.0.0.1/${server[name]}; printf '${request}' >&3; cat <&3`;
    const { stdout } = await promisify(execFile)('/bin/bash', ['--norc', '-c', script], {
      uid: 65534,
      gid: 65534,
      cwd: '/',
    });
    expect(stdout).toMatch(/^HTTP\/1.1 403 [^]*belongs to another user\.\n$/);
  });

  test("the server's own ports are in another network namespace", () => {
    const findLastChild = (pid) => {
      const child = Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
      return child ? findLastChild(child) : pid;
    };
    const temporal = findLastChild(server.pid);
    expect(readFileSync(`/proc/${temporal}/cmdline`, 'utf8')).toMatch(/^[^\0]+\0server\0start-dev/);
    expect(readlinkSync(`/proc/${temporal}/ns/net`)).not.toBe(readlinkSync('/proc/self/ns/net'));
  });

  test('only the owner may enter its folders', () => {
    const modes = readdirSync(home).map((name) => statSync(join(home, name)).mode & 0o777);
    expect(new Set(modes)).toEqual(new Set([0o700]));
  });
});
