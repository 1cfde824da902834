import { formatScore } from '../../figures.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { findName } from '../../pipeline/names.ts';
import { mayHaveRuns } from '../../temporal/connection.ts';
import { listRuns, noSuchRun, type RunRecord } from '../../temporal/runs.ts';
import { fullStatus, withUnreportedSpending } from '../../temporal/settle.ts';
import { isInterrupted } from '../../temporal/takeover.ts';
import { exit } from '../exit.ts';
import { formatCost } from '../view/figures.ts';
import { describeStatus, printable, printableLine } from '../view/index.ts';
import { readDocument, storeOf } from './documents.ts';
import { openRun, openSession, say } from './session.ts';

const documentNames = ['prd', 'design', 'test-plan', 'report', 'diff', 'requirement', 'summary'];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const machine = await loadMachineSettings();
  const session = (await mayHaveRuns(machine.temporal)) ? await openSession(machine) : undefined;
  const runs: RunRecord[] = [];
  for (const run of session ? await listRuns(session.access.client) : []) runs.push(await withUnreportedSpending(machine, run));

  if (json) console.log(JSON.stringify(runs.map(({ status, startedAt }) => ({ ...status, stages: undefined, startedAt })), null, 2));
  else if (runs.length === 0) say(noSuchRun(undefined).message);
  else console.log(table([['RUN', 'OUTCOME', 'STARTED', 'TESTS', 'COST', 'REQUIREMENT'], ...runs.map(rowOf)]));
  await exit(0);
}

export async function status(typed: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const { session, run } = await openRun(typed);
  const current = await fullStatus(session.machine, run);
  console.log(json ? JSON.stringify(current, null, 2) : describeStatus(current, process.stdout, isInterrupted(run)));
  await exit(0);
}

export async function show(first: string | undefined, second: string | undefined): Promise<void> {
  const namesDocument = second === undefined && findName(first ?? '', documentNames) !== undefined;
  const [typed, what = 'report'] = namesDocument ? [undefined, first] : [first, second];
  const { session, run } = await openRun(typed);
  const { base, commit, documents } = run.summary.stored;
  const name = findName(what, [...Object.keys(documents), ...documentNames]) ?? what;
  // A diff that is piped must still apply.
  if (name === 'diff' && !process.stdout.isTTY) process.stdout.write(await (await storeOf(session, run)).patch(base, commit));
  else console.log(printable(await readDocument(session, run, name)));
  await exit(0);
}

function rowOf(run: RunRecord): string[] {
  const { id, outcome, tests, usage, title } = run.status;
  const standing = isInterrupted(run) ? 'interrupted' : outcome;
  return [id, standing, localTime(run.startedAt), tests ? formatScore(tests) : '-', formatCost(usage), printableLine(title)];
}

function table(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ').trimEnd()).join('\n');
}

function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
