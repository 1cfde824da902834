import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import { createOwnerOnlyServer } from '../core/loopback.ts';

/** Opens an address that has just been printed. Having no browser is not an error. */
export async function openBrowser(url: string): Promise<void> {
  const reportNoBrowser = (): void =>
    console.error('No browser could be opened. Open the address above yourself.');
  await open(url).then((opener) => opener.on('error', reportNoBrowser), reportNoBrowser);
}

/**
 * Opens an address that holds a token. Other users can read a browser's arguments, so it is given
 * another address, which redirects only this user, and only while this process lives.
 */
export async function openPrivateAddress(url: string): Promise<void> {
  // The browser is Windows's there, and its connections may not be in Linux's tables.
  if (process.env.WSL_DISTRO_NAME) return openBrowser(url);
  const redirect = createServer((request, response) => {
    // A site that points its own name at 127.0.0.1 is not told the token.
    if (request.headers.host !== `127.0.0.1:${request.socket.localPort}`) response.writeHead(403);
    else response.writeHead(302, { location: url, 'cache-control': 'no-store' });
    response.end();
  });
  const server = createOwnerOnlyServer('link', (socket) => {
    redirect.emit('connection', socket);
    socket.resume();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  await openBrowser(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
