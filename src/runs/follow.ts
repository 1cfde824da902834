import { setTimeout as sleep } from 'node:timers/promises';
import type { HeartbeatDetails } from '../activities/heartbeat.ts';
import type { Publisher } from '../activities/index.ts';
import { UserError } from '../core/errors.ts';
import type { RunStatus } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { progress } from '../engine/progress.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import type { Sandbox } from '../environment/sandbox/index.ts';
import type { TemporalAccess } from '../temporal/connection.ts';
import type { RunningWorker } from '../temporal/worker.ts';
import { type DescribedRun, isLocal, isWaiting, noSuchRun, readRun, statusOf } from './records.ts';
import { fullStatus } from './status.ts';
import { claimRun, ownerOf, releaseOrphanedWork } from './takeover.ts';

/** What a command needs in order to follow runs and to work on them. */
export interface Session {
  access: TemporalAccess;
  machine: MachineSettings;
  sandbox: () => Promise<Sandbox>;
  publisher: Publisher;
}

export interface Watcher {
  status(status: RunStatus): void;
  notice(text: string): void;
}

/** A run that has not changed for a while is read less often, so that many followers do not swamp the server. */
const pollMilliseconds = { least: 400, most: 2000 };
/** The worker sees a change a moment before the server has stored it. */
const confirmMilliseconds = 10;
const pollsBeforeAskingForWorker = 8;

/** Follows one run, and works on it if it is a local one that no other command is working on. */
export class Driver {
  private worker: RunningWorker | undefined;
  private tidying: Promise<void> | undefined;
  private fault: unknown;
  private expectsRest = false;
  private wake = new AbortController();
  private said = '';
  private pollsUnserved = 0;
  private change = { revision: -1, at: performance.now() };
  /** The number of the latest event passed on, for each attempt at an activity. */
  private readonly heard = new Map<string, number>();

  constructor(
    private readonly session: Session,
    private readonly id: string,
    private readonly watcher: Watcher,
  ) {
    const advice = `Nothing is lost: \`troupe resume ${id}\` goes on.`;
    void session.access.lost.then(({ message }) =>
      this.fail(new UserError(`${message} ${advice}`)),
    );
  }

  /** Resolves when the run has ended, or has paused at a revision later than `after`. */
  async untilRest(after = -1): Promise<RunStatus> {
    for (;;) {
      if (this.fault) throw this.fault;
      const run = await this.read();
      if (run) {
        const { status, isOpen, description } = run;
        this.watcher.status(status);
        if (status.revision !== this.change.revision)
          this.change = { revision: status.revision, at: performance.now() };
        if (!isOpen) return fullStatus(this.session.machine, run);
        // A pending task means that a signal has come which the memo does not show yet.
        if (
          status.outcome === 'paused' &&
          status.revision > after &&
          !description.raw.pendingWorkflowTask
        )
          return status;
        if (!this.worker) await this.attend(run);
      }
      await sleep(this.pollInterval, undefined, { signal: this.wake.signal }).catch(
        () => undefined,
      );
      this.wake = new AbortController();
      this.expectsRest &&= run?.status.outcome !== 'paused';
    }
  }

  async close(): Promise<void> {
    await this.tidying;
    await this.worker?.removeWorktrees();
  }

  private get pollInterval(): number {
    if (this.expectsRest) return confirmMilliseconds;
    return Math.min(
      pollMilliseconds.most,
      Math.max(pollMilliseconds.least, (performance.now() - this.change.at) / 5),
    );
  }

  /** Undefined while the server is out of reach, which may pass. */
  private async read(): Promise<DescribedRun | undefined> {
    const reading = readRun(this.session.access.client, this.id).then(
      (run) => run ?? this.fail(noSuchRun(this.id)),
    );
    return Promise.race([reading, this.session.access.lost.then(() => undefined)]).catch(() =>
      this.say('Waiting for the Temporal server'),
    );
  }

  private async attend(run: DescribedRun): Promise<void> {
    if (isLocal(run) && claimRun(this.id)) return this.takeOver(run.queue);
    if (isLocal(run))
      this.say(
        `Another command (process ${ownerOf(this.id) ?? 'ending'}) is working on this run; watching it`,
      );
    else this.noteIfUnserved(run);
    this.relayProgress(run);
  }

  private async takeOver(queue: string): Promise<void> {
    this.tidying = removeAbandonedWork(this.id);
    const [{ startWorker }] = await Promise.all([
      import('../temporal/worker.ts'),
      releaseOrphanedWork(this.session.access, this.id),
    ]);
    this.worker = await startWorker({
      ...this.session,
      queue,
      only: this.id,
      onChange: (summary, executions) => {
        this.watcher.status(statusOf(summary, executions));
        this.expectsRest = summary.outcome !== 'running';
        if (this.expectsRest) this.wake.abort();
      },
    });
    this.worker.done.catch((error: unknown) => this.fail(error));
  }

  private noteIfUnserved({ description: { raw }, queue }: DescribedRun): void {
    const tasks = [
      ...(raw.pendingActivities ?? []),
      ...(raw.pendingWorkflowTask ? [raw.pendingWorkflowTask] : []),
    ];
    this.pollsUnserved = tasks.length > 0 && tasks.every(isWaiting) ? this.pollsUnserved + 1 : 0;
    if (this.pollsUnserved !== pollsBeforeAskingForWorker) return;
    this.say(`Waiting for a free worker. \`troupe worker --queue ${queue}\` starts one`);
  }

  /** Another process does the work, and what it has to say comes with its heartbeats. */
  private relayProgress({ description }: DescribedRun): void {
    const { payloadConverter } = this.session.access.client.options.loadedDataConverter;
    for (const { activityId, heartbeatDetails } of description.raw.pendingActivities ?? []) {
      const [payload] = heartbeatDetails?.payloads ?? [];
      if (!payload) continue;
      const { attempt, events } = payloadConverter.fromPayload<HeartbeatDetails>(payload);
      const source = `${description.runId} ${activityId} ${attempt}`;
      for (const { number, event } of events.filter(
        ({ number }) => number > (this.heard.get(source) ?? 0),
      )) {
        progress.emit('event', event);
        this.heard.set(source, number);
      }
    }
  }

  private say(text: string): undefined {
    if (text !== this.said) this.watcher.notice(text);
    this.said = text;
  }

  private fail(error: unknown): undefined {
    this.fault = error;
    this.wake.abort();
  }
}
