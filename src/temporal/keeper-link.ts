import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../core/errors.ts';
import { packageRoot } from '../core/paths.ts';
import { loopback } from './ports.ts';
import type { KeeperNews } from './server-keeper.ts';
import { liveKeeper } from './server-records.ts';

const idleMilliseconds = 15 * 60_000;
const pollMilliseconds = 5;
const reachTimeoutMilliseconds = 60_000;
const keeperLog = 'keeper.log';

/** Connects to the folder's keeper, starting one if none is alive. Of several started at once, all but one leave. */
export async function reachKeeper(
  folder: string,
  findBinary: () => Promise<string>,
): Promise<Socket> {
  let started: ChildProcess | undefined;
  for (let waited = 0; waited < reachTimeoutMilliseconds; waited += pollMilliseconds) {
    const keeper = liveKeeper(folder);
    if (keeper) {
      const socket = await knock(keeper.port);
      if (socket) return socket;
    } else if (started?.exitCode) {
      throw startFailure(causeOfCrash(folder), folder);
    } else if (!started || started.exitCode === 0 || started.signalCode) {
      started = startKeeper(folder, await findBinary());
    }
    await sleep(pollMilliseconds);
  }
  throw new UserError(
    `The embedded Temporal server in ${folder} does not answer. Run \`troupe server stop\`, then try again.`,
  );
}

/** Ends when the connection does, whichever side ends it and however. */
export async function* newsFrom(keeper: Socket): AsyncGenerator<KeeperNews> {
  const lines = createInterface({ input: keeper });
  keeper.once('close', () => lines.close());
  try {
    for await (const line of lines) yield JSON.parse(line) as KeeperNews;
  } catch {
    // A killed keeper resets the connection.
  }
}

export function startFailure(reason: string, folder: string): UserError {
  return new UserError(
    `The embedded Temporal server did not start. ${reason}\nIts logs are in ${folder}. ` +
      'If the program is at fault, set TROUPE_TEMPORAL_BIN to a working Temporal CLI, or TEMPORAL_ADDRESS to a cluster.',
  );
}

async function knock(port: number): Promise<Socket | undefined> {
  const socket = connect(port, loopback).on('error', () => socket.destroy());
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  );
}

/** The keeper outlives this command, so it gets none of its terminal, pipes, folder or keys. */
function startKeeper(folder: string, binary: string): ChildProcess {
  const { PATH, HOME } = process.env;
  const log = openSync(join(folder, keeperLog), 'w');
  const keeper = spawn(
    process.execPath,
    [join(packageRoot, 'dist', 'server-keeper.js'), folder, binary, `${idleMilliseconds}`],
    {
      detached: true,
      cwd: '/',
      env: { PATH, HOME },
      stdio: ['ignore', 'ignore', log],
    },
  );
  closeSync(log);
  keeper.unref();
  return keeper;
}

function causeOfCrash(folder: string): string {
  return (
    /^\w*Error.*?: (.*)/m.exec(readFileSync(join(folder, keeperLog), 'utf8'))?.[1] ??
    'Is the disk full?'
  );
}
