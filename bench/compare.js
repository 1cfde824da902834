// troupe's speed and cost beside its peers and the floor, against a simulated model. See docs/benchmarks.md.
// Run: node bench/compare.js [--scale 0.25] [--only ROWS] [--tools LIST] [--pipeline FILE] [--wide]
// Peers are found on PATH or in the folder that BENCH_PEERS names.
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { program } from 'commander';
import { buildIfStale } from '../scripts/stale.js';
import { allTools, Arena } from './comparison/arena.js';
import { isOffline, runAgainOffline } from './comparison/offline.js';
import { rowNames } from './comparison/rows.js';
import { compareSideBySide } from './comparison/side-by-side.js';
import { firstTokenSeconds, tokensASecond } from './comparison/simulated-model.js';
import { goWide, wideNames } from './comparison/wide.js';
import { positiveNumber, someOf } from './support/options.js';
import { installed } from './support/peers.js';
import { figure } from './support/table.js';

program
  .option(
    '--scale <factor>',
    "multiplies the simulated model's time, for every tool",
    positiveNumber,
    1,
  )
  .option(
    '--only <rows>',
    `some of ${rowNames.join(', ')}; with --wide, of ${wideNames.join(', ')}`,
  )
  .option('--tools <list>', 'what to measure', someOf(allTools), allTools)
  .option('--pipeline <file>', 'the pipeline for the 8-module jobs, in place of tdd mode')
  .option('--repeats <n>', 'runs behind each median, where the model is instant', positiveNumber, 3)
  .option('--wide', 'measure troupe alone on large jobs')
  .action(compare);
await program.parseAsync().catch((error) => program.error(error.message));

async function compare(flags) {
  const options = {
    ...flags,
    only: flags.only && someOf(flags.wide ? wideNames : rowNames)(flags.only),
    pipeline: flags.pipeline && readFileSync(flags.pipeline, 'utf8'),
    tools: flags.wide ? ['troupe'] : installed(flags.tools),
  };
  buildIfStale();
  if (!isOffline && options.tools.some((tool) => tool !== 'troupe')) {
    process.argv.push('--tools', options.tools.join(','));
    process.exitCode = await runAgainOffline();
    return;
  }

  const [loadBefore] = loadavg();
  const arena = new Arena();
  try {
    await (flags.wide ? goWide : compareSideBySide)(arena, options);
  } finally {
    await arena.close();
  }
  console.log(
    `\n${cpus().length} cores (${cpus()[0].model}), Node ${process.version}, load ${figure(loadBefore)} before the run.`,
  );
  if (!flags.wide) describeSimulation(flags);
}

function describeSimulation({ scale, pipeline }) {
  const [wait, rate] = [firstTokenSeconds * scale, tokensASecond / scale].map(figure);
  console.log(
    `The model is a simulation: ${wait} s to its first token, then ${rate} tokens a second.`,
  );
  console.log("The floor is the critical path of model time in troupe's run.");
  if (scale !== 1)
    console.log(
      `Its clock is scaled by ${scale}. Times are as measured: each tool's own overhead does not scale.`,
    );
  if (pipeline) console.log(`The 8-module jobs ran ${pipeline} in place of tdd mode.`);
}
