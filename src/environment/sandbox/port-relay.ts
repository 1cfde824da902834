import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs inside: listens on each port that the folder has a socket for, and only then starts the command. */
const innerEndScript = `
const net = require('node:net');
const [folder, program, ...args] = process.argv.slice(1);
const listen = (port, host) => new Promise((resolve) => {
  net.createServer({ allowHalfOpen: true }, (client) => {
    const server = net.connect({ path: folder + '/' + port, allowHalfOpen: true });
    client.on('error', () => server.destroy()).pipe(server).on('error', () => client.destroy()).pipe(client);
  }).on('error', resolve).listen(Number(port), host, resolve);
});
const listening = require('node:fs').readdirSync(folder).flatMap((port) => [listen(port, '127.0.0.1'), listen(port, '::1')]);
Promise.all(listening).then(() => {
  require('node:child_process').spawn(program, args, { stdio: 'inherit' })
    .on('exit', (code, signal) => process.exit(code ?? 128 + require('node:os').constants.signals[signal]));
});`;

export interface PortRelay {
  /** Must be readable inside. */
  folder: string;
  /** Goes in front of the command's own arguments. */
  argv: string[];
  close(): Promise<void>;
}

/** Carries named ports of the host's loopback into a private network namespace, over one Unix socket each. */
export async function openPortRelay(ports: number[]): Promise<PortRelay> {
  const folder = await mkdtemp(join(tmpdir(), 'troupe-ports-'));
  const connections = new Set<Socket>();
  const servers = [...new Set(ports)].map((port) =>
    forwardTo(port, connections).listen(join(folder, String(port))),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  return {
    folder,
    argv: [process.execPath, '--input-type=commonjs', '-e', innerEndScript, '--', folder],
    async close() {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

function forwardTo(port: number, connections: Set<Socket>): Server {
  return createServer({ allowHalfOpen: true }, (inside) => {
    const outside = connect({
      port,
      host: 'localhost',
      allowHalfOpen: true,
      autoSelectFamily: true,
    });
    for (const [from, to] of [
      [inside, outside],
      [outside, inside],
    ] as const) {
      connections.add(from);
      from
        .on('error', () => to.destroy())
        .on('close', () => connections.delete(from))
        .pipe(to);
    }
  });
}
