import { existsSync, realpathSync } from 'node:fs';
import { ApplicationFailure } from '@temporalio/common';
import { getRunFolder } from '../git/run-folder.ts';
import type { TemporalAccess } from '../temporal/connection.ts';
import { acquireProcessLock, findLockHolder } from '../temporal/process-lock.ts';
import { isLocal, isWaiting, readRun, type RunRecord } from './records.ts';

/** Makes this process the only one that works on a local run, unless another that is alive has done so. */
export function claimRun(id: string): boolean {
  return acquireProcessLock(claimFolder(id));
}

/** The id of the process that works on a local run. */
export function ownerOf(id: string): number | undefined {
  return findLockHolder(claimFolder(id))?.pid;
}

/** True of a local run that no command is working on. */
export function isUnattended(run: RunRecord): boolean {
  return isLocal(run) && ownerOf(run.status.id) === undefined;
}

/** Of another home's run, this one cannot tell. */
export function isInterrupted(run: RunRecord): boolean {
  return (
    run.status.outcome === 'running' && isUnattended(run) && existsSync(getRunFolder(run.status.id))
  );
}

/** Whoever holds the claim knows that the last worker is dead, and so need not wait for Temporal to find that out. */
export async function releaseOrphanedWork(
  access: TemporalAccess,
  workflowId: string,
): Promise<void> {
  const { client } = access;
  // Read afresh: the last worker may have lived until a moment before the claim.
  const description = (await readRun(client, workflowId))?.description;
  if (!description) return;
  const message = 'The command that ran this was interrupted';
  const fault = ApplicationFailure.create({ message, type: 'interrupted', nextRetryDelay: 1 });
  const started = (description.raw.pendingActivities ?? []).filter(
    (activity) => !isWaiting(activity),
  );
  const { runId } = description;
  // Any of these may have timed out meanwhile, which serves as well.
  await Promise.allSettled([
    forgetWorker(access, workflowId),
    ...started.map(({ activityId }) =>
      client.activity.fail({ workflowId, runId, activityId: activityId as string }, fault),
    ),
  ]);
}

/** Temporal offers a workflow's next step to the worker that took the last, and waits for it even if it has gone. */
export async function forgetWorker(
  { client, namespace }: TemporalAccess,
  workflowId: string,
): Promise<void> {
  await client.workflowService.resetStickyTaskQueue({ namespace, execution: { workflowId } });
}

/** The real path, so that two spellings of one home lead to one claim. */
function claimFolder(id: string): string {
  const folder = getRunFolder(id);
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}
