import cliTruncate from 'cli-truncate';
import { UserError } from '../../core/errors.ts';
import { formatCost } from '../../core/figures.ts';
import { toPrintable, toPrintableLine } from '../../core/printable.ts';
import type { RunStatus } from '../../core/run.ts';
import { formatScore } from '../../core/text.ts';
import { findName } from '../../pipeline/names.ts';
import { deleteRuns, listFinishedRuns } from '../../runs/delete.ts';
import { listDocuments, readDocument, readPatch } from '../../runs/documents.ts';
import { findRun, NoSuchRunError } from '../../runs/records.ts';
import { deleteLostRun, describeLostRuns, listLostRuns } from '../../runs/recover.ts';
import { openSessionIfAnyRuns } from '../../runs/session.ts';
import { listOverviews, readOverview, type RunOverview } from '../../runs/status.ts';
import { terminal } from '../front-end.ts';
import { exit, printJson, printNotice } from '../output.ts';
import { describeStatus } from '../view/describe.ts';
import { getWidth } from '../view/terminal.ts';
import { openRun } from './open-run.ts';

// The commands `list`, `status`, `show` and `delete`.

const headings = ['RUN', 'OUTCOME', 'STARTED', 'TESTS', 'COST', 'REQUIREMENT'];
const documentNames = [
  'brief',
  'prd',
  'design',
  'test-plan',
  'report',
  'diff',
  'requirement',
  'summary',
];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const session = await openSessionIfAnyRuns(terminal);
  const runs = session ? await listOverviews(session) : [];
  const lost = await listLostRuns(
    session,
    runs.map(({ status }) => status.id),
  );
  if (json)
    printJson(runs.map(({ status, startedAt }) => ({ ...status, stages: undefined, startedAt })));
  else if (runs.length > 0) console.log(formatTable([headings, ...runs.map(toRow)]));
  else if (lost.length === 0) printNotice(new NoSuchRunError().message);
  if (lost.length > 0) printNotice(describeLostRuns(lost));
  await exit();
}

export async function showStatus(
  name: string | undefined,
  { json }: { json?: boolean },
): Promise<void> {
  const { session, run } = await openRun(name);
  const { status, isInterrupted } = await readOverview(session, run);
  if (json) printJson(status);
  else console.log(describeStatus(status, process.stdout, isInterrupted));
  await exit();
}

export async function showDocument(
  first: string | undefined,
  second: string | undefined,
): Promise<void> {
  const namesDocument = second === undefined && findName(first ?? '', documentNames) !== undefined;
  const [name, what = 'report'] = namesDocument ? [undefined, first] : [first, second];
  const { session, run } = await openRun(name);
  const document = findName(what, [...listDocuments(run), ...documentNames]) ?? what;
  // A diff that is piped must still apply.
  if (document === 'diff' && !process.stdout.isTTY)
    process.stdout.write(await readPatch(session.machine, run));
  else console.log(toPrintable(await readDocument(session.machine, run, document)));
  await exit();
}

export async function remove(
  names: string[],
  { olderThan }: { olderThan?: number },
): Promise<void> {
  if ((names.length === 0) === (olderThan === undefined))
    throw new UserError('Name the runs to delete, or give --older-than DAYS.');
  const session = await openSessionIfAnyRuns(terminal);
  const lost = (await listLostRuns(session)).filter((id) => names.includes(id));
  const others = names.filter((name) => !lost.includes(name));
  if (!session && (others.length > 0 || lost.length === 0)) throw new NoSuchRunError(others[0]);
  if (session) {
    const { client } = session.access;
    const runs = await (olderThan === undefined
      ? Promise.all(others.map((name) => findRun(client, name)))
      : listFinishedRuns(client, olderThan));
    for (const { id, isHistoryGone } of await deleteRuns(session, runs))
      console.log(
        `Deleted ${id}${isHistoryGone ? '' : '; Temporal will drop its history shortly'}`,
      );
    if (runs.length + lost.length === 0) console.log('No finished run is that old.');
  }
  for (const id of lost) {
    const { branch, error } = await deleteLostRun(id);
    if (error)
      throw new UserError(`${id} was not deleted, since its work could not be saved: ${error}`);
    console.log(`Deleted ${id}${branch ? `; its work is on the branch ${branch}` : ''}`);
  }
  await exit();
}

function toRow({ status, startedAt, isInterrupted }: RunOverview): string[] {
  const { id, tests, usage, title } = status;
  return [
    id,
    isInterrupted ? 'interrupted' : describeState(status),
    formatLocalTime(startedAt),
    tests ? formatScore(tests) : '-',
    formatCost(usage),
    toPrintableLine(title),
  ];
}

function describeState({ outcome, waitingFor, after }: RunStatus): string {
  const waits = { run: `after ${after}`, turn: 'queued', worker: 'waiting for a worker' };
  return waitingFor ? waits[waitingFor] : outcome;
}

/** Aligns the columns. On a terminal, each row is truncated to one line. */
function formatTable(rows: string[][]): string {
  const maxWidth = getWidth(process.stdout);
  const widths = headings.map((_, column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0)),
  );
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return lines
    .map((line) => (maxWidth === Infinity ? line : cliTruncate(line, maxWidth)))
    .join('\n');
}

/** Formats a time as in `2027-01-02 12:34`. */
function formatLocalTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DD HH:MM'.length).replace('T', ' ');
}
