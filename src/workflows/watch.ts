import { scheduleActivity } from '@temporalio/workflow';

/** One look at a GitHub repository. A Schedule starts it, and the next one makes up for a failure. */
export async function troupeWatch(): Promise<void> {
  await scheduleActivity('troupe.poll', [], {
    // A poll may have to wait out a rate limit.
    startToCloseTimeout: '1 day',
    heartbeatTimeout: '10 seconds',
    retry: { maximumAttempts: 1 },
  });
}
