import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Client,
  ScheduleAlreadyRunning,
  type ScheduleHandle,
  type ScheduleOptions,
} from '@temporalio/client';
import lockfile from 'proper-lockfile';
import { getGithubFolder, sign } from '../comments.ts';

// The Temporal Schedule that triggers a watcher's polls.

const workflowType = 'troupeWatch';
const pollRetentionMs = 10 * 60_000;

/**
 * Returns the name of the Schedule and its task queue. Each TROUPE_HOME has its own, because only
 * that home can work on the runs that it starts.
 */
export function getWatchName(repo: string): string {
  return `troupe-watch-${repo.toLowerCase().replace('/', '-')}-${sign(repo.toLowerCase()).slice(0, 6)}`;
}

/**
 * Creates or updates the Schedule. While no watcher runs, one poll waits and later ones are
 * skipped.
 */
export async function ensureSchedule(
  client: Client,
  name: string,
  seconds: number,
): Promise<ScheduleHandle> {
  const options = {
    spec: { intervals: [{ every: seconds * 1000 }] },
    action: {
      type: 'startWorkflow',
      workflowType,
      taskQueue: name,
      workflowId: name,
      args: [],
      workflowTaskTimeout: '3 seconds',
    },
    policies: { overlap: 'SKIP', catchupWindow: '10 seconds' },
  } satisfies Partial<ScheduleOptions>;
  try {
    return await client.schedule.create({ scheduleId: name, ...options });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    const schedule = client.schedule.getHandle(name);
    await schedule.update(({ state }) => ({ ...options, state }));
    return schedule;
  }
}

/**
 * Deletes finished poll workflows. Temporal would otherwise keep thousands a day for as long as it
 * keeps runs.
 */
export async function deleteOldPolls(client: Client, name: string): Promise<void> {
  const before = new Date(Date.now() - pollRetentionMs).toISOString();
  const query = `WorkflowType = '${workflowType}' AND TaskQueue = '${name}' AND CloseTime < '${before}'`;
  const { namespace } = client.options;
  for await (const { workflowId, runId } of client.workflow.list({ query })) {
    await client.workflowService.deleteWorkflowExecution({
      namespace,
      workflowExecution: { workflowId, runId },
    });
  }
}

/**
 * Runs `work` under a file lock, so that two watchers in one TROUPE_HOME cannot both allocate the
 * same remaining budget.
 */
export async function runExclusively<Result>(
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  await mkdir(getGithubFolder(), { recursive: true });
  const ignore = (): void => undefined;
  const retries = { forever: true, retries: 1, minTimeout: 200, maxTimeout: 200 };
  const release = await lockfile.lock(join(getGithubFolder(), name), {
    realpath: false,
    stale: 10_000,
    retries,
    onCompromised: ignore,
  });
  try {
    return await work();
  } finally {
    await release().catch(ignore);
  }
}
