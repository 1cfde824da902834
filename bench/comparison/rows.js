// The table. Each row has lines; a line has a `measure`, a `unit`, `runs(tool)` and the `value` of one run.
// It may have `peers` (those it applies to), a `floor` worked out from troupe's run, and a `target`.
import { median, sum } from '../support/table.js';
import {
  criticalPath,
  gapAfter,
  repeatedShare,
  tokensIfSentAll,
  uncachedTokens,
} from './figures.js';
import { extraStages, extraTurns, modules, oneFileQuick, oneFileTdd } from './scenarios.js';
import { timeWithStoredRuns } from './stored-runs.js';

const everyPeer = ['takt', 'pi', 'opencode', 'aider', 'mini'];
const loopingPeers = ['pi', 'opencode', 'mini'];

const seconds = { unit: 's', value: (run) => run.seconds };
const memory = { unit: 'MB', value: (run) => run.megabytes };
const callCount = { unit: 'calls', value: ({ calls }) => calls.length };
const firstRequest = { unit: 's', value: ({ calls, began }) => (calls[0].began - began) / 1000 };

const atMost = (limit) => ({ text: `≤ ${limit}`, isMet: (value) => value <= limit });
const atLeast = (limit) => ({ text: `≥ ${limit}`, isMet: (value) => value >= limit });
const times = (factor, name, referenceOf) => ({
  text: `≤ ${Number(factor.toFixed(2))} × ${name}`,
  factor,
  referenceOf,
});
const timesBestPeer = (factor) =>
  times(factor, 'best peer', ({ peers }) => (peers.length > 0 ? Math.min(...peers) : undefined));
const timesFloor = (factor) => times(factor, 'floor', ({ floor }) => floor);
const timesTakt = (factor) => times(factor, 'takt', ({ values }) => values.takt);

export function rowsOf(arena, { scale, pipeline, repeats }) {
  /** Lines that share a scenario share its runs. */
  function runsOf(scenario, count = repeats) {
    return once(async (tool) => {
      const runs = [];
      while (runs.length < count) runs.push(await arena.run(tool, scenario));
      return runs;
    });
  }
  const eightModules = (shape) => runsOf({ ...modules(8, shape), scale, pipeline }, 1);
  const independent = eightModules();
  const quick = runsOf({ ...oneFileQuick, scale }, 1);
  const instantTdd = runsOf(oneFileTdd);
  const turns = runsOf(extraTurns(20));
  const twoModules = runsOf(modules(2));
  const stored = once(() => timeWithStoredRuns(1000, repeats));
  const againstPath = { ...seconds, floor: criticalPath, target: timesFloor(1.1) };
  const command = (name) => ({
    ...seconds,
    measure: name,
    runs: (tool) => arena.repeat(tool, [name], repeats),
    target: atMost(0.25),
  });
  const withStoredRuns = (name) => ({
    ...seconds,
    measure: `${name}, 1,000 runs`,
    runs: async () => (await stored())[name],
    target: atMost(0.6),
  });
  const timeBesidePeers = { ...seconds, peers: everyPeer, floor: criticalPath };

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
        value: requestKilobytes,
        runs: instantTdd,
        peers: everyPeer,
        target: timesTakt(0.1),
      },
    ],
    uncached: [
      {
        measure: 'Uncached input, 8 modules',
        unit: 'tokens',
        value: ({ calls }) => uncachedTokens(calls),
        runs: independent,
        peers: everyPeer,
        target: times(0.5, 'all sent in full', ({ run }) => tokensIfSentAll(run)),
      },
    ],
    prefix: [
      {
        measure: 'Repeated prefix, 20 turns',
        unit: '%',
        value: repeatedShare,
        runs: turns,
        peers: loopingPeers,
        target: atLeast(90),
      },
    ],
    turn: [
      {
        measure: 'Each extra turn',
        unit: 'ms',
        value: turnTime,
        runs: turns,
        peers: loopingPeers,
        target: atMost(25),
      },
    ],
    stage: [
      {
        measure: 'Each stage',
        unit: 'ms',
        value: stageTime,
        runs: runsOf(extraStages(20)),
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
        runs: runsOf({ ...oneFileQuick, cold: true }),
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

export const rowNames = Object.keys(rowsOf(undefined, {}));

export function valueOf(line, runs) {
  return median(runs.map(line.value));
}

function requestKilobytes({ calls }) {
  return sum(calls.map(({ bytes }) => bytes)) / 1000;
}

function turnTime({ calls }) {
  return gapAfter(calls, ({ reply }) => reply.isEcho);
}

function stageTime({ calls }) {
  return gapAfter(calls, ({ stage }) => stage === 'pm');
}

function once(compute) {
  const results = new Map();
  return (key) => results.get(key) ?? results.set(key, compute(key)).get(key);
}
