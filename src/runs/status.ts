import { existsSync } from 'node:fs';
import type { Execution, RunStatus } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { addSpending } from '../core/usage.ts';
import { readJournalledUsage } from '../engine/budget.ts';
import { deliver } from '../git/delivery.ts';
import { getStoreFolder, openStore, readTarget } from '../git/run-folder.ts';
import { type RunRecord, statusOf } from './records.ts';

// What a run's memo cannot say, and its store can.

export async function fullStatus(machine: MachineSettings, run: RunRecord): Promise<RunStatus> {
  return withDelivery(machine, await withUnreportedSpending(machine, run));
}

/** A stage reports its usage as it ends. For one that is under way, or was cut short, the journals tell. */
export async function withUnreportedSpending<Run extends RunRecord>(
  machine: MachineSettings,
  run: Run,
): Promise<Run> {
  const { id, stages } = run.status;
  const { stored, forgotten } = run.summary;
  const unfinished = [...stages.entries()].filter(
    ([index, { key, status }]) =>
      (status === 'running' || status === 'failed') &&
      !stages.slice(index + 1).some((later) => later.key === key),
  );
  if (unfinished.length === 0 || !existsSync(getStoreFolder(id))) return run;
  // With the remote out of reach, what has been reported is still worth showing.
  const store = await openStore({ id, ...stored }, machine).catch(() => undefined);
  if (!store) return run;

  const settled = [...stages];
  let { spent } = run.summary;
  for (const [index, execution] of unfinished) {
    const numbers = lineageOf(stages, index).map((at) => forgotten + at);
    const tips = await store.refs.list(...numbers.map((number) => `journals/${number}`));
    const { usage, unreported } = await readJournalledUsage(store, tips, execution.usage);
    settled[index] = { ...execution, usage };
    spent = addSpending(spent, unreported);
  }
  const summary = { ...run.summary, spent };
  return { ...run, summary, status: statusOf(summary, settled) };
}

/** This execution and the failed ones that it retries, whose journals and usage it has taken over. */
function lineageOf(executions: Execution[], index: number): number[] {
  const earlier = executions
    .slice(0, index)
    .findLastIndex(({ key }) => key === executions[index]?.key);
  const isRetry = executions[earlier]?.status === 'failed' && executions[earlier].usage.calls === 0;
  return isRetry ? [...lineageOf(executions, earlier), index] : [index];
}

/** A worker on another machine cannot reach the user's repository, so the machine that started the run delivers it. */
export async function withDelivery(
  machine: MachineSettings,
  { status, summary: { stored } }: RunRecord,
): Promise<RunStatus> {
  if (status.branch !== null || stored.finishedAt === null) return status;
  const target = await readTarget(status.id);
  if (!target) return status;
  if (target.delivered?.tip === stored.commit)
    return { ...status, branch: target.delivered.branch, commit: target.delivered.commit };
  const store = await openStore({ id: status.id, ...stored }, machine);
  return { ...status, ...(await deliver(store, status.id, stored.commit, stored.finishedAt)) };
}
