import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { createLsofCheck, createOwnerOnlyServer } from '../../src/core/loopback.ts';
import { listen } from '../../src/temporal/ports.ts';

const hasLsof = ['/usr/sbin/lsof', '/usr/bin/lsof'].some((path) => existsSync(path));
const asRoot = process.getuid() === 0 ? test : test.skip;
let server;

function serve(check) {
  server = createOwnerOnlyServer('test server', (socket) => socket.resume().end('private'), check);
  return listen(server);
}

afterEach(() => once(server.close(), 'close'));

(hasLsof ? describe : describe.skip)('the owner check that asks lsof, as on macOS', () => {
  test('accepts many connections of the owner at once, and a later one', async () => {
    const port = await serve(createLsofCheck());
    const read = () => text(connect(port, '127.0.0.1'));
    expect(await Promise.all(Array.from({ length: 40 }, read))).toEqual(Array(40).fill('private'));
    expect(await read()).toBe('private');
  });

  (existsSync('/proc/net/if_inet6') || process.platform === 'darwin' ? test : test.skip)(
    "accepts the owner's IPv6 socket, as Java uses",
    async () => {
      const port = await serve(createLsofCheck());
      expect(await text(connect(port, '::ffff:127.0.0.1'))).toBe('private');
    },
  );

  asRoot('refuses a second user while the owner is connected', async () => {
    const port = await serve(createLsofCheck());
    const script = `cat </dev/tcp/127.0.0.1/${port}`;
    const [other, own] = await Promise.all([
      execa('/bin/bash', ['--norc', '-c', script], { uid: 65534, gid: 65534, cwd: '/' }),
      execa('/bin/bash', ['--norc', '-c', script]),
    ]);
    expect(other.stdout).toMatch(/^HTTP\/1.1 403 [^]*belongs to another user\.$/);
    expect(own.stdout).toBe('private');
  });
});

test('with no working lsof, everyone is refused with the reason', async () => {
  const port = await serve(createLsofCheck('/absent/lsof'));
  expect(await text(connect(port, '127.0.0.1'))).toMatch(
    /^HTTP\/1.1 403 [^]*cannot tell who is connecting: lsof did not list the connection/,
  );
});
