import type { Verdict } from '../core/plan.ts';
import type { Stage } from '../engine/stage.ts';

/** A stage without its functions: all that the compiler needs, and all that JSON can carry. */
export type StageInfo = Omit<Stage, 'run' | 'skipIf' | 'stopIf'>;

export const verdicts: Verdict[] = ['APPROVED', 'NEEDS_REVISION', 'CHANGES REQUESTED'];

const treeArtifacts = ['code', 'tests', 'smoke', 'repairs'];

export function changesTree(stage: StageInfo): boolean {
  return (
    stage.outputs.some((artifact) => treeArtifacts.includes(artifact)) ||
    stage.checks?.repairs === true
  );
}

/** Whether one of the two writes only tests and the other only code, so that their work can be joined. */
export function canWriteInParallel(one: StageInfo, other: StageInfo): boolean {
  return (
    [...one.outputs, ...other.outputs].toSorted().join() === 'code,tests' &&
    changesTree(one) &&
    changesTree(other)
  );
}

export function toStageInfo(stage: StageInfo): StageInfo {
  const { name, label, description, category, inputs, outputs, verdicts, checks } = stage;
  const info = { name, label, description, category, inputs, outputs, verdicts };
  return checks ? { ...info, checks } : info;
}
