import { setTimeout as sleep } from 'node:timers/promises';
import type { HeartbeatDetails } from '../activities/heartbeat.ts';
import { UserError } from '../core/errors.ts';
import type { RunStatus } from '../core/run.ts';
import { progress, type ProgressEvent } from '../engine/progress.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import type { IdleWorker, RunningWorker } from '../temporal/worker.ts';
import { isWaitingForEarlierRun, startAfterEarlierRun } from './after.ts';
import { listBackgroundProcesses } from './background.ts';
import { readMergeRequest } from './base.ts';
import { toStatus } from './memo.ts';
import {
  type DescribedRun,
  hasOnlyScheduledWork,
  isLocal,
  isPaused,
  NoSuchRunError,
  readRun,
} from './records.ts';
import { createOwnWorker, type Session } from './session.ts';
import { readFullStatus } from './status.ts';
import { findOwnerPid, lockRun, releaseOrphanedWork, unlockRun } from './takeover.ts';
import { withWorkflowError, WorkflowTaskMonitor } from './workflow-failure.ts';

export interface RunListener {
  /** Called with each newer status. */
  onStatus(status: RunStatus): void;
  /** Called with what happens inside the stages. */
  onProgress(event: ProgressEvent): void;
  /** Called when the follower has to wait for something. */
  onNotice(text: string): void;
}

/** A run that has not changed for a while is read less often, to spare the server. */
const pollMilliseconds = { min: 400, max: 2000 };
/** The worker sees a change a moment before the server has stored it. */
const confirmMilliseconds = 10;
const pollsBeforeAskingForWorker = 8;
/** How long a follower that has stopped working leaves the run to the command that continued it. */
const handOverMilliseconds = 3000;

/**
 * Follows one run. If it is a local run that no other process works on, this process takes it over.
 * A long-lived front end leaves that work to `continueInBackground`.
 */
export class RunFollower {
  private readonly monitor: WorkflowTaskMonitor;
  private worker: RunningWorker | undefined;
  private cleanup: Promise<void> | undefined;
  private error: unknown;
  private latest: RunStatus | undefined;
  private changedAt = performance.now();
  private isAboutToStop = false;
  private isClosed = false;
  private isOnQueue = false;
  private wake = new AbortController();
  private lastNotice = '';
  private pollsWithoutWorker = 0;
  /** Set once it has stopped working: when it last saw the run paused. */
  private pausedAt: number | undefined;
  /** The revision at which it told the run how the one before it has ended. */
  private startedAtRevision: number | undefined;
  /** The number of the latest event passed on, for each attempt at an activity. */
  private readonly relayed = new Map<string, number>();

  constructor(
    private readonly session: Session,
    private readonly id: string,
    private readonly listener: RunListener,
    private idleWorker?: Promise<IdleWorker>,
  ) {
    this.monitor = new WorkflowTaskMonitor(session.access.client, (text) => this.notify(text));
    progress.on('event', this.forwardProgress);
    const advice = `Nothing is lost: \`troupe resume ${id}\` continues the run.`;
    void session.access.lost.then(({ message }) =>
      this.fail(new UserError(`${message} ${advice}`)),
    );
  }

  /**
   * Resolves when the run has ended, has paused at a revision later than `after`, or its workflow
   * fails.
   */
  async waitForPauseOrEnd(after = -1): Promise<RunStatus> {
    await this.takeOverNewRun();
    for (;;) {
      if (this.isClosed && this.latest) return this.latest;
      if (this.error) throw this.error;
      const run = await this.read();
      const result = run && (await this.handleReading(run, after));
      if (result) return result;
      await sleep(this.pollInterval, undefined, { signal: this.wake.signal }).catch(
        () => undefined,
      );
      this.wake = new AbortController();
      this.isAboutToStop &&= run?.status.outcome !== 'paused';
    }
  }

  /** Whether this process has the run, or follows one that workers serve. */
  get isInCharge(): boolean {
    return this.worker !== undefined || this.isOnQueue;
  }

  /**
   * Frees a run that has paused or ended. The command that continues it then does the work, with
   * the keys in its own environment. This process takes over again only if none does.
   */
  async stopWorking(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    this.pausedAt = performance.now();
    worker?.drain();
    await Promise.all([worker?.done, this.cleanup]);
    await worker?.removeWorktrees();
    unlockRun(this.id);
  }

  /** Stops following, and removes the checkouts that this process made. */
  async close(): Promise<void> {
    this.isClosed = true;
    progress.off('event', this.forwardProgress);
    await this.cleanup;
    await this.worker?.removeWorktrees();
  }

  private get pollInterval(): number {
    if (this.isAboutToStop) return confirmMilliseconds;
    const { min, max } = pollMilliseconds;
    return Math.min(max, Math.max(min, (performance.now() - this.changedAt) / 5));
  }

  /** Returns undefined while the server is out of reach. */
  private async read(): Promise<DescribedRun | undefined> {
    const { client, lost } = this.session.access;
    const reading = readRun(client, this.id).then(
      (run) => run ?? this.fail(new NoSuchRunError(this.id)),
    );
    return Promise.race([reading, lost.then(() => undefined)]).catch(() =>
      this.notify('Waiting for the Temporal server'),
    );
  }

  /** Returns the status if there is no more to wait for. */
  private async handleReading(run: DescribedRun, after: number): Promise<RunStatus | undefined> {
    const { status, isOpen } = run;
    this.isOnQueue = !isLocal(run);
    const { machine } = this.session;
    this.update(status);
    if (!isOpen) return this.handleEnd(run);
    if (isPaused(run) && status.revision > after) return status;
    if (this.isLeftToOthers(run)) return undefined;
    if (status.outcome === 'running') await this.startIfEarlierRunEnded(run);

    // If the server has just gone or the run has just ended, the next reading says so.
    const error = await this.monitor.check(run).catch(() => undefined);
    if (error !== undefined) return withWorkflowError(await readFullStatus(machine, run), error);
    if (!this.worker) await this.takeOverOrWatch(run);
    return undefined;
  }

  private isLeftToOthers(run: DescribedRun): boolean {
    if (this.pausedAt === undefined) return false;
    const isQueued = listBackgroundProcesses().some(({ id }) => id === this.id);
    if (isPaused(run) || isQueued) this.pausedAt = performance.now();
    if (performance.now() - this.pausedAt > handOverMilliseconds) this.pausedAt = undefined;
    return this.pausedAt !== undefined;
  }

  private async startIfEarlierRunEnded(run: DescribedRun): Promise<void> {
    const { after, revision } = run.status;
    if (after === undefined || this.startedAtRevision === revision || !this.isInCharge) return;
    if (await isWaitingForEarlierRun(this.session, run).catch(() => true))
      return this.notify(`Waiting for ${after} to end green`);
    await startAfterEarlierRun(this.session, run);
    this.startedAtRevision = revision;
  }

  /** Returns the final status, unless the run has yet to be merged, or synced for its delivery. */
  private async handleEnd(run: DescribedRun): Promise<RunStatus | undefined> {
    const { session, id } = this;
    if ((await readMergeRequest(id))?.isPending) {
      await (await import('./sync.ts')).continueMerge(session, id);
      return undefined;
    }
    const status = await readFullStatus(session.machine, run);
    if (status.branch !== null || status.base?.state !== 'moved') return status;
    if (lockRun(id)) await (await import('./sync.ts')).syncRun(session, run);
    return undefined;
  }

  private update(status: RunStatus): void {
    if (this.latest && status.revision <= this.latest.revision) return;
    this.latest = status;
    this.changedAt = performance.now();
    this.listener.onStatus(status);
  }

  private async takeOverOrWatch(run: DescribedRun): Promise<void> {
    if (!isLocal(run)) this.notifyIfNoWorker(run);
    else if (lockRun(this.id)) return this.takeOver();
    else {
      const pid = findOwnerPid(this.id) ?? 'ending';
      this.notify(`Another command (process ${pid}) is working on this run; watching it`);
    }
    this.relayHeartbeats(run);
  }

  /** A run that this process has just started needs no reading first, and has left no work behind. */
  private async takeOverNewRun(): Promise<void> {
    const { idleWorker } = this;
    this.idleWorker = undefined;
    if (idleWorker && lockRun(this.id)) this.startWorking(await idleWorker);
  }

  private async takeOver(): Promise<void> {
    this.cleanup = removeAbandonedWork(this.id);
    const [idle] = await Promise.all([
      createOwnWorker(this.session, this.id),
      releaseOrphanedWork(this.session.access, this.id),
    ]);
    this.startWorking(idle);
  }

  private startWorking(idle: IdleWorker): void {
    this.worker = idle.start((summary, executions) => {
      if (summary.id !== this.id) return;
      this.update(toStatus(summary, executions));
      this.isAboutToStop = summary.outcome !== 'running';
      if (this.isAboutToStop) this.wake.abort();
    });
    this.worker.done.catch((error: unknown) => this.fail(error));
  }

  private notifyIfNoWorker(run: DescribedRun): void {
    const { queue } = run;
    this.pollsWithoutWorker = hasOnlyScheduledWork(run) ? this.pollsWithoutWorker + 1 : 0;
    if (this.pollsWithoutWorker === pollsBeforeAskingForWorker)
      this.notify(`Waiting for a free worker. \`troupe worker --queue ${queue}\` starts one`);
  }

  private readonly forwardProgress = (event: ProgressEvent): void => {
    if (event.run === this.id) this.listener.onProgress(event);
  };

  /**
   * Passes on the progress of stages that another process runs, which comes with its heartbeats.
   */
  private relayHeartbeats({ description }: DescribedRun): void {
    const { payloadConverter } = this.session.access.client.options.loadedDataConverter;
    for (const { activityId, heartbeatDetails } of description.raw.pendingActivities ?? []) {
      const [payload] = heartbeatDetails?.payloads ?? [];
      if (!payload) continue;
      const { attempt, events } = payloadConverter.fromPayload<HeartbeatDetails>(payload);
      const source = `${description.runId} ${activityId} ${attempt}`;
      for (const { number, event } of events) {
        if (number <= (this.relayed.get(source) ?? 0)) continue;
        this.listener.onProgress(event);
        this.relayed.set(source, number);
      }
    }
  }

  private notify(text: string): undefined {
    if (text !== this.lastNotice) this.listener.onNotice(text);
    this.lastNotice = text;
  }

  private fail(error: unknown): undefined {
    this.error = error;
    this.wake.abort();
  }
}
