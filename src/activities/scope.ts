import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { retryOnFullDisk } from '../core/disk.ts';
import { getErrorMessage, PauseError, UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import type { PauseDetails, RunSpec } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { MachineSettings } from '../core/settings.ts';
import { truncate } from '../core/text.ts';
import type { Usage } from '../core/usage.ts';
import type { OpenRun, OpenRuns } from '../engine/engine.ts';
import { type Progress, progress } from '../engine/progress.ts';
import { RefMovedError } from '../git/refs.ts';
import { Heartbeat } from './heartbeat.ts';

/** What a worker gives all its activities. */
export interface Host {
  machine: MachineSettings;
  runs: OpenRuns;
  /** The one run that a command's own worker serves. */
  only?: string;
}

/** One attempt at one activity. */
export interface Scope extends OpenRun {
  run: RunSpec;
  machine: MachineSettings;
  signal: AbortSignal;
  emit(event: Progress): void;
  notify(text: string): void;
  /** Throws unless this is still the activity's latest attempt. */
  confirm(): Promise<void>;
  /** What the activity has spent, which is reported even if it fails. */
  usage?: Usage;
}

/** The waits before a fault that nothing explains, such as a git remote out of reach, is tried again. Then the run pauses. */
const backOffMilliseconds = [500, 2000, 8000];

/** Runs an activity's work with a heartbeat, and sorts its faults into those to retry and those that pause the run. */
export async function inScope<Result>(
  host: Host,
  run: RunSpec,
  key: string,
  work: (scope: Scope) => Promise<Result>,
): Promise<Result> {
  const activity = Context.current();
  const signal = activity.cancellationSignal;
  const heartbeat = new Heartbeat(activity);
  const notify = (text: string): void => emit({ kind: 'notice', text: truncate(mask(text), 1000) });
  function emit(news: Progress): void {
    const event = { ...news, run: run.id, key };
    heartbeat.add(event);
    progress.emit('event', event);
  }

  let scope: Scope | undefined;
  try {
    // Anything that can reach the server can start a workflow on this queue, and must not thereby get at another run.
    if (
      run.id !== activity.info.workflowExecution?.workflowId ||
      run.id !== (host.only ?? run.id)
    ) {
      throw new UserError(`This worker does not serve the run ${run.id}.`);
    }
    return await retryOnFullDisk(getHomeFolder(), { signal, notify }, () =>
      host.runs.use(run, (open) => {
        scope = {
          ...open,
          run,
          machine: host.machine,
          signal,
          emit,
          notify,
          confirm: () => heartbeat.confirm(),
        };
        return work(scope);
      }),
    );
  } catch (error) {
    signal.throwIfAborted();
    const wait = waitAfter(error, heartbeat.faults);
    const failure = failureOf(error, scope?.usage, wait);
    if (wait !== undefined && !(error instanceof RefMovedError)) {
      notify(`Trying again after a fault: ${failure.message}`);
      heartbeat.countFault();
    }
    throw failure;
  } finally {
    heartbeat.stop();
  }
}

/** Undefined where trying again is of no use. */
function waitAfter(error: unknown, earlierFaults: number): number | undefined {
  if (error instanceof UserError) return undefined;
  // A stale attempt got one last entry in. The next attempt reads it and goes on from there.
  return error instanceof RefMovedError ? 1 : backOffMilliseconds[earlierFaults];
}

function failureOf(
  error: unknown,
  usage: Usage | undefined,
  wait: number | undefined,
): ApplicationFailure {
  const details: PauseDetails = {
    ...(error instanceof PauseError ? error.pause : { kind: 'failure' }),
    usage,
  };
  const failure = ApplicationFailure.create({
    message: truncate(mask(getErrorMessage(error)), 4000),
    type: details.kind,
    nonRetryable: wait === undefined,
    nextRetryDelay: wait,
    details: [details],
  });
  failure.stack =
    error instanceof UserError ? '' : truncate(mask((error as Error).stack ?? ''), 8000);
  return failure;
}
