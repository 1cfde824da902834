import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../activities/open-store.ts';
import type { MachineSettings } from '../pipeline/settings.ts';
import type { RunStatus } from '../workflows/status.ts';
import { deliver } from '../workspace/delivery.ts';
import { readTarget } from '../workspace/run-folder.ts';
import type { Sandbox } from '../workspace/sandbox/index.ts';
import type { TemporalAccess } from './connection.ts';
import { type DescribedRun, localQueueOf, noSuchRun, readRun, type RunRecord, statusOf } from './runs.ts';
import { claimRun, releaseOrphanedWork } from './takeover.ts';
import type { RunningWorker } from './worker.ts';

export interface Session {
  access: TemporalAccess;
  machine: MachineSettings;
  sandbox: () => Promise<Sandbox>;
}

export interface Watcher {
  status(status: RunStatus): void;
  notice(text: string): void;
}

const pollMilliseconds = 400;
/** The worker sees a change a moment before the server has stored it. */
const confirmMilliseconds = 10;

/** Follows one run, and works on it if it is a local one that no other command is working on. */
export class Driver {
  private worker: RunningWorker | undefined;
  private fault: unknown;
  private expectsRest = false;
  private wake = new AbortController();
  private said = '';

  constructor(private readonly session: Session, private readonly id: string, private readonly watcher: Watcher) {
    void session.access.lost.then((error) => this.fail(error));
  }

  /** Resolves when the run has ended, or has paused at a revision later than `after`. */
  async untilRest(after = -1): Promise<RunStatus> {
    const { access, machine } = this.session;
    for (;;) {
      if (this.fault) throw this.fault;
      const run = await this.read();
      if (run) {
        const { status, isOpen, description } = run;
        this.watcher.status(status);
        if (!isOpen && status.outcome !== 'running') return withDelivery(machine, run);
        // A pending task means that a signal has come which the memo does not show yet.
        if (status.outcome === 'paused' && status.revision > after && !description.raw.pendingWorkflowTask) return status;
        if (!this.worker) await (run.queue === localQueueOf(this.id) ? this.takeOver(run) : this.reportOn(run, access));
      }
      await sleep(this.expectsRest ? confirmMilliseconds : pollMilliseconds, undefined, { signal: this.wake.signal }).catch(() => undefined);
      this.wake = new AbortController();
    }
  }

  async close(): Promise<void> {
    await this.worker?.removeWorktrees();
  }

  /** Undefined while the server is out of reach, which may pass. */
  private async read(): Promise<DescribedRun | undefined> {
    const reading = readRun(this.session.access.client, this.id).then((run) => run ?? this.fail(noSuchRun(this.id)));
    return Promise.race([reading, this.session.access.lost.then(() => undefined)]).catch(() => this.say('Waiting for the Temporal server'));
  }

  private async takeOver(run: DescribedRun): Promise<void> {
    if (!claimRun(this.id)) return this.say('Another command is working on this run; watching it');
    const [{ startWorker }] = await Promise.all([import('./worker.ts'), releaseOrphanedWork(this.session.access, run)]);
    this.worker = await startWorker({
      ...this.session,
      queue: run.queue,
      only: this.id,
      onChange: (summary, executions) => {
        this.watcher.status(statusOf(summary, executions));
        this.expectsRest = summary.outcome !== 'running';
        if (this.expectsRest) this.wake.abort();
      },
    });
    this.worker.done.catch((error: unknown) => this.fail(error));
  }

  /** Another process does the work, and what it has to say comes with its heartbeats. */
  private async reportOn({ description, queue, status }: DescribedRun, { client }: TemporalAccess): Promise<void> {
    if (status.revision === 0 && Date.now() - description.startTime.getTime() > 3000) {
      return this.say(`Waiting for a worker. Start one with \`troupe worker --queue ${queue}\``);
    }
    const [payload] = description.raw.pendingActivities?.[0]?.heartbeatDetails?.payloads ?? [];
    if (payload) this.say(client.options.loadedDataConverter.payloadConverter.fromPayload(payload));
  }

  private say(text: string): undefined {
    if (text && text !== this.said) this.watcher.notice((this.said = text));
  }

  private fail(error: unknown): undefined {
    this.fault = error;
    this.wake.abort();
  }
}

/** A worker on another machine cannot reach the user's repository, so the machine that started the run delivers it. */
export async function withDelivery(machine: MachineSettings, { status, summary: { stored } }: RunRecord): Promise<RunStatus> {
  const target = status.branch === null && stored.finishedAt !== null ? await readTarget(status.id) : undefined;
  if (!target || stored.finishedAt === null) return status;
  if (target.delivered?.tip === stored.commit) return { ...status, branch: target.delivered.branch, commit: target.delivered.commit };
  const store = await openStore({ id: status.id, ...stored }, machine);
  return { ...status, ...(await deliver(store, status.id, stored.commit, stored.finishedAt)) };
}
