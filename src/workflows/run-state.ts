import { condition, defineSignal, proxySinks, setHandler, upsertMemo } from '@temporalio/workflow';
import type { Pause, PersonReply } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { ParallelBlock } from '../engine/contract.ts';
import {
  type Delivered,
  type RetryRequest,
  type RunInput,
  type RunSinks,
  type RunSummary,
  summarizeRun,
} from './contract.ts';
import { ExecutionLog } from './execution-log.ts';
import { applyChanges } from './rules.ts';
import { StatusComment } from './status-comment.ts';

const { watcher } = proxySinks<RunSinks>();

export type Ending = Pick<RunSummary, 'outcome' | 'reasons'>;

/** A run's current state, which it publishes to the memo and to GitHub. */
export class Run {
  readonly log: ExecutionLog;
  /** Why the plan must end early. */
  stopped: string | null;
  delivered: Delivered = {};
  /** Set while stages run in parallel. */
  block: ParallelBlock | undefined;
  private readonly pauses: Pauses;
  private readonly comment: StatusComment | undefined;

  /** `input` is kept up to date, so that continue-as-new can pass it on. */
  constructor(readonly input: RunInput) {
    this.stopped = input.sync?.stopped ?? null;
    this.log = new ExecutionLog(input.past);
    this.log.failRunning('the run was sent back');
    this.comment = input.run.github && new StatusComment(input);
    this.pauses = new Pauses(({ settings, failing }) => {
      input.run.settings = settings ?? input.run.settings;
      input.failing = failing ?? input.failing;
    });
  }

  apply(changes: Partial<RunState>): void {
    this.input.state = applyChanges(this.input.state, changes);
  }

  publish(): void {
    const pauses = this.pauses.current;
    // The run counts as paused only once the stages in parallel with the paused one have ended.
    const isIdle = this.log.runningCount <= pauses.filter(({ kind }) => kind !== 'failure').length;
    this.writeMemo(this.summarize(isIdle ? toPausedSummary(pauses) : {}));
    this.comment?.update(this.summarize(toPausedSummary(pauses)));
  }

  /**
   * Waits for a person. GitHub is updated first, here and in `end`, because a command and its
   * worker exit as soon as the memo says paused or finished.
   */
  async pause(pause: Pause): Promise<PersonReply | null> {
    if (this.comment) await this.comment.flush(this.summarize(toPausedSummary([pause])));
    return this.pauses.wait(pause, () => this.publish());
  }

  async end(ending: Ending): Promise<RunSummary> {
    await this.comment?.flush(this.summarize(ending));
    return this.writeMemo(this.summarize(ending));
  }

  async endAsCancelled(): Promise<RunSummary> {
    const ending: Ending = { outcome: 'cancelled', reasons: ['The run was cancelled'] };
    this.log.failRunning('cancelled');
    if (this.comment) {
      // Clear the pause from the memo, or the command would exit before it has updated GitHub.
      this.writeMemo(this.summarize({}));
      await this.comment.flushWithTimeout(this.summarize(ending));
    }
    return this.writeMemo(this.summarize(ending));
  }

  private writeMemo(current: RunSummary): RunSummary {
    const { past } = this.input;
    const summary = { ...current, revision: ++past.revision };
    upsertMemo({ troupe: summary, ...this.log.takeChangedPages() });
    watcher.changed(summary, past.executions);
    return summary;
  }

  private summarize(changes: Partial<RunSummary>): RunSummary {
    return { ...summarizeRun(this.input, this.delivered), ...changes };
  }
}

function toPausedSummary(pauses: Pause[]): Partial<RunSummary> {
  return pauses[0]
    ? { outcome: 'paused', pause: pauses[0], reasons: pauses.map(({ message }) => message) }
    : {};
}

interface PendingPause {
  pause: Pause;
  /** Null once a retry has come. */
  reply?: PersonReply | null;
}

/** A run's open pauses, and the signals that end them. A signal that fits no pause is ignored. */
export class Pauses {
  private readonly waiting = new Set<PendingPause>();

  constructor(onRetry: (request: RetryRequest) => void) {
    setHandler(defineSignal<[RetryRequest?]>('retry'), (request) => {
      const failures = this.open.filter(
        ({ pause }) => pause.kind !== 'approval' && pause.kind !== 'question',
      );
      if (failures.length > 0) onRetry(request ?? {});
      for (const failure of failures) failure.reply = null;
    });
    setHandler(defineSignal('approve'), () => this.reply('approval', { kind: 'approve' }));
    setHandler(defineSignal<[string?]>('reject'), (text) => {
      this.reply('approval', { kind: 'reject', text: String(text ?? 'Rejected.') });
    });
    setHandler(defineSignal<[string?]>('answer'), (text) =>
      this.reply('question', { kind: 'answer', text: String(text ?? '') }),
    );
  }

  get current(): Pause[] {
    return this.open.map(({ pause }) => pause);
  }

  /** Waits for the reply to a pause. `onListed` is called once the pause is in `current`. */
  async wait(pause: Pause, onListed: () => void): Promise<PersonReply | null> {
    const waiting: PendingPause = { pause };
    this.waiting.add(waiting);
    onListed();
    try {
      await condition(() => waiting.reply !== undefined);
      return waiting.reply ?? null;
    } finally {
      this.waiting.delete(waiting);
    }
  }

  private get open(): PendingPause[] {
    return [...this.waiting].filter(({ reply }) => reply === undefined);
  }

  private reply(kind: Pause['kind'], reply: PersonReply): void {
    const waiting = this.open.find(({ pause }) => pause.kind === kind);
    if (waiting) waiting.reply = reply;
  }
}
