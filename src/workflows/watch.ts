import { proxyActivities } from '@temporalio/workflow';

const { 'troupe.poll': poll } = proxyActivities<{ 'troupe.poll'(): Promise<void> }>({
  // A poll may have to wait for a rate limit to end.
  startToCloseTimeout: '1 day',
  heartbeatTimeout: '10 seconds',
  retry: { maximumAttempts: 1 },
});

/** Polls a GitHub repository once. A Schedule starts it, so the next poll serves as the retry. */
export async function troupeWatch(): Promise<void> {
  await poll();
}
