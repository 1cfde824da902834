// Fifty runs at once on one worker, with its peak memory; then twenty on two workers, of which one is killed.
// Linux only, for the memory. Run: node bench/many-runs.js
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { importSupport } from './support/test-helpers.js';

const { asUsual, createBarrier, team } = await importSupport('team');
const { createWorld } = await importSupport('troupe');
const { until } = await importSupport('waiting');
const { createCluster } = await importSupport('workers');

const concurrentRuns = 50;
const sharedRuns = 20;

const world = createWorld();
try {
  const cluster = await createCluster(world);
  await measureConcurrentRuns(cluster);
  await measureKilledWorker(cluster);
} finally {
  await world.close();
}

async function measureConcurrentRuns(cluster) {
  // No engineer gets its reply until every run is waiting for one, so the runs really overlap.
  const model = await world.model(
    team({ senior_engineer: createBarrier(concurrentRuns)(asUsual) }),
  );
  const { command } = await cluster.startWorker(
    'many',
    model,
    '--concurrency',
    String(concurrentRuns),
  );
  const seconds = await timeGreenRuns(cluster, 'many', concurrentRuns);
  const peakKilobytes = /VmHWM:\s+(\d+)/.exec(
    readFileSync(`/proc/${command.pid}/status`, 'utf8'),
  )[1];
  console.log(
    `${concurrentRuns} runs at once: all green in ${seconds} s, with ${model.requests.length} model calls`,
  );
  console.log(`The worker's peak memory: ${Math.round(peakKilobytes / 1024)} MB`);
  command.kill('SIGTERM');
  await command;
}

async function measureKilledWorker(cluster) {
  const models = [await world.model(asUsual), await world.model(asUsual)];
  const [victim] = await Promise.all(models.map((model) => cluster.startWorker('shared', model)));
  const killing = until(() => models[0].requests.length >= 6).then(() =>
    victim.command.kill('SIGKILL'),
  );
  const [seconds] = await Promise.all([timeGreenRuns(cluster, 'shared', sharedRuns), killing]);
  const [killed, survivor] = models.map(({ requests }) => requests.length);
  console.log(`${sharedRuns} runs on two workers: all green in ${seconds} s`);
  console.log(
    `Model calls: ${killed} by the worker that was killed and ${survivor} by the other, where ${2 * sharedRuns} are needed`,
  );
}

async function timeGreenRuns(cluster, queue, count) {
  const started = performance.now();
  const ids = Array.from({ length: count }, (_, index) => `${queue}-${index}`);
  const runs = await Promise.all(ids.map((id) => cluster.startRun(queue, id, '--mode', 'quick')));
  for (const { stdout, stderr } of runs)
    assert.equal(stdout && JSON.parse(stdout).outcome, 'green', stderr);
  return Math.round((performance.now() - started) / 1000);
}
