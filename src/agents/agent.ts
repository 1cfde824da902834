import type { z } from 'zod';
import type { Artifact, Module, RunState } from '../core/state.ts';
import type { Usage } from '../core/usage.ts';
import type { Checkout } from '../environment/checkout.ts';
import type { Store } from '../git/store.ts';
import type { Part, ToolCall } from '../models/message.ts';
import type { Draft, Model, ModelRequest, Reply } from '../models/model.ts';
import type { Journal } from './journal.ts';
import type { Replacement, Tool } from './tools/tool.ts';

/**
 * A way to get a task done. The engine owns the locks, the validation and the budget; a backend only
 * proposes a result. Given the journal of an attempt that died, it continues from there.
 */
export interface Backend {
  run<Output>(
    task: AgentTask<Output>,
    checkout: AgentCheckout,
    tools: Tool[],
    runtime: AgentRuntime,
  ): Promise<AgentResult<Output>>;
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
  | 'summaries'
  | 'test-report'
  | 'screenshots'
  | 'findings';

/** Whether a task makes something new from the requirement, or fixes work that failed a check. */
export type Intent = 'create' | 'fix';

export interface AgentTask<Output> {
  labels: ModelRequest['labels'];
  /** Who the agent is, in a sentence or two, with what the project adds. */
  role: string;
  /** The whole system prompt, which starts with the role. */
  system: string;
  /** Absent where the agent may rightly find nothing to do. */
  intent?: Intent;
  /** The artifact that the agent writes or revises. */
  revises?: Artifact;
  /** The module that it works on, where the work is shared out. */
  module?: Module;
  /** The run as it stands. */
  state: RunState;
  /** The first message, in about `budget` characters. `instead` asks for other sections and another assignment. */
  composePrompt(
    budget: number,
    instead?: { reads: PromptSection[]; assignment: string },
  ): Promise<Part[]>;
  /** The files that the requirement, the assignment or an open finding names. */
  listNamedFiles(): Promise<string[]>;
  /** The arguments of `submit`. */
  outputSchema: z.ZodType<Output>;
  validate(submission: Submission<Output>): Promise<Validation>;
}

/** What an agent hands in. */
export interface Submission<Output> {
  output: Output;
  tree: string;
  /** The files in its checkout that `tree` lacks. */
  unsaved?: { ignored: string[]; oversized: string[] };
  /** Errors of the writes that came in the same reply, which the agent has not seen yet. */
  failedWrites: string[];
  /** Why its earlier submissions were returned. */
  earlierErrors: string[];
}

/** The engine's answer to a submission. `tree` is the agent's, with what was locked put back. */
export type Validation = { tree: string } & (
  | { status: 'accepted' }
  /** `returned` work may be submitted again. `failed` work ends the task. */
  | { status: 'returned' | 'failed'; error: string }
);

/** The files that an agent works on. */
export interface AgentCheckout {
  store: Store;
  /** The commit that the agent starts from. */
  commit: string;
  /** Checks the commit out in the sandbox. Whoever opens it releases it, and records each write that no command made. */
  open(): Promise<Checkout>;
  /** Why the agent may not write this path, if so. */
  explainLock(path: string): string | undefined;
  /** Why it may not replace the whole of this file, by what it had seen when it made the call. */
  explainReplacement(file: Replacement, call?: ToolCall): Promise<string | undefined>;
}

export interface AgentRuntime {
  journal: Journal;
  /** Every model call goes through this, which caps the reply, and throws if the run's budget does not cover the call. */
  budget: { call(model: Model, request: ModelRequest): Promise<Reply> };
  /** Hides troupe's own keys in what a model wrote. Tools and prompts come with secrets already hidden. */
  redact(text: string): string;
  signal: AbortSignal;
  emit(event: AgentEvent): void;
  /**
   * To be asked before each model call. Returns what the user has said that the journal's
   * conversation lacks, or an empty text. Throws if the user has paused the run.
   */
  listen(): Promise<string>;
}

export type AgentEvent =
  /** What the agent is doing now, such as `writing src/a.js`. */
  | { kind: 'activity'; text: string }
  /** More of a reply has arrived. */
  | { kind: 'draft'; read: () => Draft }
  /** A notice is shown at once, and a warning in the run's closing lines. */
  | { kind: 'notice'; text: string }
  | { kind: 'warning'; text: string }
  /** All that the task has used so far, in this attempt and earlier ones. */
  | { kind: 'usage'; usage: Usage };

export interface AgentResult<Output> {
  output: Output;
  tree: string;
  usage: Usage;
}
