// Measures troupe on large workloads and on a tenth of each, with an instant model. Nothing should
// grow more than tenfold.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import pLimit from 'p-limit';
import { formatNumber, printTable } from '../support/table.js';
import { createPriceJob } from '../comparison/price-library.js';
import { repeat, TroupeRunner } from '../comparison/troupe-runner.js';
import { createJobWithTests, createLongPipeline, oneFile } from './scenarios.js';

const cases = {
  modules: { size: 80, measure: runAndInspect((modules) => [createPriceJob({ modules })]) },
  stages: {
    size: 200,
    measure: runAndInspect((count) => [oneFile, { pipeline: createLongPipeline(count) }]),
  },
  turns: { size: 500, measure: runAndInspect((turns) => [oneFile, { mode: 'quick', turns }]) },
  tests: { size: 5000, measure: runAndInspect((count) => [createJobWithTests(count)]) },
  runs: { size: 1000, measure: inspectStored },
};
export const scalingRowNames = Object.keys(cases);

export async function measureScaling(runner, { only = scalingRowNames }) {
  const table = [
    [
      'Row',
      'Size',
      'Command',
      'A tenth, s',
      'Whole, s',
      'Growth',
      'A tenth, MB',
      'Whole, MB',
      'Growth',
    ],
  ];
  for (const name of only) {
    const { size, measure } = cases[name];
    console.error(`${size / 10} and ${size} ${name}`);
    const [small, large] = [await measure(runner, size / 10), await measure(runner, size)];
    for (const command of Object.keys(small)) {
      const [before, after] = [small[command], large[command]];
      table.push([
        name,
        size,
        command,
        ...formatGrowth(before.seconds, after.seconds),
        ...formatGrowth(before.megabytes, after.megabytes),
      ]);
    }
  }
  printTable(table);
}

function formatGrowth(before, after) {
  return [before, after, after / before].map(formatNumber);
}

function runAndInspect(createScenario) {
  return async (runner, size) => {
    const run = await runner.run(...createScenario(size));
    const results = { run };
    for (const [command, ...rest] of [['status'], ['logs'], ['show', 'report'], ['show', 'diff']]) {
      results[[command, ...rest].join(' ')] = await runner.command(
        [command, run.status.id, ...rest],
        { cwd: run.repo },
      );
    }
    return results;
  };
}

async function inspectStored(_runner, size) {
  const {
    list: [list],
    status: [status],
  } = await timeWithStoredRuns(size, 1);
  return { list, status };
}

/** Times `list` and `status` in a home with this many runs. All but one are copies of a real run's record, with no history. */
export async function timeWithStoredRuns(count, repeats) {
  const runner = new TroupeRunner();
  try {
    const { status } = await runner.run(oneFile, { mode: 'quick' });
    await copyRun(runner.home, status.id, count - (await countListedRuns(runner)));
    // The server's index lags behind its writes.
    for (let tries = 0; (await countListedRuns(runner)) < count; tries++) {
      if (tries === 100)
        throw new Error(`troupe lists fewer than the ${count} runs that were stored.`);
    }
    return {
      list: await repeat(repeats, () => runner.command(['list'])),
      status: await repeat(repeats, () => runner.command(['status', status.id])),
    };
  } finally {
    await runner.close();
  }
}

async function countListedRuns(runner) {
  return JSON.parse((await runner.command(['list', '--json'])).stdout).length;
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
