// The comparison table. Each row has lines. A line has a `measure`, a `unit`, `runs(tool)`, and the
// `value` of one run. It may have `peers` that it applies to, a `floor` computed from troupe's run,
// and a `target`.
import { formatNumber, median, printTable, sum } from '../support/table.js';
import {
  getCriticalPath,
  getGapAfter,
  getRepeatedShare,
  countTokensIfAllSent,
  countUncachedTokens,
} from './metrics.js';
import {
  createStagesScenario,
  createTurnsScenario,
  createModulesScenario,
  oneFileQuick,
  oneFileTdd,
} from './scenarios.js';
import { timeWithStoredRuns } from './scaling.js';

const everyPeer = ['takt', 'pi', 'opencode', 'aider', 'mini'];
const loopingPeers = ['pi', 'opencode', 'mini'];

const seconds = { unit: 's', value: (run) => run.seconds };
const memory = { unit: 'MB', value: (run) => run.megabytes };
const callCount = { unit: 'calls', value: ({ calls }) => calls.length };
const firstRequest = { unit: 's', value: ({ calls, began }) => (calls[0].began - began) / 1000 };

const atMost = (limit) => ({ text: `≤ ${limit}`, isMet: (value) => value <= limit });
const atLeast = (limit) => ({ text: `≥ ${limit}`, isMet: (value) => value >= limit });
const times = (factor, name, getReference) => ({
  text: `≤ ${Number(factor.toFixed(2))} × ${name}`,
  factor,
  getReference,
});
const timesBestPeer = (factor) =>
  times(factor, 'best peer', ({ peers }) => (peers.length > 0 ? Math.min(...peers) : undefined));
const timesFloor = (factor) => times(factor, 'floor', ({ floor }) => floor);
const timesTakt = (factor) => times(factor, 'takt', ({ values }) => values.takt);

function createRows(runner, { scale, pipeline, repeats }) {
  /** Lines that share a scenario share its runs. */
  function createRuns(scenario, count = repeats) {
    return memoize(async (tool) => {
      const runs = [];
      while (runs.length < count) runs.push(await runner.run(tool, scenario));
      return runs;
    });
  }
  const eightModules = (shape) =>
    createRuns({ ...createModulesScenario(8, shape), scale, pipeline }, 1);
  const independent = eightModules();
  const quick = createRuns({ ...oneFileQuick, scale }, 1);
  const instantTdd = createRuns(oneFileTdd);
  const turns = createRuns(createTurnsScenario(20));
  const twoModules = createRuns(createModulesScenario(2));
  const stored = memoize(() => timeWithStoredRuns(1000, repeats));
  const againstPath = { ...seconds, floor: getCriticalPath, target: timesFloor(1.1) };
  const command = (name) => ({
    ...seconds,
    measure: name,
    runs: (tool) => runner.repeat(tool, [name], repeats),
    target: atMost(0.25),
  });
  const withStoredRuns = (name) => ({
    ...seconds,
    measure: `${name}, 1,000 runs`,
    runs: async () => (await stored())[name],
    target: atMost(0.6),
  });
  const timeBesidePeers = { ...seconds, peers: everyPeer, floor: getCriticalPath };

  return {
    modules: [
      {
        ...timeBesidePeers,
        measure: '8 modules, tdd, simulated',
        runs: independent,
        target: timesBestPeer(0.5),
      },
    ],
    path: [{ ...againstPath, measure: '8 independent modules', runs: independent }],
    diamond: [
      {
        ...againstPath,
        measure: 'Diamond of dependencies',
        runs: eightModules({ diamond: true, waits: true }),
      },
      {
        ...againstPath,
        measure: 'Diamond of interfaces only',
        runs: eightModules({ diamond: true }),
      },
    ],
    quick: [
      {
        ...callCount,
        measure: 'One file, quick, simulated',
        runs: quick,
        peers: everyPeer,
        target: atMost(3),
      },
      {
        ...timeBesidePeers,
        measure: 'One file, quick, simulated',
        runs: quick,
        target: timesBestPeer(1.5),
      },
    ],
    instant: [
      {
        ...seconds,
        measure: 'One file, tdd, instant',
        runs: instantTdd,
        peers: everyPeer,
        target: timesTakt(1 / 3),
      },
      {
        measure: 'The same: requests',
        unit: 'kB',
        value: getRequestKilobytes,
        runs: instantTdd,
        peers: everyPeer,
        target: timesTakt(0.1),
      },
    ],
    uncached: [
      {
        measure: 'Uncached input, 8 modules',
        unit: 'tokens',
        value: ({ calls }) => countUncachedTokens(calls),
        runs: independent,
        peers: everyPeer,
        target: times(0.5, 'all sent in full', ({ run }) => countTokensIfAllSent(run)),
      },
    ],
    prefix: [
      {
        measure: 'Repeated prefix, 20 turns',
        unit: '%',
        value: getRepeatedShare,
        runs: turns,
        peers: loopingPeers,
        target: atLeast(90),
      },
    ],
    turn: [
      {
        measure: 'Each extra turn',
        unit: 'ms',
        value: getTurnMs,
        runs: turns,
        peers: loopingPeers,
        target: atMost(25),
      },
    ],
    stage: [
      {
        measure: 'Each stage',
        unit: 'ms',
        value: getStageMs,
        runs: createRuns(createStagesScenario(20)),
        target: atMost(60),
      },
    ],
    start: [
      {
        ...firstRequest,
        measure: 'First request, warm',
        runs: instantTdd,
        peers: everyPeer,
        target: atMost(1.2),
      },
      {
        ...firstRequest,
        measure: 'First request, cold',
        runs: createRuns({ ...oneFileQuick, cold: true }),
        target: atMost(2.5),
      },
    ],
    commands: [{ ...command('--help'), peers: everyPeer }, command('validate'), command('stages')],
    stored: [withStoredRuns('status'), withStoredRuns('list')],
    memory: [
      {
        ...memory,
        measure: 'Peak memory, 8 modules',
        runs: independent,
        peers: everyPeer,
        target: atMost(300),
      },
    ],
    two: [
      { ...seconds, measure: '2 modules, tdd, instant', runs: twoModules, target: atMost(5) },
      { ...memory, measure: 'The same: peak memory', runs: twoModules, target: atMost(400) },
    ],
  };
}

export const rowNames = Object.keys(createRows(undefined, {}));

function getMedianValue(line, runs) {
  return median(runs.map(line.value));
}

function getRequestKilobytes({ calls }) {
  return sum(calls.map(({ bytes }) => bytes)) / 1000;
}

function getTurnMs({ calls }) {
  return getGapAfter(calls, ({ reply }) => reply.isEcho);
}

function getStageMs({ calls }) {
  return getGapAfter(calls, ({ stage }) => stage === 'pm');
}

function memoize(compute) {
  const results = new Map();
  return (key) => results.get(key) ?? results.set(key, compute(key)).get(key);
}

/** Measures the chosen rows, one run at a time, and prints their table. */
export async function compareTools(runner, options) {
  const { tools, only } = options;
  const table = [['Row', 'Measure', 'Unit', ...tools, 'Floor', 'Target', 'Met']];
  for (const [name, lines] of Object.entries(createRows(runner, options))) {
    if (only && !only.includes(name)) continue;
    for (const line of lines)
      table.push([name, line.measure, line.unit, ...(await measureLine(line, tools))]);
  }
  printTable(table);
}

async function measureLine(line, tools) {
  const runs = {};
  const failed = [];
  for (const tool of tools.filter((name) => name === 'troupe' || line.peers?.includes(name))) {
    console.error(`${line.measure}: ${tool}`);
    try {
      runs[tool] = await line.runs(tool);
    } catch (error) {
      console.error(error.message);
      failed.push(tool);
      process.exitCode = 1;
    }
  }
  const values = Object.fromEntries(
    Object.entries(runs).map(([tool, own]) => [tool, getMedianValue(line, own)]),
  );
  const run = runs.troupe?.[0];
  const floor = run && line.floor?.(run);
  const peers = Object.entries(values).flatMap(([tool, value]) => (tool === 'troupe' ? [] : value));
  return [
    ...tools.map((tool) => (failed.includes(tool) ? 'failed' : formatNumber(values[tool]))),
    formatNumber(floor),
    line.target.text,
    run && Number.isFinite(values.troupe)
      ? formatVerdict(line.target, { values, peers, floor, run })
      : '-',
  ];
}

function formatVerdict({ isMet, factor, getReference }, measured) {
  const value = measured.values.troupe;
  if (isMet) return isMet(value) ? 'yes' : 'NO';
  const reference = getReference(measured);
  if (reference === undefined) return '-';
  return `${value <= factor * reference ? 'yes' : 'NO'}: ${(value / reference).toFixed(2)} × ${formatNumber(reference)}`;
}
