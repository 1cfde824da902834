import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, loopback } from './ports.ts';
import { endProcess, identify } from './process-id.ts';
import {
  databaseFile,
  hasDatabase,
  lastServer,
  liveServer,
  type Ports,
  recordServer,
  serverLog,
  unfinishedFile,
} from './server-records.ts';

interface ServerJob {
  folder: string;
  binary: string;
  /** Kills the server. */
  signal: AbortSignal;
}

export interface DevServer {
  ports: Ports;
  exited: Promise<unknown>;
}

const tenYears = `${10 * 365 * 24 * 3600}s`;
const startAttempts = 3;
const startTimeoutMilliseconds = 120_000;
const pollMilliseconds = 10;

const dynamicConfig = [
  // These two bring an activity's overhead from 100 ms down to about 10.
  'history.transferProcessorMaxPollRPS=1000',
  'system.enableActivityEagerExecution=true',
  // Partitions spread a queue over hosts. On one host they only make tasks and pollers miss each other.
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
  // Else a run that has just ended could not be deleted for another minute.
  'history.transferProcessorEnsureCloseBeforeDelete=false',
  'frontend.enableServerVersionCheck=false',
];

/** Starts `temporal server start-dev` on the folder's database, in place of any server that a dead keeper left. */
export async function startDevServer(job: ServerJob): Promise<DevServer> {
  if (!hasDatabase(job.folder)) await createDatabase(job);
  return launchWithRetries(job);
}

/** SQLite loses nothing to a kill, while a polite stop takes a second or more. */
export async function killDevServer(folder: string): Promise<void> {
  const server = liveServer(folder);
  if (server) await endProcess(server, 'SIGKILL');
}

/**
 * Runs the server once, only to make the database. A server goes by the retention that it read at its start for some
 * seconds, and would delete a run that ended in those seconds after a day.
 */
async function createDatabase(job: ServerJob): Promise<void> {
  const { folder } = job;
  writeFileSync(join(folder, unfinishedFile), '');
  await launchWithRetries(job, () => {
    for (const suffix of ['', '-wal', '-shm', '-journal'])
      rmSync(join(folder, databaseFile + suffix), { force: true });
  });
  rmSync(join(folder, unfinishedFile));
}

/** A port can be taken between our finding it free and the server binding it. */
async function launchWithRetries(job: ServerJob, prepare?: () => void): Promise<DevServer> {
  for (let attempt = 1; ; attempt++) {
    await killDevServer(job.folder);
    prepare?.();
    try {
      return await launch(job);
    } catch (error) {
      if (attempt === startAttempts) throw error;
    }
  }
}

async function launch({ folder, binary, signal }: ServerJob): Promise<DevServer> {
  const remembered = lastServer(folder);
  const ports = {
    port: await freePort(remembered?.port),
    uiPort: await freePort(remembered?.uiPort),
  };
  // New at each start, so that an answer on it comes from this server and not from another home's.
  const httpPort = await freePort();

  const log = openSync(join(folder, serverLog), 'w');
  const child = spawn(binary, serverArguments(folder, ports, httpPort), {
    stdio: ['ignore', log, log],
    signal,
    killSignal: 'SIGKILL',
  });
  closeSync(log);
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
  try {
    const id = child.pid === undefined ? undefined : identify(child.pid);
    if (id) recordServer({ ...id, ...ports, folder });
    await once(child, 'spawn');
    await untilReady(child, httpPort, folder);
  } catch (error) {
    child.kill('SIGKILL');
    throw error;
  }
  return { ports, exited };
}

function serverArguments(folder: string, ports: Ports, httpPort: number): string[] {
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
    ...dynamicConfig.flatMap((setting) => ['--dynamic-config-value', setting]),
  ];
}

/** The server works almost a second before it says so. It is ready once it accepts the retention. */
async function untilReady(child: ChildProcess, httpPort: number, folder: string): Promise<void> {
  const deadline = performance.now() + startTimeoutMilliseconds;
  while (!(await raiseRetention(httpPort))) {
    const ended = child.exitCode ?? child.signalCode;
    if (ended !== null) throw new Error(`It ended with ${ended}. ${logExcerpt(folder)}`);
    if (performance.now() > deadline)
      throw new Error(
        `It did not answer in ${startTimeoutMilliseconds / 1000} s. ${logExcerpt(folder)}`,
      );
    await sleep(pollMilliseconds);
  }
}

/** Not `fetch`, which takes longer to load than the rest of the keeper. */
function raiseRetention(port: number): Promise<boolean> {
  const path = '/api/v1/namespaces/default/update';
  return new Promise((resolve) => {
    request({
      host: loopback,
      port,
      path,
      method: 'POST',
      agent: false,
      signal: AbortSignal.timeout(5000),
    })
      .on('response', (response) => resolve(response.resume().statusCode === 200))
      .on('error', () => resolve(false))
      .end(JSON.stringify({ config: { workflowExecutionRetentionTtl: tenYears } }));
  });
}

function logExcerpt(folder: string): string {
  return readFileSync(join(folder, serverLog), 'utf8').trim().slice(-600);
}
