import type { z } from 'zod';
import type { Model, ModelRequest, TextAids } from '../models/model.ts';
import type { Journal } from './journal.ts';
import type { ToolExecutor } from './tool-executor.ts';

/** Everything that the loop needs to run one task. */
export interface Agent<Submission> {
  model: Model;
  labels: ModelRequest['labels'];
  system: string;
  aids: TextAids;
  /** The first message, with optional material cut to about this many characters. */
  prompt(room: number): Promise<string>;
  submit: { description: string; parameters: z.ZodType<Submission> };
  /** Looks at a submission. It may put back what the agent had no right to change, and so gives the tree that counts. */
  validate?(
    submission: Submission,
    tree: string,
  ): Promise<{ tree: string; objections: Objection[] }>;
  desk: ToolExecutor;
  journal: Journal;
  signal: AbortSignal;
  report(doing: string): void;
  notify(text: string): void;
}

export interface Objection {
  text: string;
  /** The work cannot go on like this: an agent that insists has failed, where otherwise it would have its way. */
  binding?: boolean;
}

export interface Finished<Submission> {
  submission: Submission;
  tree: string;
}
