import type { CustomStage, Position, StageStep } from '../core/plan.ts';
import type { Outcome, PauseDetails, PersonReply, RunSpec, UserRequests } from '../core/run.ts';
import type { SetupCommands } from '../core/setup.ts';
import type { Artifact, NewBase, ObjectId, RunState, TestPolicy } from '../core/state.ts';
import type { TestCounts } from '../core/test-report.ts';
import type { Spending, Usage } from '../core/usage.ts';
import type { Delivery } from '../git/delivery.ts';
import type { Progress } from './progress.ts';
import type { StageOutput } from './stage.ts';

// The inputs and results of the engine's steps. All but `Attempt` are stored in workflow histories.

/** One try at one step: how the engine hears from its caller, and talks back. */
export interface Attempt {
  signal: AbortSignal;
  emit(event: Progress): void;
  /** Throws if the step has been given to a later attempt. */
  confirm(): Promise<void>;
  /** What the user has asked of the run by now, if that can be known. */
  readRequests?(): Promise<UserRequests | undefined>;
}

export interface StartInput {
  run: RunSpec;
  state: RunState;
  failing: TestPolicy['failing'];
  /** For `troupe setup`: the tests run whatever is known of them, and any failure is a result. */
  isSetupOnly?: true;
}

/** The result of a start whose tests did not pass. The setup step runs, and then the start again. */
export interface SetupNeeded {
  problem: SetupProblem;
  warnings?: string[];
}

export interface SetupProblem {
  /** How the run pauses if the agent finds nothing. */
  pause: Omit<PauseDetails, 'usage'>;
  message: string;
  /** The report of the failed run. Null if there was no command to run. */
  report: ObjectId | null;
  /** The commands that it ran by, if they were not detected. */
  setup?: SetupCommands | undefined;
}

export interface StageInput {
  step: StageStep;
  /** Numbers this execution within the run; its journals are stored under it. */
  execution: number;
  position: Position;
  later: string[];
  custom?: CustomStage;
  extraInstructions?: string;
  /** The same for `junior_engineer`, whose modules a senior engineer's step takes after a brief. */
  juniorInstructions?: string;
  reply: PersonReply | null;
  /** What all other executions have spent. */
  spent: Spending;
  /** Present if other stages run beside this one. */
  block?: ParallelBlock;
  run: RunSpec;
  state: RunState;
}

export interface SetupInput extends StageInput {
  problem: SetupProblem;
}

export interface SyncInput extends StageInput {
  onto: NewBase;
}

/** The result of a step that found the base moved. The run syncs, and finishes again. */
export interface BaseMoved {
  moved: NewBase;
}

/** Where a run stood as a `parallel` block began. */
export interface ParallelBlock {
  firstExecution: number;
  spentBefore: Spending;
}

export interface StageResult extends StageOutput {
  status: 'done' | 'skipped' | 'failed';
  /** Why the setup step failed. Any other step throws. */
  failure?: string;
  /** The check that gave the verdict, and whether it is a review. */
  check?: { name: string; isReview: boolean };
  /** Why the run must end as `stopped`. */
  stop?: string;
  /** How many of the user's messages its agents had read. Absent if it ran none. */
  heard?: number;
  /** The artifact that it is the author of. */
  wrote?: Artifact;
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
  /** Those of this step. */
  warnings?: string[];
  tests: TestCounts | null;
  report: ObjectId;
  /** Null if another machine started the run, and so has to deliver it. */
  delivery: Delivery | null;
}
