import type { Usage } from '../models/model.ts';
import type { StageStep } from '../pipeline/plan.ts';
import type { ProjectSettings } from '../pipeline/settings.ts';
import type { PersonReply, StageOutput } from '../registry/context.ts';
import type { CustomStage } from '../registry/custom-stage.ts';
import type { ObjectId, RunState, TestGuard } from '../registry/state.ts';
import type { TestCounts } from '../runners/report.ts';
import type { Position } from '../workflows/interpret.ts';
import type { Execution, Outcome, Pause, RunStatus } from '../workflows/status.ts';
import type { Delivery } from '../workspace/delivery.ts';

// What passes between the workflow and its activities. All of it is stored in histories.

/** What every activity is told of its run. Nothing here grants power: that comes from the worker's own settings. */
export interface RunSpec {
  id: string;
  settings: ProjectSettings;
  /** Globs of tests that the engineers may change. */
  unlock: string[];
  /** Paths that belong to other repositories. */
  submodules: string[];
  objectFormat: string;
  /** Workers on several machines share it, through the store's remote. */
  shared: boolean;
  /** How often it has been sent back with `retry --from`. Results are not carried from one generation to the next. */
  generation: number;
  /** It ends in a pull request. Where, and with what token, only the machine that started it knows. */
  github?: true;
  /** The pipeline's command stages, which must pass on the final commit as well. */
  commandStages?: CommandStage[];
}

export interface CommandStage {
  name: string;
  command: string;
}

/** Usage as a budget counts it, with what has no known price kept apart. */
export interface Spending extends Usage {
  usd: number;
  unpricedTokens: number;
}

export interface StartInput {
  run: RunSpec;
  state: RunState;
  failing: TestGuard['failing'];
}

export interface StageInput {
  step: StageStep;
  /** Numbers this execution within the run; its journals are filed under it. */
  execution: number;
  position: Position;
  later: string[];
  custom?: CustomStage;
  extraInstructions?: string;
  reply: PersonReply | null;
  /** By all other executions. */
  spent: Spending;
  /** Present if other stages run beside this one. */
  block?: Block;
  run: RunSpec;
  state: RunState;
}

/** Where a run stood as a `parallel` block began. */
export interface Block {
  firstExecution: number;
  spentBefore: Spending;
}

export interface StageResult extends StageOutput {
  status: 'done' | 'skipped';
  /** The check that gave the verdict, and whether it is a review. */
  check?: { name: string; isReview: boolean };
  /** Why the run must end as `stopped`. */
  stop?: string;
  usage: Usage;
  /** Only what this stage changed, so that the results of parallel stages can be laid over each other. */
  changes: Partial<RunState>;
}

export interface FinishInput {
  run: RunSpec;
  state: RunState;
  /** Why the pipeline ended early, if it did. */
  stopped: string | null;
  spent: Spending;
  /** The date of the delivered commits. */
  time: number;
}

export interface FinishResult {
  outcome: Extract<Outcome, 'green' | 'untested' | 'red' | 'stopped'>;
  reasons: string[];
  tests: TestCounts | null;
  report: ObjectId;
  /** Null if another machine started the run, and so has to deliver it. */
  delivery: Delivery | null;
}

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

/** The details of a failure that pauses the run. */
export interface PauseDetails {
  kind: Extract<Pause['kind'], 'failure' | 'budget' | 'failing-tests'>;
  flags?: Pause['flags'];
  usage?: Usage;
}
