import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { mayHaveRuns } from '../../temporal/connection.ts';
import { columns } from '../columns.ts';
import { exit } from '../exit.ts';
import { formatCost, formatScore } from '../view/figures.ts';
import { describeStatus, printable, printableLine } from '../view/index.ts';
import { readDocument } from './documents.ts';
import { openRun, openSession, say } from './session.ts';

const documentNames = ['prd', 'design', 'test-plan', 'report', 'diff', 'requirement', 'summary'];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const machine = await loadMachineSettings();
  const opening = (await mayHaveRuns(machine.temporal)) ? openSession(machine) : undefined;
  const [session, { listRuns }] = await Promise.all([opening, import('../../temporal/runs.ts')]);
  const runs = session ? await listRuns(session.access.client) : [];

  if (json) {
    console.log(JSON.stringify(runs.map(({ status, startedAt }) => ({ ...status, stages: undefined, startedAt })), null, 2));
  } else if (runs.length === 0) {
    say('There are no runs yet. Start one with `troupe run "…"`.');
  } else {
    const rows = runs.map(({ status: { id, outcome, tests, usage, title }, startedAt }) =>
      [id, outcome, localTime(startedAt), tests ? formatScore(tests) : '-', formatCost(usage) || '-', printableLine(title)]);
    console.log(columns([['RUN', 'OUTCOME', 'STARTED', 'TESTS', 'COST', 'REQUIREMENT'], ...rows]));
  }
  await exit(0);
}

export async function status(typed: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const { session, run } = await openRun(typed);
  const { withDelivery } = await import('../../temporal/drive.ts');
  const current = await withDelivery(session.machine, run);
  console.log(json ? JSON.stringify(current, null, 2) : describeStatus(current, process.stdout));
  await exit(0);
}

export async function show(first: string | undefined, second: string | undefined): Promise<void> {
  const namesDocument = second === undefined && documentNames.includes(first?.toLowerCase().replace('_', '-') ?? '');
  const [typed, what = 'report'] = namesDocument ? [undefined, first] : [first, second];
  const { session, run } = await openRun(typed);
  const usual = what.toLowerCase().replace('_', '-');
  const text = await readDocument(session, run, documentNames.includes(usual) ? usual : what);
  // A diff that is piped must still apply.
  console.log(usual === 'diff' && !process.stdout.isTTY ? text : printable(text));
  await exit(0);
}

function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
