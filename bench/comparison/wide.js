// troupe at ten times the usual size, against a tenth of that, with an instant model. Nothing should grow more than tenfold.
import { figure, printTable } from '../support/table.js';
import { existingTests, extraStages, extraTurns, modules } from './scenarios.js';
import { timeWithStoredRuns } from './stored-runs.js';

const cases = {
  modules: { size: 80, measure: runAndInspect(modules) },
  stages: { size: 200, measure: runAndInspect((count) => extraStages(count - 3)) },
  turns: { size: 500, measure: runAndInspect(extraTurns) },
  tests: { size: 5000, measure: runAndInspect(existingTests) },
  runs: { size: 1000, measure: inspectStored },
};
export const wideNames = Object.keys(cases);

export async function goWide(arena, { only = wideNames }) {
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
    const [small, large] = [await measure(arena, size / 10), await measure(arena, size)];
    for (const command of Object.keys(small)) {
      const [before, after] = [small[command], large[command]];
      table.push([
        name,
        size,
        command,
        ...growth(before.seconds, after.seconds),
        ...growth(before.megabytes, after.megabytes),
      ]);
    }
  }
  printTable(table);
}

function growth(before, after) {
  return [before, after, after / before].map(figure);
}

function runAndInspect(scenarioOf) {
  return async (arena, size) => {
    const run = await arena.run('troupe', scenarioOf(size));
    const results = { run };
    for (const [command, ...rest] of [['status'], ['logs'], ['show', 'report'], ['show', 'diff']]) {
      results[[command, ...rest].join(' ')] = await arena.command(
        'troupe',
        [command, run.status.id, ...rest],
        { cwd: run.repo },
      );
    }
    return results;
  };
}

async function inspectStored(_arena, size) {
  const {
    list: [list],
    status: [status],
  } = await timeWithStoredRuns(size, 1);
  return { list, status };
}
