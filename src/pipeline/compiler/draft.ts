import type { Verdict } from '../../core/plan.ts';
import type { Subject } from '../../core/state.ts';
import type { YamlPath } from '../problem.ts';
import type { StageInfo } from '../stage-info.ts';

/** A pipeline on its way from YAML to a Plan: each step still knows where it was written. */
export type Draft = StageDraft | LoopDraft | ParallelDraft | Unreadable;

export interface StageDraft {
  kind: 'stage';
  path: YamlPath;
  stage: StageInfo;
  position: number;
  skipped: boolean;
  revises?: Subject;
}

export interface LoopDraft {
  kind: 'loop';
  path: YamlPath;
  max: number;
  /** Missing if it could not be read. */
  until?: Verdict;
  steps: Draft[];
}

export interface ParallelDraft {
  kind: 'parallel';
  path: YamlPath;
  steps: Draft[];
}

/** Already reported. It might have been meant as any stage, so no further problem is blamed on its absence. */
export interface Unreadable {
  kind: 'unreadable';
}

export function leavesOf(drafts: Draft[]): (StageDraft | Unreadable)[] {
  return drafts.flatMap((draft) => ('steps' in draft ? leavesOf(draft.steps) : [draft]));
}

export function stagesOf(drafts: Draft[]): StageDraft[] {
  return leavesOf(drafts).filter((leaf) => leaf.kind === 'stage');
}

/** The stages that the settings have not turned off. */
export function activeStagesOf(drafts: Draft[]): StageDraft[] {
  return stagesOf(drafts).filter((draft) => !draft.skipped);
}
