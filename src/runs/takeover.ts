import { existsSync, realpathSync } from 'node:fs';
import { ApplicationFailure } from '@temporalio/common';
import { getRunFolder } from '../git/run-folder.ts';
import type { TemporalAccess } from '../temporal/connection.ts';
import {
  acquireProcessLock,
  findLockHolder,
  releaseProcessLock,
} from '../temporal/process-lock.ts';
import { listBackgroundProcesses } from './background.ts';
import { isLocal, isScheduled, readRun, type RunRecord } from './records.ts';

// Which process works on a local run, and how the next one takes over from it.

/** Makes this process the only one that works on a local run. False if another live process is. */
export function lockRun(id: string): boolean {
  return acquireProcessLock(getLockFolder(id));
}

export function unlockRun(id: string): void {
  releaseProcessLock(getLockFolder(id));
}

/** Finds the id of the process that works on a local run. */
export function findOwnerPid(id: string): number | undefined {
  return findLockHolder(getLockFolder(id))?.pid;
}

/** Whether this is a local run that no process is working on. */
export function isUnattended(run: RunRecord): boolean {
  return isLocal(run) && findOwnerPid(run.status.id) === undefined;
}

/**
 * Whether an unattended run has work to do, and is not queued. False for a run of another home,
 * whose lock is not here.
 */
export function isInterrupted(run: RunRecord): boolean {
  return (
    run.status.outcome === 'running' &&
    isUnattended(run) &&
    existsSync(getRunFolder(run.status.id)) &&
    !listBackgroundProcesses().some(({ id }) => id === run.status.id)
  );
}

/**
 * Fails the activities of the run's last worker. The lock's holder knows that it is dead, long
 * before Temporal does.
 */
export async function releaseOrphanedWork(
  access: TemporalAccess,
  workflowId: string,
): Promise<void> {
  const { client } = access;
  // Read again: the last worker may have lived until a moment before the lock was taken.
  const description = (await readRun(client, workflowId))?.description;
  if (!description) return;
  const message = 'The command that ran this was interrupted';
  const failure = ApplicationFailure.create({ message, type: 'interrupted', nextRetryDelay: 1 });
  const started = (description.raw.pendingActivities ?? []).filter(
    (activity) => !isScheduled(activity),
  );
  const { runId } = description;
  // Any of these may have timed out meanwhile, which has the same effect.
  await Promise.allSettled([
    resetStickyQueue(access, workflowId),
    ...started.map(({ activityId }) =>
      client.activity.fail({ workflowId, runId, activityId: activityId as string }, failure),
    ),
  ]);
}

/** Stops Temporal from offering the next workflow task to the last worker, and waiting for it. */
export async function resetStickyQueue(
  { client, namespace }: TemporalAccess,
  workflowId: string,
): Promise<void> {
  await client.workflowService.resetStickyTaskQueue({ namespace, execution: { workflowId } });
}

/** Returns the real path, so that two spellings of one home lead to one lock. */
function getLockFolder(id: string): string {
  const folder = getRunFolder(id);
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}
