// Compares troupe's speed and cost with its peers and with the floor (model time alone), using a
// simulated model. See docs/benchmarks.md.
// Run: node bench/compare.js [--scale 0.25] [--only ROWS] [--tools LIST] [--pipeline FILE] [--wide]
// Peers are found on PATH or in the folder that BENCH_PEERS names.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { program } from 'commander';
import { buildIfStale } from '../scripts/stale.js';
import { compareTools, rowNames } from './comparison/rows.js';
import { allTools, ToolRunner } from './comparison/runner.js';
import { measureScaling, scalingRowNames } from './comparison/scaling.js';
import { firstTokenSeconds, tokensPerSecond } from './comparison/simulated-model.js';
import { parsePositiveNumber, createListParser } from './support/options.js';
import { filterInstalled } from './support/peers.js';
import { importInternals } from './support/troupe.js';
import { formatNumber } from './support/table.js';

const isOffline = process.env.BENCH_OFFLINE === '1';

program
  .option(
    '--scale <factor>',
    "multiplies the simulated model's time, for every tool",
    parsePositiveNumber,
    1,
  )
  .option(
    '--only <rows>',
    `some of ${rowNames.join(', ')}; with --wide, of ${scalingRowNames.join(', ')}`,
  )
  .option('--tools <list>', 'what to measure', createListParser(allTools), allTools)
  .option('--pipeline <file>', 'the pipeline for the 8-module workloads, in place of tdd mode')
  .option(
    '--repeats <n>',
    'runs for each median, where the model is instant',
    parsePositiveNumber,
    3,
  )
  .option('--wide', 'measure troupe alone on large workloads')
  .action(compare);
await program.parseAsync().catch((error) => program.error(error.message));

async function compare(flags) {
  const options = {
    ...flags,
    only: flags.only && createListParser(flags.wide ? scalingRowNames : rowNames)(flags.only),
    pipeline: flags.pipeline && readFileSync(flags.pipeline, 'utf8'),
    tools: flags.wide ? ['troupe'] : filterInstalled(flags.tools),
  };
  buildIfStale();
  if (!isOffline && options.tools.some((tool) => tool !== 'troupe')) {
    process.argv.push('--tools', options.tools.join(','));
    process.exitCode = await runAgainOffline();
    return;
  }

  const [loadBefore] = loadavg();
  const runner = new ToolRunner();
  try {
    await (flags.wide ? measureScaling : compareTools)(runner, options);
  } finally {
    await runner.close();
  }
  console.log(
    `\n${cpus().length} cores (${cpus()[0].model}), Node ${process.version}, load ${formatNumber(loadBefore)} before the run.`,
  );
  if (!flags.wide) describeSimulation(flags);
}

function describeSimulation({ scale, pipeline }) {
  const [wait, rate] = [firstTokenSeconds * scale, tokensPerSecond / scale].map(formatNumber);
  console.log(
    `The model is a simulation: ${wait} s to its first token, then ${rate} tokens a second.`,
  );
  console.log("The floor is the critical path of model time in troupe's run.");
  if (scale !== 1)
    console.log(
      `Its clock is scaled by ${scale}. Times are as measured: each tool's own overhead does not scale.`,
    );
  if (pipeline) console.log(`The 8-module workloads ran ${pipeline} in place of tdd mode.`);
}

/**
 * Runs this command again with only a private loopback network, because peers try to download
 * things. Returns its exit code.
 */
async function runAgainOffline() {
  const { findOrInstall, findTemporalCli } = await importInternals();
  const bubblewrap =
    process.platform === 'linux' && (await findOrInstall('bwrap', 'bubblewrap', console.error));
  if (!bubblewrap)
    throw new Error(
      'The peers run in a network namespace, which needs Linux and bubblewrap. Try --tools troupe.',
    );

  const env = {
    ...process.env,
    BENCH_OFFLINE: '1',
    TROUPE_TEMPORAL_BIN: await findTemporalCli(undefined, console.error),
  };
  const isolation = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  return (
    spawnSync(bubblewrap, [...isolation, '--', ...process.argv], { env, stdio: 'inherit' })
      .status ?? 1
  );
}
