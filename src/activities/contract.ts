import type { Execution, RunSpec, RunStatus } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { Spending } from '../core/usage.ts';
import type { FinishResult } from '../engine/contract.ts';
import type { Delivery } from '../git/delivery.ts';

export interface PushInput extends Pick<FinishResult, 'outcome' | 'reasons'> {
  run: RunSpec;
  state: RunState;
}

/** `caughtUp` lays the work over commits that people have pushed meanwhile; it has yet to be checked there. */
export type PushResult =
  Partial<Delivery & { pullRequest: string }> | { caughtUp: Partial<RunState> };

export interface CommentInput extends Pick<
  RunStatus,
  'outcome' | 'reasons' | 'tests' | 'pullRequest'
> {
  run: RunSpec;
  spent: Spending;
  /** The latest executions. */
  stages: Pick<Execution, 'name' | 'status' | 'verdict'>[];
}
