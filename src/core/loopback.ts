// Who is connected to a port on the loopback, from the tables of the Linux kernel.
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type Socket } from 'node:net';
import { endianness } from 'node:os';

/**
 * Creates a server that gives `accept` the connections of this user and of root, still paused, and
 * answers all others with a 403. Only Linux can tell them apart; elsewhere all are accepted.
 */
export function createOwnerOnlyServer(name: string, accept: (socket: Socket) => void): Server {
  const refusal =
    'HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n' +
    `This ${name} belongs to another user.\n`;
  return createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    if (process.platform !== 'linux') return accept(socket);
    findPeerUser(socket).then(
      (user) => {
        // Root can read the owner's files anyway.
        if (user === process.getuid?.() || user === 0) accept(socket);
        else socket.resume().end(refusal);
      },
      () => socket.destroy(),
    );
  });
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
