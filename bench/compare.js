// Compares the time and cost of troupe's `auto` mode with Claude Code's and Codex's, on a simulated
// model. See docs/benchmarks.md.
// Run: node bench/compare.js [--repo FOLDER --commit ID] [--only JOBS] [--tools LIST]
// Peers are found on PATH or in the folder that BENCH_PEERS names.
import { program } from 'commander';
import { buildIfStale } from '../scripts/stale.js';
import { PeerRunner } from './comparison/peer-runner.js';
import { createPriceJob } from './comparison/price-library.js';
import { readRealFix } from './comparison/real-fix.js';
import { models, repeat, TroupeRunner } from './comparison/troupe-runner.js';
import { getCriticalPath } from './overhead/metrics.js';
import { bill } from './simulation/cache.js';
import { firstTokenSeconds, tokensPerSecond } from './simulation/server.js';
import { createListParser, parsePositiveNumber } from './support/options.js';
import { filterInstalled } from './comparison/peers.js';
import { formatInteger, formatNumber, median, printTable } from './support/table.js';
import { describeMachine } from './support/timing.js';

/** Each job, with the most that troupe's time and cost may be, as multiples of the best peer's. */
const jobs = {
  fix: { create: readRealFix, targets: { seconds: 1, dollars: 1.5 } },
  feature: {
    create: () => createPriceJob({ modules: 1, functions: 7 }),
    targets: { seconds: 0.6, dollars: 1.5 },
    isDivisible: true,
  },
  'two-files': {
    create: () => createPriceJob({ modules: 2, functions: [4, 3], size: 'small' }),
    targets: { seconds: 0.6, dollars: 1.5 },
    isDivisible: true,
  },
  modules: {
    create: () => createPriceJob({ modules: 8 }),
    targets: { seconds: 0.33, dollars: 2 },
    isDivisible: true,
  },
};
const entrants = [
  { tool: 'claude', model: models.claude },
  { tool: 'codex', model: models.gpt },
  { tool: 'claude', model: models.claude, isParallel: true },
  { tool: 'codex', model: models.gpt, isParallel: true },
  { tool: 'troupe', model: models.claude },
  { tool: 'troupe', model: models.gpt },
];
const tools = ['troupe', 'claude', 'codex'];
const otherJob = createPriceJob({ modules: 1, functions: 1 });

program
  .option('--repo <folder>', 'for the fix: a clone with its dependencies installed')
  .option('--commit <id>', 'for the fix: a commit there that edits code and tests', 'HEAD')
  .option('--test-command <command>', 'for the fix: how the peers run its tests', 'npm test')
  .option('--only <jobs>', 'the jobs to measure', createListParser(Object.keys(jobs)))
  .option('--tools <list>', 'the tools to measure', createListParser(tools), tools)
  .option('--repeats <n>', 'runs for each median', parsePositiveNumber, 1)
  .option('--scale <factor>', "multiplies the model's time, for every tool", parsePositiveNumber, 1)
  .action(compare);
await program.parseAsync().catch((error) => program.error(error.message));

async function compare(options) {
  const names = options.only ?? Object.keys(jobs).filter((name) => name !== 'fix' || options.repo);
  if (!options.repo) {
    const advice = 'The fix needs a real repository: give --repo and --commit.';
    if (names.includes('fix')) throw new Error(advice);
    if (!options.only) console.error(advice);
  }
  const chosen = names.map((name) => ({ ...jobs[name], name, job: jobs[name].create(options) }));
  const installed = filterInstalled(options.tools);
  buildIfStale();

  for (const { name, job, targets, isDivisible } of chosen) {
    const results = [];
    for (const entrant of entrants) {
      if (!installed.includes(entrant.tool) || (entrant.isParallel && !isDivisible)) continue;
      console.error(`${name}: ${describeEntrant(entrant)}`);
      results.push({ ...entrant, ...(await measure(entrant, job, options)) });
    }
    console.log(`\n## ${name}\n`);
    printResults(results);
    printRatios(results, targets);
  }
  const { scale } = options;
  const [wait, rate] = [firstTokenSeconds * scale, tokensPerSecond / scale].map(formatNumber);
  console.log(`\n${describeMachine()}`);
  console.log(
    `The model is simulated: ${wait} s to its first token, then ${rate} tokens a second.`,
  );
}

/** Runs another job first, to warm the tool up, and to see what it would have left in the cache. */
async function measure({ tool, model, isParallel }, job, { repeats, scale }) {
  const runner = tool === 'troupe' ? new TroupeRunner() : new PeerRunner(tool);
  try {
    const earlier = await runner.run(otherJob, { model });
    const runs = await repeat(repeats, () => runner.run(job, { model, scale, isParallel }));
    const seconds = runs.map((run) => run.seconds).toSorted((a, b) => a - b);
    const { calls } = runs.find((run) => run.seconds === seconds[runs.length >> 1]);
    return {
      ...bill(calls),
      warmDollars: bill(calls, earlier.calls).dollars,
      seconds: median(seconds),
      modelSeconds: getCriticalPath({ calls, job }),
      firstRequest: median(runs.map((run) => run.calls[0].began - run.began)) / 1000,
      calls: calls.length,
    };
  } finally {
    await runner.close();
  }
}

function describeEntrant({ tool, model, isParallel }) {
  return `${tool}${isParallel ? ' in parallel' : ''}, ${model}`;
}

function printResults(results) {
  const tokens = ['plain', 'written', 'read', 'output'];
  printTable([
    [
      'Tool',
      'Time, s',
      'Model, s',
      'First request, s',
      'Calls',
      ...tokens,
      'Cost, $',
      'Warm cache, $',
    ],
    ...results.map((result) => [
      describeEntrant(result),
      ...[result.seconds, result.modelSeconds, result.firstRequest, result.calls].map(formatNumber),
      ...tokens.map((kind) => formatInteger(result[kind])),
      ...[result.dollars, result.warmDollars].map(formatNumber),
    ]),
  ]);
}

/** Compares the worse of troupe's figures with the best of the peers'. */
function printRatios(results, targets) {
  const own = results.filter(({ tool }) => tool === 'troupe');
  const rows = [undefined, true].flatMap((isParallel) => {
    const peers = results.filter((one) => one.tool !== 'troupe' && one.isParallel === isParallel);
    if (own.length === 0 || peers.length === 0) return [];
    const ratios = ['seconds', 'dollars', 'warmDollars'].map((measure) => {
      const pick = (result) => result[measure];
      return (Math.max(...own.map(pick)) / Math.min(...peers.map(pick))).toFixed(2);
    });
    return [[isParallel ? 'in parallel' : 'alone', ...ratios]];
  });
  if (rows.length === 0) return;
  console.log();
  printTable([
    [
      'Against the best peer',
      `Time (≤ ${targets.seconds})`,
      `Cost (≤ ${targets.dollars})`,
      'Warm cache',
    ],
    ...rows,
  ]);
}
