import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { removeFolder } from '../core/disk.ts';
import { UserError } from '../core/errors.ts';
import { getRunFolder, readTarget } from '../git/run-folder.ts';
import { openRunStore } from './documents.ts';
import { listRuns, listWorkflows, type RunRecord } from './records.ts';
import type { Session } from './session.ts';
import { ensureDelivered } from './status.ts';

export interface DeletedRun {
  id: string;
  /** False if Temporal, which deletes in the background, still lists the run. */
  isHistoryGone: boolean;
}

const day = 86_400_000;
const maxWaitMilliseconds = 10_000;
const pollMilliseconds = 100;

/**
 * Deletes the stores and histories of finished runs, but not their branches. If one is unfinished,
 * it deletes none.
 */
export async function deleteRuns(session: Session, runs: RunRecord[]): Promise<DeletedRun[]> {
  const unfinished = runs.find((run) => run.isOpen)?.status;
  if (unfinished) {
    throw new UserError(
      `${unfinished.id} is ${unfinished.outcome}. End it first with \`troupe cancel ${unfinished.id}\`.`,
    );
  }
  // A run may be named twice, as by the start and the end of its id.
  const byId = new Map(runs.map((run) => [run.status.id, run]));
  for (const run of byId.values()) await deleteRun(session, run);
  const ids = [...byId.keys()];
  const remaining = await waitUntilUnlisted(session.access.client, ids);
  return ids.map((id) => ({ id, isHistoryGone: !remaining.includes(id) }));
}

export async function listFinishedRuns(client: Client, minAgeDays: number): Promise<RunRecord[]> {
  return (await listRuns(client)).filter(
    ({ isOpen, startedAt }) => !isOpen && Date.now() - startedAt.getTime() > minAgeDays * day,
  );
}

async function deleteRun({ access, machine }: Session, run: RunRecord): Promise<void> {
  const { client, namespace } = access;
  const { id } = run.status;
  // A run that a worker finished may have no branch yet, and its store is then the only copy.
  const target = await readTarget(id);
  if (target && existsSync(target.repo)) await ensureDelivered(machine, run);
  if (run.summary.stored.shared) await (await openRunStore(machine, run)).refs.removeFromRemote();
  await removeFolder(getRunFolder(id));
  for await (const { workflowId, runId } of listWorkflows(client, { id })) {
    await client.workflowService.deleteWorkflowExecution({
      namespace,
      workflowExecution: { workflowId, runId },
    });
  }
}

/** Returns the ids that Temporal still lists when the wait is over. */
async function waitUntilUnlisted(client: Client, ids: string[]): Promise<string[]> {
  const deadline = performance.now() + maxWaitMilliseconds;
  for (;;) {
    const remaining = (await listRuns(client))
      .map(({ status }) => status.id)
      .filter((id) => ids.includes(id));
    if (remaining.length === 0 || performance.now() > deadline) return remaining;
    await sleep(pollMilliseconds);
  }
}
