import type { Intent, PromptSection } from '../agents/agent.ts';
import type { Category, Verdict } from '../core/plan.ts';
import type { PersonReply } from '../core/run.ts';
import type {
  Artifact,
  Brief,
  Finding,
  Module,
  MutationResult,
  ObjectId,
  RunState,
  Subject,
} from '../core/state.ts';
import type { WriteAccess } from '../verify/lock-rules.ts';
import type { CheckResult, SmokeResult, SuiteResult } from '../verify/results.ts';

/** One job in a pipeline. It may run again after a crash, so it acts only through its context. */
export interface Stage {
  name: string;
  label: string;
  description: string;
  category: Category;
  /** Artifacts that an earlier stage must make. */
  inputs: Artifact[];
  /** Artifacts that it makes. `code`, `tests`, `smoke` and `repairs` change the tree. */
  outputs: Artifact[];
  verdicts: Verdict[];
  /** What it checks. Every stage that can reject has this, and needs an author to answer it. */
  checks?: {
    subject: Subject;
    /** `suite`, `smoke`, or a reviewer's own name. Stages with the same check name share one verdict. */
    check: string;
    /** It fixes what its check finds, so a loop needs no other author for that check. */
    repairs?: true;
  };
  /** Why there is nothing to do, if so. */
  skipIf?: (state: RunState) => string | false;
  /** Asked after the stage has run; true ends the run as `stopped`, with `stopMessage`. */
  stopIf?: (state: RunState) => boolean;
  stopMessage?: string;
  run(context: StageContext): Promise<StageOutput>;
}

/** A stage's abilities. */
export interface StageContext {
  /** The run as it stands, with what this stage has done so far. */
  readonly state: RunState;
  readonly step: StepInfo;
  /** What a person said to this stage's pause, if it made one. */
  readonly reply: PersonReply | null;
  update(changes: Partial<RunState>): void;
  save(text: string): Promise<ObjectId>;
  notify(text: string): void;
  /** Adds a sentence to the run's closing lines and its report. */
  warn(text: string): void;

  /** Runs an agent that may read and run the code, and returns what it submits. */
  runReadOnlyAgent<Kind extends OutputKind>(kind: Kind, task: Task): Promise<AgentOutputs[Kind]>;
  /** Runs an agent that changes the tree, and accepts its work. */
  runWritingAgent(task: ChangeTask): Promise<WorkResult>;
  /** Runs one such agent for each module, once those that it depends on are done, and merges their work. */
  runWritingAgentsInParallel(
    modules: Module[],
    createTask: (module: Module) => ChangeTask,
  ): Promise<WorkResult[]>;
  /** Joins the tests and the code that were written in parallel. `task` is for any conflict that takes an agent. */
  joinPendingWork(task: ChangeTask): Promise<void>;

  /** Each of these runs on a clean checkout of `state.commit`, and never twice on one tree. */
  runSuite(): Promise<SuiteResult>;
  /** Runs the checks and only the tests that the change concerns: QA's, and those seen to fail. It cannot make a run green. */
  runAffectedTests(): Promise<SuiteResult>;
  /** Runs the base's tests as they were, so that their result is at hand for the reviewer. */
  runOldTests(): Promise<void>;
  runMutants(): Promise<MutationResult | undefined>;
  runSmoke(): Promise<SmokeResult>;
  runCommand(command: string): Promise<CheckResult>;
}

/** The step of the pipeline at which a stage runs. */
export interface StepInfo {
  /** The stage's name. */
  stage: string;
  inLoop: boolean;
  /** Names of the stages that follow in the pipeline. */
  later: string[];
  maxTestRetries: number;
  /** Another writer runs beside it, and neither sees the other's work. */
  apart: boolean;
  /** How often the run has been sent back with `retry --from`. */
  generation: number;
  /** Junior and senior modules go to different models. */
  hasTiers: boolean;
}

export interface StageOutput {
  /** One line for people. */
  note: string;
  verdict?: Verdict;
  /** The stage waits for a person, and runs again with their reply. */
  ask?: { kind: 'approval' | 'question'; message: string; document?: string };
  /** The named stage revises, and this one runs again. */
  sendBackTo?: string;
}

export interface Role {
  /** Who the agent is and what it makes, in a sentence or two. */
  summary: string;
  /** How to do that well. */
  instructions: string;
}

/** What a stage asks of an agent. */
export interface Task {
  role: Role;
  reads: PromptSection[];
  /** The last part of the prompt: what to do now. */
  assignment: string;
  /** The artifact whose open findings are this agent's to answer. */
  revises?: Artifact;
  /** The check whose earlier review this agent follows up. */
  followsUp?: string;
  /** The stage that the agent speaks for, where it is not the running one. */
  stage?: string;
  /** Absent where the agent may rightly find nothing to do. */
  intent?: Intent;
}

/** A task for an agent that changes the tree. */
export interface ChangeTask extends Task, WriteAccess {
  /** The commit's subject, if the agent's summary does not make one. */
  subject: string;
  /** Looks at the run as it would be with the work accepted, and returns any error. The agent gets a few tries. */
  validate?: (candidate: StageContext) => Promise<string | undefined>;
  /** An error that outlasts those tries fails the stage. Otherwise the work is accepted as it is. */
  mustSatisfy?: boolean;
}

export interface WorkResult {
  summary: string;
  changed: string[];
  dispute?: { test: string; reason: string };
}

/** What a read-only agent submits, for each kind of task. */
export interface AgentOutputs {
  document: { document: string };
  prd: { document?: string; question?: string };
  design: { document: string; modules: Module[] };
  brief: Brief & { document?: string; question?: string; modules: Module[] };
  tiers: { modules: Pick<Module, 'name' | 'tier'>[] };
  review: { findings: Finding[] };
}
export type OutputKind = keyof AgentOutputs;
