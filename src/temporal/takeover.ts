import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ApplicationFailure } from '@temporalio/common';
import { runFolder } from '../workspace/run-folder.ts';
import type { TemporalAccess } from './connection.ts';
import { identify, type ProcessId } from './process-id.ts';
import type { DescribedRun } from './runs.ts';
import { claimFolder, liveKeeper } from './server-records.ts';

/** Makes this process the only one that works on a local run, unless another that is alive has done so. */
export function claimRun(id: string): boolean {
  const folder = join(runFolder(id), 'owner');
  mkdirSync(folder, { recursive: true });
  return claimFolder({ ...(identify(process.pid) as ProcessId), folder, port: 0 });
}

export function isRunClaimed(id: string): boolean {
  return liveKeeper(join(runFolder(id), 'owner')) !== undefined;
}

/** Whoever holds the claim knows that the last worker is dead, and so need not wait for Temporal to find that out. */
export async function releaseOrphanedWork({ client, namespace }: TemporalAccess, { description }: DescribedRun): Promise<void> {
  const { workflowId, runId, raw } = description;
  const fault = ApplicationFailure.create({ message: 'The command that ran this was interrupted', type: 'interrupted', nextRetryDelay: 1 });
  const started = (raw.pendingActivities ?? []).filter((activity) => activity.state !== scheduledState);
  // Any of these may have timed out meanwhile, which serves as well.
  await Promise.allSettled([
    client.workflowService.resetStickyTaskQueue({ namespace, execution: { workflowId, runId } }),
    ...started.map(({ activityId }) => client.activity.fail({ workflowId, runId, activityId: activityId as string }, fault)),
  ]);
}

/** PENDING_ACTIVITY_STATE_SCHEDULED */
const scheduledState = 1;
