import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import pLimit from 'p-limit';
import { Arena } from './arena.js';
import { oneFileQuick } from './scenarios.js';

/** Times `list` and `status` in a home with this many runs. All but one are copies of a real run's record, with no history. */
export async function timeWithStoredRuns(count, repeats) {
  const arena = new Arena();
  try {
    const { status } = await arena.run('troupe', oneFileQuick);
    await copyRun(arena.homeOf('troupe'), status.id, count - (await listed(arena)));
    // The server's index lags behind its writes.
    for (let tries = 0; (await listed(arena)) < count; tries++) {
      if (tries === 100)
        throw new Error(`troupe lists fewer than the ${count} runs that were stored.`);
    }
    return {
      list: await arena.repeat('troupe', ['list'], repeats),
      status: await arena.repeat('troupe', ['status', status.id], repeats),
    };
  } finally {
    await arena.close();
  }
}

async function listed(arena) {
  return JSON.parse((await arena.command('troupe', ['list', '--json'])).stdout).length;
}

async function copyRun(home, id, copies) {
  const { port } = JSON.parse(readFileSync(join(home, 'temporal/server.json'), 'utf8'));
  const connection = await Connection.connect({ address: `127.0.0.1:${port}` });
  const { workflow } = new Client({ connection });
  const { type, memo } = await workflow.getHandle(id).describe();
  const limit = pLimit(8);
  await Promise.all(
    Array.from({ length: copies }, (_, index) =>
      limit(async () => {
        const workflowId = `stored-${index}`;
        const ownMemo = { ...memo, troupe: { ...memo.troupe, id: workflowId } };
        const copy = await workflow.start(type, { workflowId, taskQueue: 'stored', memo: ownMemo });
        await copy.terminate();
      }),
    ),
  );
  await connection.close();
}
