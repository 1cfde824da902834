/**
 * The relay: the parent of the Temporal server inside its network namespace. It joins each
 * connection that the supervisor hands over to the same port inside, and sends the supervisor one
 * message when the server is ready.
 *
 * Usage: relay.js HTTP_PORT BINARY ARGUMENTS...
 */
import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { loopback } from './ports.ts';
import { raiseRetention } from './retention.ts';

const pollMilliseconds = 10;
const [httpPort, binary = '', ...args] = process.argv.slice(2);

spawn(binary, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
process.on('disconnect', () => process.exit());
process.on('message', ({ port }: { port: number }, handle) => {
  const outside = handle as Socket | undefined;
  if (!outside) return;
  const inside = connect(port, loopback);
  for (const [from, to] of [
    [outside, inside],
    [inside, outside],
  ] as const) {
    from.allowHalfOpen = true;
    from
      .setNoDelay()
      .on('error', () => to.destroy())
      .pipe(to);
  }
});

while (!(await raiseRetention(Number(httpPort)))) await sleep(pollMilliseconds);
process.send?.('ready');
