import type { StageStep } from '../core/plan.ts';
import type { Execution } from '../core/run.ts';
import type { Spending, Usage } from '../core/usage.ts';
import type { ParallelBlock } from '../engine/contract.ts';
import type { RunLog, RunMemo } from './contract.ts';

const pageSize = 10;
/** Keeps the memo and the input of continue-as-new well under Temporal's 2 MB. */
const maxExecutions = 2000;
const noUsage: Usage = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, usd: 0 };

/** The log of a run's executions. It is kept in the memo, so it can be read without a worker. */
export class ExecutionLog {
  private readonly changedPages = new Set<number>();

  constructor(readonly past: RunLog) {
    past.executions.forEach((_, index) => this.changedPages.add(getPage(past.forgotten + index)));
  }

  get runningCount(): number {
    return this.past.executions.filter((execution) => execution.status === 'running').length;
  }

  /** Describes the `parallel` block that is about to begin. */
  describeNextBlock(): ParallelBlock {
    const { forgotten, executions, spent } = this.past;
    return { firstExecution: forgotten + executions.length, spentBefore: spent };
  }

  /** Adds a running execution, and returns its number. */
  begin({ key, name }: StageStep, iteration: number): number {
    const { past } = this;
    if (past.executions.length >= maxExecutions) {
      this.changedPages.add(getPage(past.forgotten));
      past.forgotten += past.executions.splice(0, pageSize).length;
    }
    const times = { startedAt: Date.now(), endedAt: null };
    past.executions.push({
      key,
      name,
      iteration,
      status: 'running',
      verdict: null,
      note: '',
      ...times,
      usage: noUsage,
    });
    const number = past.forgotten + past.executions.length - 1;
    this.changedPages.add(getPage(number));
    return number;
  }

  end(number: number, ending: Pick<Execution, 'status' | 'note'> & Partial<Execution>): void {
    this.update(number, { ...ending, endedAt: Date.now() });
  }

  /** An activity reports all that its execution has spent, so this replaces the earlier figure. */
  setUsage(number: number, usage: Usage): void {
    this.past.spent = addUsage(this.getOtherSpending(number), usage, 1);
    this.update(number, { usage });
  }

  /**
   * Adds the retry of a failed execution. It reuses that one's journals, so it takes over its
   * usage.
   */
  beginRetry(failed: number, step: StageStep): number {
    const { iteration, usage } = this.get(failed);
    this.setUsage(failed, noUsage);
    const number = this.begin(step, iteration);
    this.setUsage(number, usage);
    return number;
  }

  getOtherSpending(number: number): Spending {
    return addUsage(this.past.spent, this.get(number).usage, -1);
  }

  get(number: number): Execution {
    return this.past.executions[number - this.past.forgotten] as Execution;
  }

  failRunning(note: string): void {
    for (const [index, { status }] of this.past.executions.entries()) {
      if (status === 'running') this.end(this.past.forgotten + index, { status: 'failed', note });
    }
  }

  /** The memo's pages that have changed since the last call. */
  takeChangedPages(): Omit<RunMemo, 'troupe'> {
    const { forgotten, executions } = this.past;
    const pages = [...this.changedPages].map((page) => {
      const first = page * pageSize - forgotten;
      return [`stages-${page}`, first < 0 ? null : executions.slice(first, first + pageSize)];
    });
    this.changedPages.clear();
    return Object.fromEntries(pages);
  }

  private update(number: number, changes: Partial<Execution>): void {
    Object.assign(this.get(number), changes);
    this.changedPages.add(getPage(number));
  }
}

function getPage(number: number): number {
  return Math.floor(number / pageSize);
}

function addUsage(spent: Spending, usage: Usage, sign: 1 | -1): Spending {
  const isUnpriced = usage.usd === null;
  const amounts: Required<Spending> = {
    ...usage,
    usd: usage.usd ?? 0,
    unpricedTokens: isUnpriced ? usage.inputTokens + usage.outputTokens : 0,
    unpricedCachedTokens: isUnpriced ? usage.cachedTokens : 0,
    unpricedOutputTokens: isUnpriced ? usage.outputTokens : 0,
  };
  const keys = Object.keys(amounts) as (keyof Spending)[];
  return {
    ...spent,
    ...Object.fromEntries(keys.map((key) => [key, (spent[key] ?? 0) + sign * amounts[key]])),
  };
}
