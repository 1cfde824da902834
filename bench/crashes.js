// Kills the command, the server or both at 50 seeded moments of TDD runs, and compares each result
// with that of an undisturbed run.
// Run: node bench/crashes.js [SEED]
import assert from 'node:assert/strict';
import { median } from './support/table.js';
import { importSupport } from './support/test-helpers.js';

const { randomCrashes, runThroughCrashes } = await importSupport('crashes');
const { createWorld } = await importSupport('troupe');

const crashesWanted = 50;
const crashesPerRun = 3;
const firstSeed = Number(process.argv[2] ?? 1);

const world = createWorld();
try {
  const { result: undisturbed } = await runThroughCrashes(world, 'undisturbed', []);
  const total = { runs: 0, struck: 0, repeatedCalls: 0, resumeSeconds: [] };
  while (total.struck < crashesWanted) {
    const seed = firstSeed + total.runs++;
    const crashes = randomCrashes({
      seed,
      count: Math.min(crashesPerRun, crashesWanted - total.struck),
      calls: undisturbed.calls,
    });
    const { result, struck, repeatedCalls, resumeSeconds } = await runThroughCrashes(
      world,
      `seed-${seed}`,
      crashes,
    );
    assert.deepEqual(
      result,
      undisturbed,
      `Seed ${seed} ended differently: ${JSON.stringify(result)}`,
    );
    console.log(
      `seed ${seed}: ${struck} crashes, ${repeatedCalls} calls made again, the same tree`,
    );
    total.struck += struck;
    total.repeatedCalls += repeatedCalls;
    total.resumeSeconds.push(...resumeSeconds);
  }

  const waits = total.resumeSeconds;
  const spread = `median ${median(waits).toFixed(1)} s, longest ${Math.max(...waits).toFixed(1)} s`;
  console.log(
    `${total.struck} crashes in ${total.runs} runs of ${undisturbed.calls} model calls: every run green, with the same tree`,
  );
  console.log(`Calls made again: ${total.repeatedCalls}, none of them journalled`);
  console.log(`From a kill during a call to that call again (${waits.length} times): ${spread}`);
} finally {
  await world.close();
}
