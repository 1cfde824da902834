/**
 * The supervisor: a small detached process that runs one home's Temporal server, and restarts it
 * if it dies while in use. A command stays connected for as long as it needs the server, so the
 * supervisor also notices when a command is killed.
 *
 * Usage: supervisor.js FOLDER BINARY IDLE_MS [BUBBLEWRAP] [alone]
 */
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '../core/errors.ts';
import { hasConnections } from '../core/loopback.ts';
import { findLiveSupervisor, type Ports, startDevServer } from './dev-server.ts';
import { describeOtherUsers } from './other-users.ts';
import { listen } from './ports.ts';
import { acquireProcessLock } from './process-lock.ts';

/** What the supervisor sends to each command, as one line of JSON. */
export type SupervisorMessage =
  | { kind: 'ready'; ports: Ports }
  | { kind: 'stopped'; reason?: string }
  | { kind: 'failed'; reason: string };

const checkIntervalMilliseconds = 1000;
const browserCheckMilliseconds = 15_000;
const userCheckMilliseconds = 500;

const [folder = '', binary = '', idleMs = '', bubblewrap, alone] = process.argv.slice(2);
const stopsForOtherUsers = alone === 'alone';
const relay = join(import.meta.dirname, 'relay.js');
const isolation = bubblewrap ? { bubblewrap, relay } : undefined;
const commands = new Set<Socket>();
const exiting = new AbortController();
let ports: Ports | undefined;
let lastUsed = performance.now();

process.on('SIGTERM', () => exit({ kind: 'stopped' }));
const port = await listen(createServer(acceptCommand));
if (!acquireProcessLock(folder, { port, stopsForOtherUsers })) process.exit(0);

setInterval(exitIfUnused, checkIntervalMilliseconds);
setInterval(noticeBrowser, browserCheckMilliseconds);
if (stopsForOtherUsers) void exitWhenNotAlone();
try {
  await keepServerRunning();
} catch (error) {
  // Rethrown into the log, for a command that has not connected yet.
  broadcast({ kind: 'failed', reason: getErrorMessage(error) });
  throw error;
}

async function keepServerRunning(): Promise<void> {
  do {
    const server = await startDevServer({ folder, binary, isolation, signal: exiting.signal });
    ports = server.ports;
    broadcast({ kind: 'ready', ports });
    await server.exited;
    ports = undefined;
  } while (commands.size > 0);
  exit();
}

function acceptCommand(command: Socket): void {
  commands.add(command);
  command.resume().on('error', () => command.destroy());
  command.on('close', () => {
    commands.delete(command);
    lastUsed = performance.now();
  });
  if (ports) send(command, { kind: 'ready', ports });
}

/** A browser keeps its connections open for a while after each page, and that counts as use. */
async function noticeBrowser(): Promise<void> {
  if (ports && (await hasConnections(ports.uiPort))) lastUsed = performance.now();
}

async function exitWhenNotAlone(): Promise<void> {
  for (;;) {
    const reason = await describeOtherUsers();
    if (reason) exit({ kind: 'stopped', reason });
    await sleep(userCheckMilliseconds);
  }
}

function exitIfUnused(): void {
  const homeIsGone = findLiveSupervisor(folder)?.pid !== process.pid;
  if (homeIsGone) exit({ kind: 'stopped' });
  if (commands.size === 0 && performance.now() - lastUsed > Number(idleMs)) exit();
}

/** Kills the server and exits. A command that gets no message starts another supervisor. */
function exit(message?: SupervisorMessage): never {
  if (message) broadcast(message);
  exiting.abort();
  process.exit(0);
}

function broadcast(message: SupervisorMessage): void {
  for (const command of commands) send(command, message);
}

function send(command: Socket, message: SupervisorMessage): void {
  command.write(`${JSON.stringify(message)}\n`);
}
