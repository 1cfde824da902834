import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { messageOf, UserError } from '../errors.ts';
import type { Usage } from '../models/model.ts';
import type { MachineSettings } from '../pipeline/settings.ts';
import { mask } from '../secrets.ts';
import { clipped } from '../text.ts';
import type { PauseDetails, RunSpec } from './contract.ts';
import type { OpenRun, OpenRuns } from './open-runs.ts';
import { PauseError } from './pause.ts';
import { type Progress, progress } from './progress.ts';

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
  /** What the activity has spent, which is reported even if it fails. */
  usage?: Usage;
}

const heartbeatMilliseconds = 1000;
const attemptsAtUnknownFaults = 3;

/** Runs an activity's work with a heartbeat, and sorts its faults into those to retry and those that pause the run. */
export async function inScope<Result>(host: Host, run: RunSpec, key: string, work: (scope: Scope) => Promise<Result>): Promise<Result> {
  const activity = Context.current();
  let latestNotice = '';
  const heartbeat = setInterval(() => activity.heartbeat(latestNotice), heartbeatMilliseconds);
  const emit = (event: Progress): void => void progress.emit('event', { ...event, run: run.id, key });
  const notify = (text: string): void => emit({ kind: 'notice', text: (latestNotice = clipped(mask(text), 1000)) });

  let scope: Scope | undefined;
  try {
    // Anything that can reach the server can start a workflow on this queue, and must not thereby get at another run.
    if (run.id !== activity.info.workflowExecution?.workflowId || run.id !== (host.only ?? run.id)) {
      throw new UserError(`This worker does not serve the run ${run.id}.`);
    }
    return await host.runs.use(run, (open) => {
      scope = { ...open, run, machine: host.machine, signal: activity.cancellationSignal, emit, notify };
      return work(scope);
    });
  } catch (error) {
    activity.cancellationSignal.throwIfAborted();
    const details: PauseDetails = { ...(error instanceof PauseError ? error.pause : { kind: 'failure' }), usage: scope?.usage };
    const failure = ApplicationFailure.create({
      message: clipped(mask(messageOf(error)), 4000),
      type: details.kind,
      nonRetryable: error instanceof UserError || activity.info.attempt >= attemptsAtUnknownFaults,
      details: [details],
    });
    failure.stack = mask((error as Error).stack ?? '');
    if (!failure.nonRetryable) notify(`Trying again after a fault: ${failure.message}`);
    throw failure;
  } finally {
    clearInterval(heartbeat);
  }
}
