import type { Execution, RunSpec, RunStatus } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { Spending } from '../core/usage.ts';
import type { BaseMoved, FinishResult } from '../engine/contract.ts';
import type { Delivery } from '../git/delivery.ts';

export interface PushInput extends Pick<FinishResult, 'outcome' | 'reasons'> {
  run: RunSpec;
  state: RunState;
}

/** `caughtUp` is what 0.1.0 returned in place of `moved`, with the work already rebased. */
export type PushResult =
  | Partial<Delivery & { pullRequest: string }>
  | BaseMoved
  | Closed
  | { caughtUp: Partial<RunState> };

export interface CommentInput extends Pick<
  RunStatus,
  'outcome' | 'reasons' | 'tests' | 'pullRequest'
> {
  run: RunSpec;
  spent: Spending;
  /** The latest executions. */
  stages: Pick<Execution, 'name' | 'status' | 'verdict'>[];
}

/** Says that the run's issue or pull request has been closed, which ends the run. */
export interface Closed {
  closed: string;
}
