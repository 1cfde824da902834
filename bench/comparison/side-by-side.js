import { figure, printTable } from '../support/table.js';
import { rowsOf, valueOf } from './rows.js';

/** Measures the chosen rows, one run at a time, and prints their table. */
export async function compareSideBySide(arena, options) {
  const { tools, only } = options;
  const table = [['Row', 'Measure', 'Unit', ...tools, 'Floor', 'Target', 'Met']];
  for (const [name, lines] of Object.entries(rowsOf(arena, options))) {
    if (only && !only.includes(name)) continue;
    for (const line of lines)
      table.push([name, line.measure, line.unit, ...(await cellsOf(line, tools))]);
  }
  printTable(table);
}

async function cellsOf(line, tools) {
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
    Object.entries(runs).map(([tool, own]) => [tool, valueOf(line, own)]),
  );
  const run = runs.troupe?.[0];
  const floor = run && line.floor?.(run);
  const peers = Object.entries(values).flatMap(([tool, value]) => (tool === 'troupe' ? [] : value));
  return [
    ...tools.map((tool) => (failed.includes(tool) ? 'failed' : figure(values[tool]))),
    figure(floor),
    line.target.text,
    run && Number.isFinite(values.troupe)
      ? verdictOf(line.target, { values, peers, floor, run })
      : '-',
  ];
}

function verdictOf({ isMet, factor, referenceOf }, measured) {
  const value = measured.values.troupe;
  if (isMet) return isMet(value) ? 'yes' : 'NO';
  const reference = referenceOf(measured);
  if (reference === undefined) return '-';
  return `${value <= factor * reference ? 'yes' : 'NO'}: ${(value / reference).toFixed(2)} × ${figure(reference)}`;
}
