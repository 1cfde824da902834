import type { CustomStage } from '../registry/custom-stage.ts';
import type { Subject, Verdict } from '../registry/stage.ts';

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
  /** Names this place: the stage's name and its position among the written stages, from 1, as in `reviewer_8`. */
  key: string;
  name: string;
  /** Turned off by `pipeline.stages`. */
  skipped?: true;
  /** Marks an author that the compiler added, with its judge's position. It runs only while findings on this are open. */
  revises?: Subject;
}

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
