import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { getErrorMessage, PauseError, UserError } from '../core/errors.ts';
import type { PauseDetails } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import { truncate } from '../core/text.ts';
import type { Usage } from '../core/usage.ts';
import type { Attempt } from '../engine/contract.ts';
import { progress, toRetryContext } from '../engine/progress.ts';
import { RefMovedError } from '../git/refs.ts';
import { Heartbeat } from './heartbeat.ts';
import { readRequests } from './requests.ts';

/** The waits before an unexplained error, such as a git remote out of reach, is retried. Then the run pauses. */
const backOffMilliseconds = [500, 2000, 8000];

/**
 * Runs an activity's work with a heartbeat, and sorts its errors into those to retry and those that
 * pause the run. `key` is the id of the step that its progress belongs to.
 */
export async function runAttempt<Result>(
  run: string,
  key: string,
  work: (attempt: Attempt) => Promise<Result>,
): Promise<Result> {
  const activity = Context.current();
  const heartbeat = new Heartbeat(activity);
  // What has been spent is reported even if the activity fails.
  let usage: Usage | undefined;
  const attempt: Attempt = {
    signal: activity.cancellationSignal,
    confirm: () => heartbeat.confirm(),
    readRequests: () => readRequests(activity),
    emit(news) {
      if (news.kind === 'usage') usage = news.usage;
      const event = { ...news, run, key };
      heartbeat.add(event);
      progress.emit('event', event);
    },
  };

  try {
    return await work(attempt);
  } catch (error) {
    attempt.signal.throwIfAborted();
    const delay = chooseRetryDelay(error, heartbeat.errorCount);
    const failure = toFailure(error, usage, delay);
    if (delay !== undefined && !(error instanceof RefMovedError)) {
      toRetryContext(attempt).notify(`Trying again after an error: ${failure.message}`);
      heartbeat.countError();
    }
    throw failure;
  } finally {
    heartbeat.stop();
  }
}

/** Undefined where trying again is of no use. */
function chooseRetryDelay(error: unknown, earlierErrors: number): number | undefined {
  if (error instanceof UserError) return undefined;
  // A stale attempt got one last entry in. The next attempt reads it and continues from there.
  return error instanceof RefMovedError ? 1 : backOffMilliseconds[earlierErrors];
}

function toFailure(
  error: unknown,
  usage: Usage | undefined,
  delay: number | undefined,
): ApplicationFailure {
  const details: PauseDetails = {
    ...(error instanceof PauseError ? error.pause : { kind: 'failure' }),
    usage,
  };
  const failure = ApplicationFailure.create({
    message: truncate(mask(getErrorMessage(error)), 4000),
    type: details.kind,
    nonRetryable: delay === undefined,
    nextRetryDelay: delay,
    details: [details],
  });
  failure.stack =
    error instanceof UserError ? '' : truncate(mask((error as Error).stack ?? ''), 8000);
  return failure;
}
