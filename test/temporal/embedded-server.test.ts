import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { UserError } from '../../src/core/errors.ts';
import { packageRoot } from '../../src/core/paths.ts';
import { connectTemporal, mayHaveRuns } from '../../src/temporal/connection.ts';
import {
  findLiveServer,
  findLiveSupervisor,
  readLastServer,
} from '../../src/temporal/dev-server.ts';
import {
  hasEmbeddedState,
  leaseEmbeddedServer,
  stopEmbeddedServer,
} from '../../src/temporal/embedded-server.ts';
import { listen } from '../../src/temporal/ports.ts';
import { endProcess, identifyProcess, isAlive } from '../../src/temporal/process-lock.ts';
import { findTemporalCli } from '../../src/temporal/temporal-cli.ts';
import { slow } from '../support/slow.ts';
import { removeHomes, until, useNewHome } from './homes.ts';

const open = [];

async function connect() {
  const access = await connectTemporal({});
  open.push(access);
  return access;
}

const startRun = (access, id) =>
  access.client.workflow.start('any', { workflowId: id, taskQueue: 'unserved' });
const stateOfRun = async (access, id) =>
  (await access.client.workflow.getHandle(id).describe()).status.name;
const onLinux = process.platform === 'linux' ? test : test.skip;

afterEach(async () => {
  for (const access of open.splice(0)) await access.close();
  await removeHomes();
});

test('a fresh home has no state, and asking starts nothing', async () => {
  const { folder } = useNewHome();
  expect(hasEmbeddedState()).toBe(false);
  expect(await mayHaveRuns({})).toBe(false);
  expect(await stopEmbeddedServer()).toBe(false);
  expect(findLiveSupervisor(folder)).toBeUndefined();
});

test('commands that start at once share one server, which keeps runs for years and has a Web UI', async () => {
  const { home, folder } = useNewHome();
  const all = await Promise.all([connect(), connect(), connect(), connect()]);
  symlinkSync(home, join(home, 'alias'));
  process.env.TROUPE_HOME = join(home, 'alias');
  all.push(await connect());

  expect(new Set(all.map((access) => access.nativeOptions.address))).toEqual(
    new Set([`127.0.0.1:${findLiveServer(folder).port}`]),
  );
  expect(hasEmbeddedState()).toBe(true);
  const { config } = await all[0].client.workflowService.describeNamespace({
    namespace: 'default',
  });
  expect(Number(config.workflowExecutionRetentionTtl.seconds)).toBe(10 * 365 * 24 * 3600);
  expect(all[0].getUiUrl('a/b')).toMatch(
    /^http:\/\/127\.0\.0\.1:\d+\/namespaces\/default\/workflows\/a%2Fb$/,
  );
  await until(() =>
    fetch(all[0].getUiUrl()).then(
      (response) => response.ok,
      () => false,
    ),
  );
});

slow(test)(
  'an open connection survives a kill of the server, the supervisor or both, but not after a stop',
  async () => {
    const { folder } = useNewHome();
    const access = await connect();
    await startRun(access, 'survivor');

    for (const victims of [
      [findLiveServer],
      [findLiveSupervisor],
      [findLiveSupervisor, findLiveServer],
    ]) {
      const before = findLiveServer(folder);
      for (const victim of victims.map((find) => find(folder))) await endProcess(victim, 'SIGKILL');
      await until(() => !isAlive(before) && findLiveServer(folder));
      expect(await stateOfRun(access, 'survivor')).toBe('RUNNING');
    }

    const processes = [findLiveSupervisor(folder), findLiveServer(folder)];
    expect(await stopEmbeddedServer()).toBe(true);
    expect((await access.lost).message).toBe('The Temporal server was stopped.');
    expect(processes.filter(isAlive)).toEqual([]);
    expect(await stopEmbeddedServer()).toBe(false);

    const next = await connect();
    expect(next.getUiUrl()).toBe(access.getUiUrl());
    expect(await stateOfRun(next, 'survivor')).toBe('RUNNING');
  },
);

slow(test)(
  'a copy of a home gets its own server, and a home whose ports are taken moves',
  async () => {
    const original = useNewHome();
    const first = await connect();
    await stopEmbeddedServer();
    const copy = useNewHome();
    cpSync(original.folder, copy.folder, { recursive: true });
    const usurper = await connect();
    await startRun(usurper, 'of-the-copy');
    expect(usurper.nativeOptions.address).toBe(first.nativeOptions.address);

    process.env.TROUPE_HOME = original.home;
    const moved = await connect();
    expect(moved.nativeOptions.address).not.toBe(usurper.nativeOptions.address);
    await expect(stateOfRun(moved, 'of-the-copy')).rejects.toThrow(/not found/);

    const copyOfRunning = useNewHome();
    cpSync(original.folder, copyOfRunning.folder, { recursive: true });
    expect(await stopEmbeddedServer()).toBe(false);
    expect(findLiveServer(original.folder)).toBeDefined();
  },
);

test('records from before a reboot neither block a start nor get the new owner of their pid killed', async () => {
  const { folder } = useNewHome();
  const bystander = spawn('sleep', ['300']);
  const squatter = createServer();
  const port = await listen(squatter);
  const stale = JSON.stringify({
    pid: bystander.pid,
    started: 'before the reboot',
    folder,
    port,
    uiPort: port,
  });
  writeFileSync(join(folder, 'claim-7.json'), stale);
  writeFileSync(join(folder, 'server.json'), stale);
  writeFileSync(join(folder, 'unfinished'), '');
  writeFileSync(join(folder, 'history.db'), 'half of a database');
  try {
    expect(await stopEmbeddedServer()).toBe(false);
    await startRun(await connect(), 'after-reboot');
    expect(identifyProcess(bystander.pid)).toBeDefined();
  } finally {
    bystander.kill();
    squatter.close();
  }
});

test('no server is left after a kill of the supervisor and a stop', async () => {
  const { folder } = useNewHome();
  await (await connectTemporal({})).close();
  await endProcess(findLiveSupervisor(folder), 'SIGKILL');
  await stopEmbeddedServer();
  expect(findLiveServer(folder)).toBeUndefined();
  await until(
    () =>
      !execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).includes(
        folder.slice(-15),
      ),
  );
});

test('the server stops when its home is deleted', async () => {
  const { home, folder } = useNewHome();
  const access = await connect();
  const processes = [findLiveSupervisor(folder), findLiveServer(folder)];
  rmSync(home, { recursive: true });
  await access.lost;
  await until(() => !processes.some(isAlive));
  expect(existsSync(home)).toBe(false);
});

test('the server stays while it is leased, and stops once it is idle', async () => {
  const { folder } = useNewHome();
  const script = join(packageRoot, 'dist', 'supervisor.js');
  const binary = await findTemporalCli(undefined);
  let supervisor;
  let lease;
  // With no idle time allowed, a slow machine may see the supervisor exit before the lease is taken.
  do {
    lease?.release();
    await stopEmbeddedServer();
    supervisor = spawn(process.execPath, [script, folder, binary, '0'], { stdio: 'ignore' });
    await until(() => findLiveSupervisor(folder) || supervisor.exitCode !== null);
    lease = await leaseEmbeddedServer({});
    await lease.ready;
  } while (findLiveSupervisor(folder).pid !== supervisor.pid);

  await new Promise((resolve) => setTimeout(resolve, 1200));
  expect(findLiveServer(folder)).toBeDefined();
  lease.release();
  await once(supervisor, 'exit');
  await until(() => !isAlive(readLastServer(folder)));
});

onLinux(
  "the supervisor and the server have none of the command's keys, pipes or process group",
  async () => {
    const { folder } = useNewHome();
    process.env.OPENAI_API_KEY = 'sk-not-for-the-server';
    await connect().finally(() => delete process.env.OPENAI_API_KEY);
    const supervisor = findLiveSupervisor(folder);
    for (const { pid } of [supervisor, findLiveServer(folder)]) {
      expect(readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toContain('sk-not-for-the-server');
      const session = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[3];
      expect(Number(session)).toBe(supervisor.pid);
      for (const fd of [0, 1, 2])
        expect(readlinkSync(`/proc/${pid}/fd/${fd}`)).toMatch(/^\/dev\/null$|\.log$/);
    }
  },
);

test('a program that is not Temporal is reported with what it said, and spoils nothing', async () => {
  const { home } = useNewHome();
  const bin = join(home, 'not-temporal');
  writeFileSync(bin, '#!/bin/sh\necho "unknown flag" >&2\nexit 64\n', { mode: 0o755 });
  delete process.env.TROUPE_TEMPORAL_BIN;
  const error = await connectTemporal({ bin }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(
    /did not start\. It ended with 64\. unknown flag\n.*TROUPE_TEMPORAL_BIN/,
  );
  expect(hasEmbeddedState()).toBe(false);
  await startRun(await connect(), 'after-the-error');
});

test('a too old CLI is refused only where it would have to start a current server', async () => {
  const { home, folder } = useNewHome();
  await connect();
  const bin = join(home, 'old-temporal');
  const script = '#!/bin/sh\necho "temporal version 1.1.0 (Server 1.25.0, UI 2.30.3)"\n';
  writeFileSync(bin, `${script}echo "$1" >> "$0.calls"\n`, { mode: 0o755 });
  delete process.env.TROUPE_TEMPORAL_BIN;
  await (await connectTemporal({ bin })).close();
  expect(existsSync(`${bin}.calls`)).toBe(false);

  await stopEmbeddedServer();
  await expect(connectTemporal({ bin })).rejects.toThrow(/is too old/);
  expect(readFileSync(`${bin}.calls`, 'utf8')).toBe('--version\n');

  // The header of a database with a rollback journal, which only such a CLI can open.
  const database = join(folder, 'history.db');
  writeFileSync(database, readFileSync(database).fill(1, 18, 20));
  await expect(connectTemporal({ bin })).rejects.toThrow(/did not start/);
  expect(readFileSync(`${bin}.calls`, 'utf8')).toMatch(/^--version\nserver\n/);
});
