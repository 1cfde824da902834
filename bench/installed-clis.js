// What an installed CLI adds to each agent and to each turn, beside the same run through the API.
// The programs must be on PATH. They get an empty home, a dummy key and an instant scripted model.
// Run: node bench/installed-clis.js
import assert from 'node:assert/strict';
import { loadavg } from 'node:os';
import { formatInteger, median, printTable } from './support/table.js';
import { importSupport } from './support/test-helpers.js';

const { clis, startCliServer } = await importSupport('installed-clis');
const { shell, submit, write } = await importSupport('model-server');
const { team } = await importSupport('team');
const { createWorld } = await importSupport('troupe');

const rounds = 5;
const stages = ['pm', 'pm_reviewer', 'senior_engineer', 'reviewer'];
const turns = 10;
const world = createWorld();

/** Returns the milliseconds of a whole run outside the engineer's extra turns, and those of one such turn. */
async function measure(name, startServer) {
  const asked = [];
  const script = team({
    senior_engineer({ turn }) {
      asked.push(performance.now());
      return turn < turns ? [shell(`echo ${turn}`)] : [write('a.txt', 'a\n'), submit()];
    },
  });
  const model = await startServer(script);
  const cwd = world.folder({ 'pipeline.yaml': JSON.stringify({ stages }) });
  const start = performance.now();
  const { exitCode, stderr } = await world.troupe(['run', 'Add', '--model', name], { cwd, model });
  const total = performance.now() - start;
  model.close();
  assert.equal(exitCode, 0, stderr);
  assert.equal(model.requests.length, stages.length + turns);
  const inTurns = asked.at(-1) - asked[0];
  return { run: total - inTurns, turn: inTurns / turns };
}

try {
  const ways = [
    ['openai/gpt-6.2-sol', world.model],
    ...clis.map(({ provider, model }) => [
      `${provider}/${model}`,
      (script) => startCliServer(script, world.root),
    ]),
  ];
  // The first run starts the Temporal server.
  await measure(...ways[0]);
  const samples = ways.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, way] of ways.entries()) samples[index].push(await measure(...way));

  const [api, ...others] = samples.map((each) => ({
    run: median(each.map(({ run }) => run)),
    turn: median(each.map(({ turn }) => turn)),
  }));
  printTable([
    ['Program', 'Added to each agent', 'Added to each turn'],
    ...others.map(({ run, turn }, index) => [
      clis[index].provider,
      `${formatInteger((run - api.run) / stages.length)} ms`,
      `${formatInteger(turn - api.turn)} ms`,
    ]),
  ]);
  console.log(`Medians of ${rounds}; load average ${loadavg()[0].toFixed(1)}`);
} finally {
  await world.close();
}
