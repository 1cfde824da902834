import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { readRun, type RunRecord } from './records.ts';
import { isUnattended } from './takeover.ts';

const graceMilliseconds = 10_000;
const pollMilliseconds = 100;

/**
 * Resolves once the run has ended. A cancellation needs a worker to carry it out, and one started for the purpose would
 * take up the interrupted stage too, so a run that has none is terminated.
 */
export async function cancelRun(client: Client, run: RunRecord): Promise<void> {
  const { id } = run.status;
  const workflow = client.workflow.getHandle(id);
  try {
    if (!isUnattended(run)) {
      await workflow.cancel();
      const deadline = performance.now() + graceMilliseconds;
      while (performance.now() < deadline && (await readRun(client, id))?.isOpen)
        await sleep(pollMilliseconds);
    }
    await workflow.terminate('troupe cancel');
  } catch (error) {
    const hasEnded = error instanceof WorkflowNotFoundError;
    if (!hasEnded) throw error;
  }
}
