import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@temporalio/activity';
import type { UserRequests } from '../core/run.ts';

const maxWaitMilliseconds = 2000;
const pollMilliseconds = 20;

/**
 * Reads from the workflow's memo what the user has asked of the run, since no signal reaches a
 * running activity. Returns undefined while the server is out of reach.
 */
export async function readRequests({ client, info }: Context): Promise<UserRequests | undefined> {
  const { workflowId = '', runId } = info.workflowExecution ?? {};
  const handle = client.workflow.getHandle(workflowId, runId);
  const deadline = Date.now() + maxWaitMilliseconds;
  let requests: UserRequests | undefined;
  for (;;) {
    const description = await client
      .withDeadline(deadline, () => handle.describe())
      .catch(() => undefined);
    if (!description) return requests;
    requests = description.memo?.requests as UserRequests | undefined;
    // A pending task may hold a signal that the memo does not show yet.
    if (!description.raw.pendingWorkflowTask || Date.now() > deadline) return requests;
    await sleep(pollMilliseconds);
  }
}
