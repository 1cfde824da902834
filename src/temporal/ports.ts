import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';

export const loopback = '127.0.0.1';

/** Below the system's ephemeral ports, so that a remembered port is seldom taken. */
const minPort = 20_000;
const maxPort = 32_000;

/** `wanted` if it is free, else another port that is. */
export async function findFreePort(wanted: number = randomInt(minPort, maxPort)): Promise<number> {
  const probe = createServer((socket) => socket.destroy());
  try {
    return await listen(probe, wanted);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return await findFreePort();
    throw error;
  } finally {
    await new Promise((resolve) => probe.close(resolve));
  }
}

export async function listen(server: Server, port: number = 0): Promise<number> {
  await once(server.listen(port, loopback), 'listening');
  return (server.address() as AddressInfo).port;
}
