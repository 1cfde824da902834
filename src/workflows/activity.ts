import {
  ActivityCancellationType,
  ActivityFailure,
  ApplicationFailure,
  isCancellation,
  scheduleActivity,
} from '@temporalio/workflow';
import type { PauseDetails } from '../core/run.ts';

export type Failure = PauseDetails & { message: string };
export type Attempt<Result> = { result: Result } | { failure: Failure };

/** Runs an activity. Its failure is a value, since it pauses the run and never fails it. */
export async function attempt<Result>(
  name: string,
  summary: string,
  input: unknown,
): Promise<Attempt<Result>> {
  try {
    const result = await scheduleActivity<Result>(name, [input], {
      summary,
      // Models, commands and suites have time-outs of their own; the heartbeat is what finds a dead worker.
      startToCloseTimeout: '30 days',
      heartbeatTimeout: '20 seconds',
      // The activity gives up on its own faults much sooner. These attempts are for crashes, which cost nothing.
      retry: {
        initialInterval: '200 milliseconds',
        maximumInterval: '1 second',
        maximumAttempts: 200,
      },
      cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    });
    return { result };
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
