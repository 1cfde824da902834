import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { searchAttributes } from '../core/run.ts';
import { databaseFile, databaseFiles, hasDatabase, unfinishedFile } from './database.ts';
import { forwardOwnConnections, isolationArguments } from './isolation.ts';
import { findFreePort, loopback } from './ports.ts';
import {
  endProcess,
  findLockHolder,
  identifyProcess,
  keepIfAlive,
  type ProcessRecord,
  readRecord,
} from './process-lock.ts';
import { raiseRetention } from './retention.ts';

export interface Ports {
  port: number;
  uiPort: number;
}

export interface SupervisorRecord extends ProcessRecord {
  /** Where the supervisor takes connections from commands. */
  port: number;
  /** Whether it stops the server when another user logs in. */
  stopsForOtherUsers?: boolean;
}

export interface ServerRecord extends ProcessRecord, Ports {
  /** Whether only the owner can connect to it. */
  isolated?: boolean;
}

const serverLog = 'server.log';
const serverFile = 'server.json';

/** The server that was started last. It may have ended; the next one reuses its ports. */
export function readLastServer(folder: string): ServerRecord | undefined {
  return readRecord(join(folder, serverFile));
}

function recordServer(server: ServerRecord): void {
  const file = join(server.folder, serverFile);
  writeFileSync(`${file}.tmp`, JSON.stringify(server));
  renameSync(`${file}.tmp`, file);
}

export function findLiveServer(folder: string): ServerRecord | undefined {
  return keepIfAlive(folder, readLastServer(folder));
}

export function findLiveSupervisor(folder: string): SupervisorRecord | undefined {
  return findLockHolder(folder);
}

interface ServerOptions {
  folder: string;
  binary: string;
  /** The bubblewrap that isolates the server, and the script that runs it in there. */
  isolation: { bubblewrap: string; relay: string } | undefined;
  /** Kills the server. */
  signal: AbortSignal;
}

export interface DevServer {
  ports: Ports;
  exited: Promise<unknown>;
}

const maxStartAttempts = 3;
const startTimeoutMilliseconds = 120_000;
const pollMilliseconds = 10;

const dynamicConfig = [
  // These two bring an activity's overhead from 100 ms down to about 10.
  'history.transferProcessorMaxPollRPS=1000',
  'system.enableActivityEagerExecution=true',
  // Partitions spread a queue over hosts. On one host they only make tasks and pollers miss each
  // other.
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
  // Otherwise a run that has just ended cannot be deleted for another minute.
  'history.transferProcessorEnsureCloseBeforeDelete=false',
  'frontend.enableServerVersionCheck=false',
];

/**
 * Starts `temporal server start-dev` on the folder's database, replacing any server that a dead
 * supervisor left.
 */
export async function startDevServer(options: ServerOptions): Promise<DevServer> {
  if (!hasDatabase(options.folder)) await createDatabase(options);
  return launchWithRetries(options);
}

/** Kills the server. SQLite loses nothing to a kill, and a graceful stop takes over a second. */
export async function killDevServer(folder: string): Promise<void> {
  const server = findLiveServer(folder);
  if (server) await endProcess(server, 'SIGKILL');
}

/**
 * Runs the server once, only to create the database and set its retention. A server keeps using the
 * retention that it read at its start for some seconds, and would delete a run that ended in those
 * seconds after a day.
 */
async function createDatabase(options: ServerOptions): Promise<void> {
  const { folder } = options;
  writeFileSync(join(folder, unfinishedFile), '');
  await launchWithRetries(options, () => {
    for (const name of databaseFiles) rmSync(join(folder, name), { force: true });
  });
  rmSync(join(folder, unfinishedFile));
}

/** Retries, because another program can take a free port before the server binds it. */
async function launchWithRetries(options: ServerOptions, prepare?: () => void): Promise<DevServer> {
  for (let attempt = 1; ; attempt++) {
    await killDevServer(options.folder);
    prepare?.();
    try {
      return await launch(options);
    } catch (error) {
      if (attempt === maxStartAttempts) throw error;
    }
  }
}

async function launch({ folder, binary, isolation, signal }: ServerOptions): Promise<DevServer> {
  const remembered = readLastServer(folder);
  const ports = {
    port: await findFreePort(remembered?.port),
    uiPort: await findFreePort(remembered?.uiPort),
  };
  // New at each start, so that an answer on it comes from this server and not from another home's.
  const httpPort = await findFreePort();

  const prefix = isolation
    ? [
        isolation.bubblewrap,
        ...isolationArguments,
        process.execPath,
        isolation.relay,
        `${httpPort}`,
      ]
    : [];
  const [program = '', ...args] = [
    ...prefix,
    binary,
    ...listServerArguments(folder, ports, httpPort),
  ];
  const log = openSync(join(folder, serverLog), 'w');
  const child = spawn(program, args, {
    stdio: ['ignore', log, log, isolation ? 'ipc' : 'ignore'],
    signal,
    killSignal: 'SIGKILL',
  });
  closeSync(log);
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  try {
    const id = child.pid === undefined ? undefined : identifyProcess(child.pid);
    if (id) recordServer({ ...id, ...ports, folder, isolated: Boolean(isolation) });
    await once(child, 'spawn');
    if (!isolation) killWithThisProcess(child);
    let isRelayReady = false;
    child.once('message', () => (isRelayReady = true));
    if (isolation)
      for (const port of Object.values(ports)) await forwardOwnConnections(port, child);
    await waitUntilReady(child, folder, () =>
      isolation ? isRelayReady : raiseRetention(httpPort),
    );
  } catch (error) {
    child.kill('SIGKILL');
    throw error;
  }
  return { ports, exited };
}

/**
 * Has the server killed if this process dies, which closes the watchdog's input. Nothing else would
 * stop it for another user. An isolated server ends with its bubblewrap.
 */
function killWithThisProcess(server: ChildProcess): void {
  const watchdog = spawn('/bin/sh', ['-c', `read -r _; kill -KILL ${server.pid}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  server.once('exit', () => watchdog.kill('SIGKILL'));
}

function listServerArguments(folder: string, ports: Ports, httpPort: number): string[] {
  return [
    ...['server', 'start-dev', '--log-level', 'error'],
    ...['--db-filename', join(folder, databaseFile), '--sqlite-pragma', 'journal_mode=WAL'],
    ...[
      '--ip',
      loopback,
      '--port',
      `${ports.port}`,
      '--ui-port',
      `${ports.uiPort}`,
      '--http-port',
      `${httpPort}`,
    ],
    ...Object.values(searchAttributes).flatMap((name) => ['--search-attribute', `${name}=Keyword`]),
    ...dynamicConfig.flatMap((setting) => ['--dynamic-config-value', setting]),
  ];
}

/**
 * Waits until the server accepts the retention, which is almost a second before it reports that it
 * is ready.
 */
async function waitUntilReady(
  child: ChildProcess,
  folder: string,
  isReady: () => boolean | Promise<boolean>,
): Promise<void> {
  const deadline = performance.now() + startTimeoutMilliseconds;
  while (!(await isReady())) {
    const ended = child.exitCode ?? child.signalCode;
    if (ended !== null) throw new Error(`It ended with ${ended}. ${readLogTail(folder)}`);
    if (performance.now() > deadline)
      throw new Error(
        `It did not answer in ${startTimeoutMilliseconds / 1000} s. ${readLogTail(folder)}`,
      );
    await sleep(pollMilliseconds);
  }
}

export function readServerLog(folder: string): string {
  return existsSync(join(folder, serverLog)) ? readFileSync(join(folder, serverLog), 'utf8') : '';
}

function readLogTail(folder: string): string {
  return readServerLog(folder).trim().slice(-600);
}
