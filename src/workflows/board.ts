import { proxySinks, upsertMemo } from '@temporalio/workflow';
import type { StageStep } from '../core/plan.ts';
import type { Execution } from '../core/run.ts';
import type { Spending, Usage } from '../core/usage.ts';
import type { ParallelBlock } from '../engine/contract.ts';
import type { RunLog, RunSinks, RunSummary } from './contract.ts';

const pageSize = 10;
/** Keeps the memo and the input of continue-as-new well under Temporal's 2 MB. */
const maxExecutions = 2000;
const nothing: Usage = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, usd: 0 };

const { watcher } = proxySinks<RunSinks>();

/** The record of a run's executions, kept in the memo so that it can be read with no worker alive. */
export class Board {
  private readonly changedPages = new Set<number>();

  constructor(readonly past: RunLog) {
    past.executions.forEach((_, index) => this.changedPages.add(pageOf(past.forgotten + index)));
  }

  get running(): number {
    return this.past.executions.filter((execution) => execution.status === 'running').length;
  }

  /** For a `parallel` block that is about to begin. */
  nextBlock(): ParallelBlock {
    const { forgotten, executions, spent } = this.past;
    return { firstExecution: forgotten + executions.length, spentBefore: spent };
  }

  /** Returns the execution's number. */
  begin({ key, name }: StageStep, iteration: number): number {
    const { past } = this;
    if (past.executions.length >= maxExecutions) {
      this.changedPages.add(pageOf(past.forgotten));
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
      usage: nothing,
    });
    const number = past.forgotten + past.executions.length - 1;
    this.changedPages.add(pageOf(number));
    return number;
  }

  end(number: number, ending: Pick<Execution, 'status' | 'note'> & Partial<Execution>): void {
    this.change(number, { ...ending, endedAt: Date.now() });
  }

  /** An activity reports all that its execution has spent, so this replaces the earlier figure. */
  setUsage(number: number, usage: Usage): void {
    this.past.spent = added(this.spentBesides(number), usage, 1);
    this.change(number, { usage });
  }

  /** A retry goes on with the journals of the execution that failed, and so takes over what they cost. */
  beginRetryOf(failed: number, step: StageStep): number {
    const { iteration, usage } = this.at(failed);
    this.setUsage(failed, nothing);
    const number = this.begin(step, iteration);
    this.setUsage(number, usage);
    return number;
  }

  spentBesides(number: number): Spending {
    return added(this.past.spent, this.at(number).usage, -1);
  }

  at(number: number): Execution {
    return this.past.executions[number - this.past.forgotten] as Execution;
  }

  abandonRunning(note: string): void {
    for (const [index, { status }] of this.past.executions.entries()) {
      if (status === 'running') this.end(this.past.forgotten + index, { status: 'failed', note });
    }
  }

  publish(current: RunSummary): RunSummary {
    const { forgotten, executions } = this.past;
    const summary = { ...current, revision: ++this.past.revision };
    const pages = [...this.changedPages].map((page) => {
      const first = page * pageSize - forgotten;
      return [`stages-${page}`, first < 0 ? null : executions.slice(first, first + pageSize)];
    });
    this.changedPages.clear();
    upsertMemo({ troupe: summary, ...Object.fromEntries(pages) });
    watcher.changed(summary, executions);
    return summary;
  }

  private change(number: number, changes: Partial<Execution>): void {
    Object.assign(this.at(number), changes);
    this.changedPages.add(pageOf(number));
  }
}

function pageOf(number: number): number {
  return Math.floor(number / pageSize);
}

function added(spent: Spending, usage: Usage, sign: 1 | -1): Spending {
  const unpricedTokens = usage.usd === null ? usage.inputTokens + usage.outputTokens : 0;
  const amounts: Spending = { ...usage, usd: usage.usd ?? 0, unpricedTokens };
  const keys = Object.keys(spent) as (keyof Spending)[];
  return {
    ...spent,
    ...Object.fromEntries(keys.map((key) => [key, spent[key] + sign * amounts[key]])),
  };
}
