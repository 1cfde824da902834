import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, realpathSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeFullDiskError } from '../core/disk.ts';
import { getErrorMessage, type Notify, UserError } from '../core/errors.ts';
import { getHomeFolder, packageRoot } from '../core/paths.ts';
import type { MachineSettings } from '../core/settings.ts';
import { findOrInstall } from '../environment/programs.ts';
import {
  DatabaseError,
  findDatabaseError,
  hasDatabase,
  hasOldDatabase,
  setDatabaseAside,
} from './database.ts';
import {
  findLiveServer,
  findLiveSupervisor,
  killDevServer,
  type Ports,
  readServerLog,
} from './dev-server.ts';
import { canIsolate } from './isolation.ts';
import { describeOtherUsers } from './other-users.ts';
import { loopback } from './ports.ts';
import { endProcess } from './process-lock.ts';
import type { SupervisorMessage } from './supervisor.ts';
import { findTemporalCli } from './temporal-cli.ts';

/** Keeps the home's server running until it is released. It does not keep this process alive. */
export interface ServerLease {
  ready: Promise<Ports>;
  /** Resolves, with the error to show, if the server stops permanently after it was ready. */
  lost: Promise<UserError>;
  release(): void;
}

/** Resolves as soon as the server is starting, so the caller can do other work until `ready`. */
export async function leaseEmbeddedServer(
  settings: MachineSettings['temporal'],
  notify?: Notify,
): Promise<ServerLease> {
  const folder = getServerFolder();
  const prepare = (): Promise<Launch> => prepareLaunch(folder, settings, notify);
  let supervisor = await connectToSupervisor(folder, prepare);
  let released = false;
  let firstPorts: Ports | undefined;

  async function follow(onReady: (ports: Ports) => void): Promise<void> {
    while (!released) {
      for await (const message of readMessages(supervisor)) {
        if (message.kind === 'stopped')
          throw new UserError(`The Temporal server was stopped. ${message.reason ?? ''}`.trim());
        if (message.kind === 'failed') throw await createStartError(message.reason, folder);
        firstPorts ??= message.ports;
        if (message.ports.port !== firstPorts.port)
          throw new UserError('The Temporal server died, and another program took its port.');
        supervisor.unref();
        onReady(firstPorts);
      }
      if (!released) supervisor = await connectToSupervisor(folder, prepare);
    }
  }

  let onLost: (error: UserError) => void;
  const lost = new Promise<UserError>((resolve) => (onLost = resolve));
  const ready = new Promise<Ports>((resolve, reject) => {
    follow(resolve)
      .catch((error: unknown) =>
        firstPorts ? onLost(new UserError(getErrorMessage(error))) : reject(error),
      )
      .finally(() => supervisor.destroy());
  });
  const release = (): void => {
    released = true;
    supervisor.destroy();
  };
  return { ready, lost, release };
}

/** What a supervisor is started with. */
interface Launch {
  binary: string;
  bubblewrap: string | undefined;
  stopsForOtherUsers: boolean;
}

/** Finds the programs. Throws a `UserError` if the server would be open to another user. */
async function prepareLaunch(
  folder: string,
  {
    bin,
    trust_other_users: isTrusting = process.platform === 'linux',
  }: MachineSettings['temporal'],
  notify?: Notify,
): Promise<Launch> {
  const [binary, bubblewrap] = await Promise.all([
    findTemporalCli(bin, notify, { allowOld: hasOldDatabase(folder) }),
    findIsolatingBubblewrap(notify),
  ]);
  const stopsForOtherUsers = !bubblewrap && !isTrusting;
  const otherUsers = stopsForOtherUsers && (await describeOtherUsers());
  if (otherUsers) throw new UserError(otherUsers);
  return { binary, bubblewrap, stopsForOtherUsers };
}

async function findIsolatingBubblewrap(notify?: Notify): Promise<string | undefined> {
  if (process.platform !== 'linux') return undefined;
  const program = await findOrInstall('bwrap', 'bubblewrap', notify);
  return program && (await canIsolate(program)) ? program : undefined;
}

/** What the running server does about other users of the machine. */
export function getEmbeddedServerPrivacy(): 'isolated' | 'stops-for-other-users' | 'open' {
  const folder = getServerFolder();
  if (findLiveServer(folder)?.isolated) return 'isolated';
  return findLiveSupervisor(folder)?.stopsForOtherUsers ? 'stops-for-other-users' : 'open';
}

/** False in a home where no server has run, which can hold no runs. */
export function hasEmbeddedState(): boolean {
  return hasDatabase(getServerFolder());
}

/** Returns whether there was a server to stop. */
export async function stopEmbeddedServer(): Promise<boolean> {
  const folder = getServerFolder();
  const supervisor = findLiveSupervisor(folder);
  const wasRunning = Boolean(supervisor ?? findLiveServer(folder));
  if (supervisor) await endProcess(supervisor, 'SIGTERM');
  await killDevServer(folder);
  return wasRunning;
}

/**
 * Returns the error to show if the embedded server's database is the cause of `error`. Damage to a
 * page that the server does not read at its start fails only the calls that need that page.
 */
export function toDatabaseError(error: unknown): DatabaseError | undefined {
  if (error instanceof DatabaseError) return error;
  const folder = getServerFolder();
  if (error instanceof UserError || !findLiveServer(folder)) return undefined;
  const { cause = error } = error as Error;
  const isFromServer = typeof (cause as { details?: unknown }).details === 'string';
  return isFromServer
    ? findDatabaseError(`${getErrorMessage(cause)}\n${readServerLog(folder)}`, folder)
    : undefined;
}

/** Stops the server and moves its database away, so that the next one starts empty. */
export async function setUnusableDatabaseAside(): Promise<string> {
  await stopEmbeddedServer();
  return setDatabaseAside(getServerFolder());
}

function getServerFolder(): string {
  const folder = join(getHomeFolder(), 'temporal');
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

const maxIdleMilliseconds = 15 * 60_000;
const pollMilliseconds = 5;
const connectTimeoutMilliseconds = 60_000;
const supervisorLog = 'keeper.log';

/**
 * Connects to the folder's supervisor, starting one if none is alive. If several start at once, all
 * but one exit.
 */
async function connectToSupervisor(
  folder: string,
  prepare: () => Promise<Launch>,
): Promise<Socket> {
  let started: ChildProcess | undefined;
  for (let waited = 0; waited < connectTimeoutMilliseconds; waited += pollMilliseconds) {
    const supervisor = findLiveSupervisor(folder);
    if (supervisor) {
      const socket = await tryConnect(supervisor.port);
      if (socket) return socket;
    } else if (started?.exitCode) {
      throw await createStartError(readCrashReason(folder), folder);
    } else if (!started || started.exitCode === 0 || started.signalCode) {
      started = startSupervisor(folder, await prepare());
    }
    await sleep(pollMilliseconds);
  }
  throw new UserError(
    `The embedded Temporal server in ${folder} does not answer. Run \`troupe server stop\`, then try again.`,
  );
}

/** Yields the supervisor's messages until the connection closes, for any reason. */
export async function* readMessages(supervisor: Socket): AsyncGenerator<SupervisorMessage> {
  const lines = createInterface({ input: supervisor });
  supervisor.once('close', () => lines.close());
  try {
    for await (const line of lines) yield JSON.parse(line) as SupervisorMessage;
  } catch {
    // A killed supervisor resets the connection.
  }
}

async function createStartError(reason: string, folder: string): Promise<UserError> {
  const said = `${reason}\n${readServerLog(folder)}`;
  const fullDisk = await describeFullDiskError(said, folder);
  if (fullDisk) return new UserError(fullDisk);
  const databaseError = hasDatabase(folder) && findDatabaseError(said, folder);
  return (
    databaseError ||
    new UserError(
      `The embedded Temporal server did not start. ${reason}\nIts logs are in ${folder}. ` +
        'If the program is the problem, set TROUPE_TEMPORAL_BIN to a working Temporal CLI, or TEMPORAL_ADDRESS to a cluster.',
    )
  );
}

async function tryConnect(port: number): Promise<Socket | undefined> {
  const socket = connect(port, loopback).on('error', () => socket.destroy());
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  );
}

/**
 * Starts a detached supervisor. It outlives this command, so it inherits no terminal, pipe, working
 * folder or key.
 */
function startSupervisor(
  folder: string,
  { binary, bubblewrap = '', stopsForOtherUsers }: Launch,
): ChildProcess {
  // Temporal needs USER if the user has no entry in /etc/passwd, as in many containers.
  const { PATH, HOME, USER = 'troupe' } = process.env;
  const log = openSync(join(folder, supervisorLog), 'w');
  const supervisor = spawn(
    process.execPath,
    [
      join(packageRoot, 'dist', 'supervisor.js'),
      folder,
      binary,
      `${maxIdleMilliseconds}`,
      bubblewrap,
      stopsForOtherUsers ? 'alone' : '',
    ],
    {
      detached: true,
      cwd: '/',
      env: { PATH, HOME, USER },
      stdio: ['ignore', 'ignore', log],
    },
  );
  closeSync(log);
  supervisor.unref();
  return supervisor;
}

function readCrashReason(folder: string): string {
  return (
    /^\w*Error.*?: (.*)/m.exec(readFileSync(join(folder, supervisorLog), 'utf8'))?.[1] ??
    'It gave no reason.'
  );
}
