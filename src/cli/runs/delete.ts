import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { removeFolder } from '../../core/disk.ts';
import { UserError } from '../../core/errors.ts';
import { getRunFolder, readTarget } from '../../git/run-folder.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import type { Session } from '../../runs/follow.ts';
import { findRun, listRuns, noSuchRun, type RunRecord } from '../../runs/records.ts';
import { withDelivery } from '../../runs/status.ts';
import { mayHaveRuns } from '../../temporal/connection.ts';
import { exit } from '../exit.ts';
import { storeOf } from './documents.ts';
import { openSession } from './session.ts';

const day = 86_400_000;
const patienceMilliseconds = 10_000;
const pollMilliseconds = 100;

export async function deleteRuns(
  ids: string[],
  { olderThan }: { olderThan?: number },
): Promise<void> {
  if ((ids.length === 0) === (olderThan === undefined))
    throw new UserError('Name the runs to delete, or give --older-than DAYS.');
  const machine = await loadMachineSettings();
  if (!(await mayHaveRuns(machine.temporal))) throw noSuchRun(ids[0]);
  const session = await openSession(machine);
  const { client } = session.access;

  const runs = await (olderThan === undefined
    ? runsNamed(client, ids)
    : finishedRunsOlderThan(client, olderThan));
  const unfinished = runs.find((run) => run.isOpen)?.status;
  if (unfinished)
    throw new UserError(
      `${unfinished.id} is ${unfinished.outcome}. End it first with \`troupe cancel ${unfinished.id}\`.`,
    );

  for (const run of runs) await deleteRun(session, run);
  const lingering = await untilGone(
    client,
    runs.map(({ status }) => status.id),
  );
  for (const {
    status: { id },
  } of runs) {
    console.log(
      lingering.includes(id)
        ? `Deleted ${id}; Temporal will drop its history shortly`
        : `Deleted ${id}`,
    );
  }
  if (runs.length === 0) console.log('No finished run is that old.');
  await exit();
}

async function runsNamed(client: Client, typed: string[]): Promise<RunRecord[]> {
  const runs = await Promise.all(typed.map((id) => findRun(client, id)));
  // A run may be named twice, as by the start and the end of its id.
  return [...new Map(runs.map((run) => [run.status.id, run])).values()];
}

async function finishedRunsOlderThan(client: Client, days: number): Promise<RunRecord[]> {
  return (await listRuns(client)).filter(
    ({ isOpen, startedAt }) => !isOpen && Date.now() - startedAt.getTime() > days * day,
  );
}

async function deleteRun(session: Session, run: RunRecord): Promise<void> {
  const { client, namespace } = session.access;
  const { id } = run.status;
  // A run that a worker finished has no branch until a command here asks after it, and its store is the only copy.
  const target = await readTarget(id);
  if (target && existsSync(target.repo)) await withDelivery(session.machine, run);
  if (run.summary.stored.shared) await (await storeOf(session, run)).refs.removeFromRemote();
  await removeFolder(getRunFolder(id));
  for await (const { workflowId, runId } of client.workflow.list({
    query: `WorkflowId = '${id}'`,
  })) {
    await client.workflowService.deleteWorkflowExecution({
      namespace,
      workflowExecution: { workflowId, runId },
    });
  }
}

/** Temporal deletes in the background. Returns the ids that it still has after a while. */
async function untilGone(client: Client, ids: string[]): Promise<string[]> {
  const deadline = performance.now() + patienceMilliseconds;
  for (;;) {
    const left = (await listRuns(client))
      .map(({ status }) => status.id)
      .filter((id) => ids.includes(id));
    if (left.length === 0 || performance.now() > deadline) return left;
    await sleep(pollMilliseconds);
  }
}
