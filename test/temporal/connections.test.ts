import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { hasConnections } from '../../src/core/loopback.ts';
import { listen, loopback } from '../../src/temporal/ports.ts';
import { until } from '../support/waiting.ts';

const onLinux = process.platform === 'linux' ? test : test.skip;

onLinux('a port is in use while something is connected to it', async () => {
  const server = createServer((socket) => socket.resume());
  const port = await listen(server);
  expect(await hasConnections(port)).toBe(false);
  const client = connect(port, loopback);
  await once(client, 'connect');
  await until(() => hasConnections(port));
  client.end();
  await until(async () => !(await hasConnections(port)));
  server.close();
});
