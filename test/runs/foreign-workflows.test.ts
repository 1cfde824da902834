import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readHistory } from '../../src/runs/history.ts';
import { workflowType } from '../../src/runs/records.ts';
import { withClient } from '../support/histories.ts';
import { team } from '../support/team.ts';
import { useWorld } from '../support/troupe.ts';
import { printed, until } from '../support/waiting.ts';

// Workflows of troupe's type that troupe did not start, as from "Start Workflow Like This One".

const world = useWorld();
const original = 'notes-app';
const store = join(world.home, 'runs', original, 'store.git');
const listIds = async () => (await world.troupe(['list', '--json'])).status.map(({ id }) => id);
let status, model, workerOutput;

beforeAll(async () => {
  const files = { 'pipeline.yaml': 'stages: [pm]\n' };
  ({ status } = await world.run(team(), { files, args: ['--id', original] }));
  model = await world.model(team());
  const worker = world.start(['worker', '--queue', 'served'], { model });
  await printed(worker, /Serving/);

  await withClient(world, async (client) => {
    const { input } = await readHistory(client, original);
    const { memo } = await client.workflow.getHandle(original).describe();
    const withId = (id, changes) => ({ ...memo, troupe: { ...memo.troupe, id, ...changes } });
    const start = (workflowId, options) =>
      client.workflow.start(workflowType, {
        workflowId,
        taskQueue: 'idle',
        args: [input],
        ...options,
      });

    await start('no-memo');
    await start('garbage', { args: ['text'], memo: { troupe: 7 }, taskQueue: 'served' });
    await start("no/run's id", { memo: withId("no/run's id") });
    await start('bad-title', { memo: withId('bad-title', { title: 7 }) });
    await start('bad-stages', { memo: { ...withId('bad-stages'), 'stages-0': [null] } });
    await start(original, { args: [] });
    // Its id is a short form of the original's, and it has ended, so `delete` would accept it.
    await (await start('notes', { memo })).terminate();
    // A worker writes this one's memo, with the original's id.
    const served = await start('served-copy', { taskQueue: 'served' });
    await until(async () => (await served.describe()).memo.troupe?.outcome === 'paused');
    await served.terminate();
  });
  worker.kill();
  workerOutput = await worker;
});

test('list and status show only the run', async () => {
  expect(await listIds()).toEqual([original]);
  expect((await world.troupe(['status', '--json'])).status).toEqual(status);
  expect((await world.troupe(['status', original, '--json'])).status).toEqual(status);
});

test("a worker does no work for a copy, and does not report it under the original's id", () => {
  expect(workerOutput.exitCode).toBe(0);
  expect(workerOutput.stderr).not.toContain(original);
  expect(model.requests).toEqual([]);
});

test.each(['notes', 'served-copy', "no/run's id"])(
  "delete refuses %s, and keeps the original's store",
  async (id) => {
    expect(await world.troupe(['delete', id])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('a workflow that troupe did not start'),
    });
    expect(existsSync(store)).toBe(true);
  },
);

test('a new run cannot take the id of such a workflow, and leaves nothing behind', async () => {
  const { exitCode } = await world.troupe(['run', 'Keep notes', '--id', 'no-memo'], { model });
  expect(exitCode).toBe(2);
  expect(existsSync(join(world.home, 'runs', 'no-memo'))).toBe(false);
});

test('delete --older-than deletes only the run', async () => {
  expect((await world.troupe(['delete', '--older-than', '0'])).stdout).toMatch(
    /^Deleted notes-app[^\n]*$/,
  );
  expect(existsSync(store)).toBe(false);
});

test('runs are listed when the memos come to more than 4 MB', async () => {
  await withClient(world, async (client) => {
    const memo = { padding: 'x'.repeat(1_500_000) };
    for (const workflowId of ['large-1', 'large-2', 'large-3'])
      await client.workflow.start(workflowType, { workflowId, taskQueue: 'idle', memo });
    await until(async () => (await client.workflow.count("WorkflowId = 'large-3'")).count === 1);
  });
  expect((await world.troupe(['list'])).exitCode).toBe(0);
});
