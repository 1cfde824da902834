// Who is connected to a port on the loopback: from the kernel's tables on Linux, else from lsof.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type Socket } from 'node:net';
import { endianness } from 'node:os';
import { getErrorMessage } from './errors.ts';

/** Whether this user made a connection. It rejects if that cannot be told. */
type OwnerCheck = (socket: Socket) => Promise<boolean>;

/**
 * Creates a server that gives `accept` the connections of this user, still paused, and answers all
 * others with a 403.
 */
export function createOwnerOnlyServer(
  name: string,
  accept: (socket: Socket) => void,
  isOwn: OwnerCheck = process.platform === 'linux' ? checkSocketTables : createLsofCheck(),
): Server {
  return createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    const refuse = (reason: string): void =>
      void socket
        .resume()
        .end(
          'HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n' +
            `This ${name} ${reason}.\n`,
        );
    isOwn(socket).then(
      (own) => (own ? accept(socket) : refuse('belongs to another user')),
      (error: unknown) => refuse(`cannot tell who is connecting: ${getErrorMessage(error)}`),
    );
  });
}

/**
 * Returns a check that looks for the other end of a connection among this user's sockets. lsof is
 * slow and a package manager opens dozens at once, so those that arrive during one listing share
 * the next.
 */
export function createLsofCheck(lsof = 'lsof'): OwnerCheck {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<Set<string>> | undefined;
  return async (socket) => {
    const peer = `${socket.remoteAddress}:${socket.remotePort}`;
    const own = `${socket.localAddress}:${socket.localPort}`;
    next ??= current.then(() => {
      next = undefined;
      return listOwnSockets(lsof);
    });
    current = next;
    const sockets = await next;
    if (!sockets.has(`${own}->${peer}`)) throw new Error('lsof did not list the connection');
    return sockets.has(`${peer}->${own}`);
  };
}

const lsofTimeoutMilliseconds = 30_000;

/** Lists this user's TCP sockets, as in `127.0.0.1:50000->127.0.0.1:8080`. Empty if lsof fails. */
function listOwnSockets(lsof: string): Promise<Set<string>> {
  // `-b` keeps lsof from waiting for a network disk that does not answer.
  const args = ['-bwnP', '-a', '-u', `${process.getuid?.()}`, '-iTCP', '-Fn'];
  const options = {
    env: { PATH: '/usr/sbin:/usr/bin' },
    timeout: lsofTimeoutMilliseconds,
    maxBuffer: Infinity,
  };
  return new Promise<string>((resolve) => {
    // lsof also exits with 1 if a process ended while it was being read.
    execFile(lsof, args, options, (_error, stdout) => resolve(stdout));
  }).then(
    (listing) => {
      // Java connects to an IPv4 address through an IPv6 socket.
      const unmapped = listing.replaceAll(/\[::(?:ffff:)?(\d+(?:\.\d+){3})\]/g, '$1');
      return new Set(unmapped.match(/(?<=^n).+/gm));
    },
    () => new Set(),
  );
}

/** Root counts too, since it can read the owner's files anyway. */
async function checkSocketTables(socket: Socket): Promise<boolean> {
  const user = await findPeerUser(socket);
  return user === process.getuid?.() || user === 0;
}

/** The kernel's table is read in pieces, so a row can be missed while the table changes. */
const socketTables = ['tcp', 'tcp', 'tcp6', 'tcp', 'tcp6'];

/** Returns the user id of the other end of a loopback connection. */
async function findPeerUser(socket: Socket): Promise<number | undefined> {
  const peer = toTableAddress(socket.remoteAddress, socket.remotePort);
  const own = toTableAddress(socket.localAddress, socket.localPort);
  for (const name of socketTables) {
    const user = findSocketUser(await readFile(`/proc/net/${name}`, 'utf8'), peer, own);
    if (user !== undefined) return user;
  }
  return undefined;
}

/**
 * Finds the user of a socket in the text of /proc/net/tcp or tcp6. A socket that has been closed
 * has no inode and is listed as root's, so it does not count.
 */
export function findSocketUser(table: string, local: string, remote: string): number | undefined {
  const mappedPrefix = `0000000000000000${toHex([0, 0, 255, 255])}`;
  for (const row of table.split('\n')) {
    const { 1: from, 2: to, 7: user, 9: inode } = row.trim().split(/\s+/);
    const matches = ['', mappedPrefix].some(
      (prefix) => from === prefix + local && to === prefix + remote,
    );
    if (matches && inode !== '0') return Number(user);
  }
  return undefined;
}

/** Whether anything is connected to a port on the loopback. Only Linux can tell. */
export async function hasConnections(port: number): Promise<boolean> {
  const table = await readFile('/proc/net/tcp', 'utf8').catch(() => '');
  const [own, established] = [toTableAddress('127.0.0.1', port), '01'];
  return table.split('\n').some((row) => {
    const { 1: local, 3: state } = row.trim().split(/\s+/);
    return local === own && state === established;
  });
}

/** Formats an IPv4 address and a port as the kernel's table does, such as `0100007F:1F90`. */
function toTableAddress(address = '', port = 0): string {
  const hexPort = port.toString(16).toUpperCase().padStart(4, '0');
  return `${toHex(address.split('.').map(Number))}:${hexPort}`;
}

function toHex(bytes: number[]): string {
  const word = Buffer.from(bytes);
  return (endianness() === 'LE' ? word.reverse() : word).toString('hex').toUpperCase();
}
