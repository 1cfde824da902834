import type { Plan, Position } from '../core/plan.ts';
import type { Execution, RunSpec, RunStatus } from '../core/run.ts';
import type { ProjectSettings } from '../core/settings.ts';
import type { NewBase, RunState, TestPolicy } from '../core/state.ts';
import type { Spending } from '../core/usage.ts';

// What passes between the workflow and its clients. All of it is stored in histories.

export interface RunInput {
  title: string;
  /** For display only. */
  repo: string;
  /** The run's page in the dashboard of the home that started it. It holds no token. */
  dashboardUrl?: string;
  plan: Plan;
  run: RunSpec;
  failing: TestPolicy['failing'];
  state: RunState;
  /** The server knows troupe's search attributes. Setting an unknown one would stop the workflow. */
  isSearchable?: boolean;
  /** The run that has yet to end green, and to give this one its base. */
  after?: string;
  /** The user asked for a pause just before continue-as-new. */
  isPausing?: boolean;
  /** Where to continue, after continue-as-new or `retry --from`. */
  from?: Position;
  /** The workflow that `retry --from` replaced. */
  sentBackFrom?: string;
  /** Set for a finished run that only syncs and finishes again. `stopped` is as it was then. */
  sync?: { onto: NewBase; stopped: string | null };
  past: RunLog;
}

/** The `after` signal's argument: the base in this run's store, or why there is none. */
export type AfterResult = { base: string } | { error: string };

/** What a run has done so far. */
export interface RunLog {
  revision: number;
  spent: Spending;
  /** The latest executions. `forgotten` counts the earlier ones that were dropped. */
  executions: Execution[];
  forgotten: number;
}

/** The `retry` signal's argument. With none, as from the Web UI, the run continues unchanged. */
export interface RetryRequest {
  settings?: ProjectSettings;
  failing?: TestPolicy['failing'];
}

/**
 * The memo's `troupe` key. Executions are under `stages-N` keys, a page each, so that a change
 * rewrites one small page.
 */
export interface RunSummary extends Omit<RunStatus, 'stages' | 'usage' | 'warnings' | 'mutants'> {
  warnings?: string[];
  mutants?: RunStatus['mutants'];
  version: 1;
  /** For people who read the memo. `spent.usd` leaves out the calls that have no known price. */
  cost?: string;
  spent: Spending;
  forgotten: number;
  /** What the run has in its store. `finishedAt` dates the delivered commits. */
  stored: Pick<RunSpec, 'shared' | 'objectFormat'> &
    Pick<RunState, 'base' | 'commit' | 'documents'> & { finishedAt: number | null };
}

export type RunMemo = { troupe: RunSummary } & Record<`stages-${number}`, Execution[] | null>;

/** Lets the worker that runs a workflow show each change at once. */
export type RunSinks = { watcher: { changed(summary: RunSummary, executions: Execution[]): void } };

/** What is known once the result has been checked. */
export type Delivered = Partial<
  Pick<RunSummary, 'branch' | 'commit' | 'pullRequest'> & { finishedAt: number }
>;

/** Builds the summary of a run that is still running. */
export function summarizeRun(
  { title, repo, run, state, past, after }: RunInput,
  { finishedAt, ...delivery }: Delivered = {},
): RunSummary {
  const { base, commit, documents, smoke } = state;
  return {
    version: 1,
    id: run.id,
    title,
    revision: past.revision,
    outcome: 'running',
    reasons: [],
    warnings: state.warnings,
    pause: null,
    after,
    repo,
    branch: null,
    commit: null,
    ...delivery,
    product: smoke?.start ? { start: smoke.start, pages: smoke.pages ?? [] } : undefined,
    tests: state.counts,
    cost: past.spent.unpricedTokens > 0 ? 'unknown' : `$${past.spent.usd.toFixed(2)}`,
    mutants: state.mutants && { tried: state.mutants.tried, caught: state.mutants.caught },
    spent: past.spent,
    forgotten: past.forgotten,
    stored: {
      shared: run.shared,
      objectFormat: run.objectFormat,
      base,
      commit,
      documents,
      finishedAt: finishedAt ?? null,
    },
  };
}
