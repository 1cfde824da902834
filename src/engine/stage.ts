import type { Category, Verdict } from '../core/plan.ts';
import type { PersonReply } from '../core/run.ts';
import type { Artifact, Finding, Module, ObjectId, RunState, Subject } from '../core/state.ts';
import type { LoadError, TestCounts, TestReport } from '../core/test-report.ts';

export interface Stage {
  name: string;
  label: string;
  description: string;
  category: Category;
  /** Artifacts that an earlier stage must give. */
  inputs: Artifact[];
  /** A stage that gives a subject is its author. One that gives `code`, `tests`, `smoke` or `repairs` changes the tree. */
  outputs: Artifact[];
  verdicts: Verdict[];
  /** Present on every stage that can reject, and so needs an author to answer it. */
  checks?: {
    subject: Subject;
    /** Stages with one check speak with one voice: `suite`, `smoke`, or a reviewer's own name. */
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

  /** Runs an agent that may read and run the code, and returns what it submits. */
  runReadOnlyAgent<F extends OutputKind>(form: F, task: Task): Promise<AgentOutputs[F]>;
  /** Runs an agent that changes the tree, and commits its work. */
  runWritingAgent(task: ChangeTask): Promise<WorkResult>;
  /** Runs one such agent for each module, each as soon as those it depends on are done, and merges in design order. */
  runWritingAgentsInParallel(
    modules: Module[],
    taskFor: (module: Module) => ChangeTask,
  ): Promise<WorkResult[]>;

  /** Each of these runs on a clean checkout of `state.commit`, and never twice on one tree. */
  runSuite(): Promise<SuiteResult>;
  runSmoke(): Promise<SmokeResult>;
  runCommand(command: string): Promise<CheckResult>;
}

export interface StepInfo {
  /** The name of the stage that stands here. */
  stage: string;
  inLoop: boolean;
  /** Names of the stages that follow in the pipeline. */
  later: string[];
  maxTestRetries: number;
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
  /** Who the agent is and what it makes, in a sentence or two. It is all that a small model gets. */
  summary: string;
  instructions: string;
}

/** What can go into an agent's first prompt. Whatever does not exist yet is left out. */
export type PromptSection =
  | 'prd'
  | 'design'
  | 'test-plan'
  | 'notes'
  | 'map'
  | 'sources'
  | 'tests'
  | 'diff'
  | 'test-report'
  | 'findings';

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
  /**
   * Set where the task is to meet the requirement, in a design, in code or in a check, and so cannot be answered with nothing.
   * `stuck` is a retry after one that gained nothing.
   */
  attempt?: 'first' | 'retry' | 'stuck';
}

export interface ChangeTask extends Task {
  /** What the agent may change. Everything else is locked. */
  access: 'code' | 'tests' | 'smoke';
  /** The test that an engineer disputes, where this task is QA's ruling on it. */
  disputed?: string;
  /** The commit's subject, if the agent's summary does not make one. */
  subject: string;
  /** Looks at the run as it would be with the work accepted, and returns any objection. The agent gets a few tries. */
  validate?: (candidate: StageContext) => Promise<string | undefined>;
  /** An objection that outlasts those tries fails the stage. Otherwise the work is accepted as it is. */
  mustSatisfy?: boolean;
}

export interface WorkResult {
  summary: string;
  changed: string[];
  dispute?: { test: string; reason: string };
}

export interface AgentOutputs {
  document: { document: string };
  prd: { document?: string; question?: string };
  design: { document: string; modules: Module[] };
  tiers: { modules: Pick<Module, 'name' | 'tier'>[] };
  review: { findings: Finding[] };
}
export type OutputKind = keyof AgentOutputs;

export interface CheckResult {
  passed: boolean;
  /** Why not, a line each. */
  reasons: string[];
  /** What a fixer needs to see. */
  details: string;
}

export interface SuiteResult extends CheckResult {
  /** Null if the tree has no tests. */
  report: TestReport | null;
  counts: TestCounts | null;
  /** The repository or QA supplied a test. Tests that only engineers wrote can make a run red, but never green. */
  supplied: boolean;
  /** Tests that fail or do not load, less those that are excused. */
  failing: string[];
  /** Where tests that must run did not: missing files, skipped tests, lost tests. */
  gaps: string[];
  /** QA's test files that use a name which they never import. */
  undefinedNames: LoadError[];
  /** The `checks` commands that failed. */
  failedChecks: string[];
}

export interface SmokeResult extends CheckResult {
  /** It passes with the product removed, so it proves nothing. */
  vacuous: boolean;
}
