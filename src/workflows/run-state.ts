import type { Pause, PersonReply } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { ParallelBlock } from '../engine/contract.ts';
import { Board } from './board.ts';
import type { RunInput, RunSummary } from './contract.ts';
import { Pauses } from './pauses.ts';
import { StatusComment } from './status-comment.ts';
import { type Delivered, summarizeRun } from './summary.ts';

export type Ending = Pick<RunSummary, 'outcome' | 'reasons'>;

/** Where a run stands, and how that is made known. */
export class Run {
  readonly board: Board;
  /** Why the plan must end early. */
  stopped: string | null = null;
  delivered: Delivered = {};
  /** Set while stages run side by side. */
  block: ParallelBlock | undefined;
  private readonly pauses: Pauses;
  private readonly comment: StatusComment | undefined;

  /** `input` is kept up to date, so that continue-as-new can pass it on. */
  constructor(readonly input: RunInput) {
    this.board = new Board(input.past);
    this.board.abandonRunning('the run was sent back');
    this.comment = input.run.github && new StatusComment(input);
    this.pauses = new Pauses(({ settings, failing }) => {
      input.run.settings = settings ?? input.run.settings;
      input.failing = failing ?? input.failing;
    });
  }

  apply(changes: Partial<RunState>): void {
    const { state } = this.input;
    this.input.state = {
      ...state,
      ...changes,
      documents: { ...state.documents, ...changes.documents },
      reviews: { ...state.reviews, ...changes.reviews },
      unanswered: { ...state.unanswered, ...changes.unanswered },
    };
  }

  publish(): void {
    const pauses = this.pauses.current;
    // A stage that runs beside a paused one is let finish first.
    const isStill = this.board.running <= pauses.filter(({ kind }) => kind !== 'failure').length;
    this.board.publish(this.summaryWith(isStill ? pausedBy(pauses) : {}));
    this.comment?.update(this.summaryWith(pausedBy(pauses)));
  }

  /** GitHub is told first, here and at the end, since a command leaves with its worker as soon as the memo shows a rest. */
  async pause(pause: Pause): Promise<PersonReply | null> {
    if (this.comment) await this.comment.settle(this.summaryWith(pausedBy([pause])));
    return this.pauses.wait(pause, () => this.publish());
  }

  async end(ending: Ending): Promise<RunSummary> {
    await this.comment?.settle(this.summaryWith(ending));
    return this.board.publish(this.summaryWith(ending));
  }

  async endAsCancelled(): Promise<RunSummary> {
    const ending: Ending = { outcome: 'cancelled', reasons: ['The run was cancelled'] };
    this.board.abandonRunning('cancelled');
    if (this.comment) {
      // While the memo shows a pause, the command that would tell GitHub takes the run to be at rest, and leaves.
      this.board.publish(this.summaryWith({}));
      await this.comment.settleBriefly(this.summaryWith(ending));
    }
    return this.board.publish(this.summaryWith(ending));
  }

  private summaryWith(changes: Partial<RunSummary>): RunSummary {
    return { ...summarizeRun(this.input, this.delivered), ...changes };
  }
}

function pausedBy(pauses: Pause[]): Partial<RunSummary> {
  return pauses[0]
    ? { outcome: 'paused', pause: pauses[0], reasons: pauses.map(({ message }) => message) }
    : {};
}
