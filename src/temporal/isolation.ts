/**
 * Keeps other users of the machine out of the embedded server. Temporal's dev server has no
 * authentication and listens on a dozen ports, so it runs in a network namespace of its own. The
 * supervisor listens in its place, and passes on only the connections that the owner made.
 */
import { type ChildProcess, execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createOwnerOnlyServer } from '../core/loopback.ts';
import { listen } from './ports.ts';

/** Bubblewrap's arguments. The process namespace ends the server whenever bubblewrap is killed. */
export const isolationArguments: string[] = [
  ...['--dev-bind', '/', '/'],
  ...['--unshare-user', '--unshare-net', '--unshare-pid', '--die-with-parent'],
];

/** False where the system allows no user namespaces. The sandbox cannot start there either. */
export function canIsolate(bubblewrap: string): Promise<boolean> {
  return promisify(execFile)(bubblewrap, [...isolationArguments, '/bin/sh', '-c', ':']).then(
    () => true,
    () => false,
  );
}

/** Listens on a port until the relay ends, and hands the owner's connections to the relay. */
export async function forwardOwnConnections(port: number, relay: ChildProcess): Promise<void> {
  const server = createOwnerOnlyServer('Temporal server', (socket) =>
    relay.send({ port }, socket, (error) => error && socket.destroy()),
  );
  await listen(server, port);
  if ((relay.exitCode ?? relay.signalCode) === null) relay.once('exit', () => server.close());
  else server.close();
}
