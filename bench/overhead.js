// Measures what troupe adds to a model's time. See docs/benchmarks.md.
// Run: node bench/overhead.js [--only ROWS] [--repeats N] [--wide]
import { program } from 'commander';
import { buildIfStale } from '../scripts/stale.js';
import { createPriceJob } from './comparison/price-library.js';
import { repeat, TroupeRunner } from './comparison/troupe-runner.js';
import { getCriticalPath, getGapAfter } from './overhead/metrics.js';
import { measureScaling, scalingRowNames, timeWithStoredRuns } from './overhead/scaling.js';
import { createJobWithSlowSuite, createLongPipeline, oneFile } from './overhead/scenarios.js';
import { createListParser, parsePositiveNumber } from './support/options.js';
import { formatNumber, median, printTable } from './support/table.js';
import { describeMachine } from './support/timing.js';

const getSeconds = (run) => run.seconds;
const getFirstRequest = ({ calls, began }) => (calls[0].began - began) / 1000;

/** Each row yields lines: the measure, its runs, the value of one run, and the most that it may be. */
const rows = {
  async *start(runner, repeats) {
    const warm = await repeat(repeats, () => runner.run(oneFile));
    yield ['To the first request, server warm, s', warm, getFirstRequest, 0.4];
    yield ['One file and its tests, instant model, s', warm, getSeconds, 5];
    const cold = await repeat(repeats, () => runner.run(oneFile, { cold: true }));
    yield ['To the first request, server cold, s', cold, getFirstRequest, 2.5];
  },
  async *suite(runner) {
    const run = await runner.run(createJobWithSlowSuite(60), { scale: 1 });
    const getOwnSeconds = () => run.seconds - getCriticalPath(run);
    yield ['Beyond model time, with a suite of 60 s, s', [run], getOwnSeconds, 75];
  },
  async *diamond(runner) {
    const run = await runner.run(createPriceJob({ modules: 8, diamond: true }), { scale: 1 });
    const getRatio = () => run.seconds / getCriticalPath(run);
    yield ['8 modules in a diamond, as a multiple of model time', [run], getRatio, 1.1];
    yield ['The same: peak memory, MB', [run], () => run.megabytes, 300];
  },
  async *turn(runner, repeats) {
    const runs = await repeat(repeats, () => runner.run(oneFile, { mode: 'quick', turns: 20 }));
    const getMs = ({ calls }) => getGapAfter(calls, ({ reply }) => reply.isEcho);
    yield ['Each turn that runs a command, ms', runs, getMs, 25];
  },
  async *stage(runner, repeats) {
    const pipeline = createLongPipeline(20);
    const runs = await repeat(repeats, () => runner.run(oneFile, { pipeline }));
    const getMs = ({ calls }) => getGapAfter(calls, ({ stage }) => stage === 'pm');
    yield ['Each stage, ms', runs, getMs, 60];
  },
  async *commands(runner, repeats) {
    for (const name of ['--help', 'validate', 'stages'])
      yield [`${name}, s`, await repeat(repeats, () => runner.command([name])), getSeconds, 0.25];
  },
  async *stored(_runner, repeats) {
    for (const [name, runs] of Object.entries(await timeWithStoredRuns(1000, repeats)))
      yield [`${name}, with 1,000 runs stored, s`, runs, getSeconds, 0.6];
  },
};
const rowNames = Object.keys(rows);

program
  .option(
    '--only <rows>',
    `some of ${rowNames.join(', ')}; with --wide, of ${scalingRowNames.join(', ')}`,
  )
  .option(
    '--repeats <n>',
    'runs for each median, where the model is instant',
    parsePositiveNumber,
    5,
  )
  .option('--wide', 'measure large jobs, beside a tenth of each')
  .action(measure);
await program.parseAsync().catch((error) => program.error(error.message));

async function measure({ wide, repeats, only: given }) {
  const only = given && createListParser(wide ? scalingRowNames : rowNames)(given);
  buildIfStale();
  const runner = new TroupeRunner();
  try {
    await (wide ? measureScaling : measureRows)(runner, { only, repeats });
  } finally {
    await runner.close();
  }
  console.log(`\n${describeMachine()}`);
}

async function measureRows(runner, { only = rowNames, repeats }) {
  const table = [['Row', 'Measure', 'Figure', 'Target', 'Met']];
  for (const name of only) {
    console.error(name);
    for await (const [measure, runs, getValue, limit] of rows[name](runner, repeats)) {
      const value = median(runs.map(getValue));
      table.push([name, measure, formatNumber(value), limit, value <= limit ? 'yes' : 'NO']);
    }
  }
  printTable(table);
}
