import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  isCancellation,
  proxyActivities,
} from '@temporalio/workflow';
import type { PauseDetails } from '../core/run.ts';

export type Failure = PauseDetails & { message: string };
export type ActivityOutcome<Result> = { result: Result } | { failure: Failure };

/**
 * Runs an activity. A failure is returned as a value, since it pauses the run and never fails it.
 */
export async function runActivity<Result>(
  name: string,
  summary: string,
  input: unknown,
): Promise<ActivityOutcome<Result>> {
  try {
    const activities = proxyActivities({
      summary,
      // Models, commands and suites have their own time-outs. The heartbeat detects a dead worker.
      startToCloseTimeout: '30 days',
      heartbeatTimeout: '20 seconds',
      // These attempts are for crashes. The activity itself gives up on errors much sooner.
      retry: {
        initialInterval: '200 milliseconds',
        maximumInterval: '1 second',
        maximumAttempts: 200,
      },
      cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    });
    const activity = activities[name] as (input: unknown) => Promise<Result>;
    return { result: await activity(input) };
  } catch (error) {
    if (isCancellation(error) || !(error instanceof ActivityFailure)) throw error;
    const { cause } = error;
    const details =
      cause instanceof ApplicationFailure
        ? (cause.details?.[0] as PauseDetails | undefined)
        : undefined;
    return { failure: { kind: 'failure', ...details, message: cause?.message ?? error.message } };
  }
}
