import type { Subject } from './state.ts';

/** A validated pipeline as plain data. It is stored in workflow histories, so a change of shape needs a new version. */
export interface Plan {
  version: 1;
  /** The mode's name or the file's, for people. */
  source: string;
  steps: Step[];
  /** The user's own stages that the steps name. */
  customStages: CustomStage[];
  /** What the user added to the instructions of built-in stages, by stage name. */
  extraInstructions: Record<string, string>;
}

export type Step = StageStep | LoopStep | ParallelStep;

export interface StageStep {
  kind: 'stage';
  /** The step's id: the stage's name and its position among the written stages, from 1, as in `reviewer_8`. */
  key: string;
  name: string;
  /** Turned off by `pipeline.stages`. */
  skipped?: true;
  /** Marks an author that the compiler added, with its reviewer's position. It runs only while findings on this are open. */
  revises?: Subject;
  /** Marks a writer that runs beside another. Its work waits for the `join` step after them. */
  apart?: true;
}

/** The step that carries a run's work over to a new base. It is in no plan. */
export const syncStep: StageStep = { kind: 'stage', key: 'sync', name: 'sync' };

/** The step in which an agent finds the commands that install and test. It is in no plan. */
export const setupStep: StageStep = { kind: 'stage', key: 'setup', name: 'setup' };

export interface LoopStep {
  kind: 'loop';
  max: number;
  until: Verdict;
  steps: Step[];
}

export interface ParallelStep {
  kind: 'parallel';
  steps: StageStep[];
}

/** A user's `.troupe/stages/NAME.md`, as it travels in the Plan. */
export type CustomStage = {
  name: string;
  label: string;
  description: string;
  category: Category;
  prompt: string;
} & (
  | { kind: 'document' }
  | { kind: 'review'; reviews: Subject }
  | { kind: 'code' }
  | { kind: 'command'; command: string }
);

export type Category = 'input' | 'review' | 'engineering' | 'qa' | 'infrastructure';
export type Verdict = 'APPROVED' | 'NEEDS_REVISION' | 'CHANGES REQUESTED';

/** One check's verdict. */
export interface CheckVerdict {
  check: string;
  isReview: boolean;
  verdict: Verdict;
}

/** One iteration of a loop, with each check's latest verdict in it, oldest first. */
export interface Round {
  iteration: number;
  judgements: CheckVerdict[];
}

/** A point in a walk, from which another can continue. `rounds` runs from the outermost loop inwards. */
export interface Position {
  key: string;
  rounds: Round[];
}

export function listStages(step: Step): StageStep[] {
  return step.kind === 'stage' ? [step] : step.steps.flatMap(listStages);
}

export const modeNames = ['auto', 'standard', 'tdd', 'quick', 'edit'] as const;
export type ModeName = (typeof modeNames)[number];
