import type { Client } from '@temporalio/client';
import type { Notify } from '../core/errors.ts';
import type { RunStatus } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import { getFirstLine, truncate } from '../core/text.ts';
import type { DescribedRun } from './records.ts';

// A workflow task fails when the workflow's code throws, or no longer replays the run's history.
// Temporal then tries it again for ever, and the memo does not change. troupe shows that as a
// pause.
//
// Only a task's first attempt leaves its result in the history. Any new event makes the next
// attempt a first attempt again.

/** In `Pause.key`, where other pauses have the id of a step. */
const pauseKey = 'workflow';
/** The workflow has no handler for this signal: it only adds an event to the history. */
const recheckSignal = 'recheck';
/** One failure may be chance, such as a connection that broke while the worker read the history. */
const minFailures = 2;
/** `WorkflowTaskFailedCause`: an event arrived as the workflow was ending, which is no error. */
const unhandledCommand = 1;
const maxErrorLength = 2000;

/** What the history says about the attempts at the pending workflow task. */
interface Attempts {
  /** The number of the current attempt. */
  attempt: number;
  failures: { eventId: number; message: string }[];
  timeouts: number;
}

export function isWorkflowFailure({ pause }: RunStatus): boolean {
  return pause?.key === pauseKey;
}

/** Returns the error with which the run's workflow task last failed, if it keeps failing. */
export async function readWorkflowError(
  client: Client,
  run: DescribedRun,
): Promise<string | undefined> {
  const { attempt, failures } = await readAttempts(client, run);
  const isRepeated = failures.length >= minFailures || attempt > minFailures;
  return isRepeated ? failures.at(-1)?.message : undefined;
}

export function withWorkflowError(status: RunStatus, error: string): RunStatus {
  const message = [
    `The run's workflow cannot continue: ${error}`,
    'Nothing is lost. Either this troupe cannot replay what another version started, or it has a bug.',
    'Use the version that started the run, or a fixed one, also for any `troupe worker`.',
  ].join('\n');
  const pause = { kind: 'failure', key: pauseKey, message } as const;
  return { ...status, outcome: 'paused', pause, reasons: [message] };
}

/**
 * Tells a follower when the run's workflow task fails now, as opposed to before it began to follow.
 */
export class WorkflowTaskMonitor {
  private start: { workflowRunId: string; eventId: number } | undefined;
  private lastChecked = '';
  private lastSignalled = '';

  constructor(
    private readonly client: Client,
    private readonly notify: Notify,
  ) {}

  /** Takes each reading of the run, and returns the error once it is certain. */
  async check(run: DescribedRun): Promise<string | undefined> {
    const { workflowRunId, description, status } = run;
    this.start ??= { workflowRunId, eventId: description.historyLength };
    const reading = `${workflowRunId} ${description.historyLength} ${getAttempt(run)}`;
    if (reading === this.lastChecked) return undefined;

    const { attempt, failures, timeouts } = await readAttempts(this.client, run);
    const last = failures.at(-1);
    if (last) {
      const isNew = workflowRunId !== this.start.workflowRunId || last.eventId > this.start.eventId;
      if (isNew && failures.length >= minFailures) return last.message;
      this.notify(
        `Waiting for a new attempt at a workflow task that failed: ${getFirstLine(last.message, 200)}`,
      );
    }

    // Time-outs alone are no error, but one can hide the failure of every later attempt. Each makes
    // the signal wait for one more attempt, since Temporal gives later attempts more time.
    const results = `${workflowRunId} ${last?.eventId} ${timeouts}`;
    if (attempt > timeouts + 1 && results !== this.lastSignalled) {
      await this.client.workflow.getHandle(status.id, workflowRunId).signal(recheckSignal);
      this.lastSignalled = results;
    }
    this.lastChecked = reading;
    return undefined;
  }
}

function getAttempt({ description }: DescribedRun): number {
  return description.raw.pendingWorkflowTask?.attempt ?? 1;
}

async function readAttempts(client: Client, run: DescribedRun): Promise<Attempts> {
  const attempt = getAttempt(run);
  if (!run.isOpen || attempt <= 1) return { attempt: 1, failures: [], timeouts: 0 };
  const history = await client.workflow.getHandle(run.status.id, run.workflowRunId).fetchHistory();
  const all = history.events ?? [];
  const events = all.slice(
    all.findLastIndex((event) => event.workflowTaskCompletedEventAttributes) + 1,
  );
  const failures = events.flatMap(({ eventId, workflowTaskFailedEventAttributes: failed }) => {
    if (!failed || failed.cause === unhandledCommand) return [];
    const message = failed.failure?.message || `cause ${failed.cause}`;
    return { eventId: Number(eventId), message: truncate(mask(message), maxErrorLength) };
  });
  const timeouts = events.filter((event) => event.workflowTaskTimedOutEventAttributes).length;
  return { attempt, failures, timeouts };
}
