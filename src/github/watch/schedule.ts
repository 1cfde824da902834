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

const workflowType = 'troupeWatch';
const pollRetentionMs = 10 * 60_000;

/** The name of the Schedule and its task queue. Each home has its own, since only it can work on the runs that it starts. */
export function getWatchName(repo: string): string {
  return `troupe-watch-${repo.toLowerCase().replace('/', '-')}-${sign(repo.toLowerCase()).slice(0, 6)}`;
}

/** Safe to repeat. While no watcher runs, one poll waits and the others are skipped. */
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

/** Runs are kept for a long time, and thousands of polls a day would be kept with them. */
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

/** One poll at a time in a home, so that two watchers cannot both hand out the last of the budget. */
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
