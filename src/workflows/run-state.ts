import {
  proxySinks,
  setCurrentDetails,
  upsertMemo,
  upsertSearchAttributes,
} from '@temporalio/workflow';
import { pausedOnRequest } from '../core/replies.ts';
import type { Pause, PersonReply, UserRequests } from '../core/run.ts';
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
import { Signals } from './signals.ts';
import { StatusComment } from './status-comment.ts';
import { describeRun, toSearchAttributes } from './web-ui.ts';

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
  readonly signals: Signals;
  /** The outcome and the pause that the search attributes hold. */
  private indexed = '';
  private readonly comment: StatusComment | undefined;

  /** `input` is kept up to date, so that continue-as-new can pass it on. */
  constructor(readonly input: RunInput) {
    this.stopped = input.sync?.stopped ?? null;
    this.log = new ExecutionLog(input.past);
    this.log.failRunning('the run was sent back');
    this.comment =
      input.run.github && new StatusComment(input, (reason) => (this.stopped ??= reason));
    if (this.told.length > 0)
      upsertMemo({ requests: { told: this.told, isPausing: !!input.isPausing } });
    this.signals = new Signals(this, input.isPausing ?? false);
    this.signals.listen();
  }

  get told(): string[] {
    return this.input.state.told ?? [];
  }

  onRetry({ settings, failing }: RetryRequest): void {
    const { input } = this;
    input.run.settings = settings ?? input.run.settings;
    input.failing = failing ?? input.failing;
  }

  onTell(text: string): void {
    this.apply({ told: [...this.told, text] });
    this.publishRequests();
  }

  /** Puts the user's requests in the memo, where the agents at work read them. */
  publishRequests(): void {
    const requests: UserRequests = { told: this.told, isPausing: this.signals.isPausing };
    this.input.isPausing = requests.isPausing;
    upsertMemo({ requests });
  }

  /** Called between steps. `key` is the id of the next one. */
  async pauseIfAsked(key: string): Promise<void> {
    if (this.signals.isPausing)
      await this.pause({ kind: 'requested', key, message: pausedOnRequest });
  }

  apply(changes: Partial<RunState>): void {
    this.input.state = applyChanges(this.input.state, changes);
  }

  publish(): void {
    const pauses = this.signals.pauses;
    // The run counts as paused only once the stages in parallel with the paused one have ended.
    const isIdle = this.log.runningCount <= pauses.filter(({ kind }) => kind !== 'failure').length;
    this.writeMemo(this.summarize(isIdle ? toPausedSummary(pauses) : {}));
    this.comment?.update(this.summarize(toPausedSummary(pauses)));
  }

  /**
   * Waits for a person. GitHub is updated first, here and in `end`, because a command and its
   * worker exit as soon as the memo says paused or finished.
   */
  async pause(details: Pause): Promise<PersonReply | null> {
    const pause = { ...details, id: ++this.input.past.revision };
    if (this.comment) await this.comment.flush(this.summarize(toPausedSummary([pause])));
    // The user may have resumed the run while its agents were stopping.
    if (pause.kind === 'requested' && !this.signals.isPausing) return null;
    return this.signals.wait(pause, () => this.publish());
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
    this.showInWebUi(summary);
    watcher.changed(summary, past.executions);
    return summary;
  }

  private showInWebUi(summary: RunSummary): void {
    setCurrentDetails(describeRun(summary, this.input));
    const standing = `${summary.outcome} ${summary.pause?.kind}`;
    if (this.input.isSearchable && standing !== this.indexed)
      upsertSearchAttributes(toSearchAttributes(summary));
    this.indexed = standing;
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
