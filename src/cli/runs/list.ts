import cliTruncate from 'cli-truncate';
import { toPrintableLine } from '../../core/printable.ts';
import { formatScore } from '../../core/text.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { listRuns, noSuchRun, type RunRecord } from '../../runs/records.ts';
import { withUnreportedSpending } from '../../runs/status.ts';
import { isInterrupted } from '../../runs/takeover.ts';
import { mayHaveRuns } from '../../temporal/connection.ts';
import { exit } from '../exit.ts';
import { say } from '../say.ts';
import { formatCost } from '../view/figures.ts';
import { getWidth } from '../view/terminal.ts';
import { openSession } from './session.ts';

const headings = ['RUN', 'OUTCOME', 'STARTED', 'TESTS', 'COST', 'REQUIREMENT'];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const runs = await allRuns();
  if (json)
    console.log(
      JSON.stringify(
        runs.map(({ status, startedAt }) => ({ ...status, stages: undefined, startedAt })),
        null,
        2,
      ),
    );
  else if (runs.length === 0) say(noSuchRun(undefined).message);
  else console.log(table([headings, ...runs.map(rowOf)]));
  await exit();
}

async function allRuns(): Promise<RunRecord[]> {
  const machine = await loadMachineSettings();
  if (!(await mayHaveRuns(machine.temporal))) return [];
  const { access } = await openSession(machine);
  const runs: RunRecord[] = [];
  for (const run of await listRuns(access.client))
    runs.push(await withUnreportedSpending(machine, run));
  return runs;
}

function rowOf(run: RunRecord): string[] {
  const { id, outcome, tests, usage, title } = run.status;
  const standing = isInterrupted(run) ? 'interrupted' : outcome;
  return [
    id,
    standing,
    localTime(run.startedAt),
    tests ? formatScore(tests) : '-',
    formatCost(usage),
    toPrintableLine(title),
  ];
}

/** On a terminal, each row is cut to one line. */
function table(rows: string[][]): string {
  const room = getWidth(process.stdout);
  const widths = headings.map((_, column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0)),
  );
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return lines.map((line) => (room === Infinity ? line : cliTruncate(line, room))).join('\n');
}

/** As in `2027-01-02 12:34`. */
function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DD HH:MM'.length).replace('T', ' ');
}
