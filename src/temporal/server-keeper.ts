/**
 * The keeper: a small detached process that runs one home's Temporal server, and starts it again if it dies in use.
 * A command holds a connection to it for as long as it needs the server, so even a killed command is seen to leave.
 *
 * Usage: server-keeper.js FOLDER BINARY IDLE_MS
 */
import { createServer, type Socket } from 'node:net';
import { getErrorMessage } from '../core/errors.ts';
import { acquireProcessLock } from './claim.ts';
import { startDevServer } from './dev-server.ts';
import { listen } from './ports.ts';
import { liveKeeper, type Ports } from './server-records.ts';

/** What the keeper tells each command, as one line of JSON. */
export type KeeperNews =
  { kind: 'ready'; ports: Ports } | { kind: 'stopped' } | { kind: 'failed'; reason: string };

const checkEveryMilliseconds = 1000;

const [folder = '', binary = '', idleMs = ''] = process.argv.slice(2);
const commands = new Set<Socket>();
const leaving = new AbortController();
let ports: Ports | undefined;
let lastUsed = performance.now();

process.on('SIGTERM', () => leave({ kind: 'stopped' }));
const port = await listen(createServer(admit));
if (!acquireProcessLock(folder, { port })) process.exit(0);

setInterval(leaveIfUnwanted, checkEveryMilliseconds);
try {
  await keepServerRunning();
} catch (error) {
  // Thrown on into the log, for a command that has not connected yet.
  announce({ kind: 'failed', reason: getErrorMessage(error) });
  throw error;
}

async function keepServerRunning(): Promise<void> {
  do {
    const server = await startDevServer({ folder, binary, signal: leaving.signal });
    ports = server.ports;
    announce({ kind: 'ready', ports });
    await server.exited;
    ports = undefined;
  } while (commands.size > 0);
  leave();
}

function admit(command: Socket): void {
  commands.add(command);
  command.resume().on('error', () => command.destroy());
  command.on('close', () => {
    commands.delete(command);
    lastUsed = performance.now();
  });
  if (ports) tell(command, { kind: 'ready', ports });
}

function leaveIfUnwanted(): void {
  const homeIsGone = liveKeeper(folder)?.pid !== process.pid;
  if (homeIsGone) leave({ kind: 'stopped' });
  if (commands.size === 0 && performance.now() - lastUsed > Number(idleMs)) leave();
}

/** A command that is left without news starts another keeper. */
function leave(news?: KeeperNews): never {
  if (news) announce(news);
  leaving.abort();
  process.exit(0);
}

function announce(news: KeeperNews): void {
  for (const command of commands) tell(command, news);
}

function tell(command: Socket, news: KeeperNews): void {
  command.write(`${JSON.stringify(news)}\n`);
}
