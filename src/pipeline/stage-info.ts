import type { Stage, Verdict } from '../registry/stage.ts';

/** A stage without its functions: all that the compiler needs, and all that JSON can carry. */
export type StageInfo = Omit<Stage, 'run' | 'skipIf' | 'stopIf'>;

export const verdicts: Verdict[] = ['APPROVED', 'NEEDS_REVISION', 'CHANGES REQUESTED'];

const treeArtifacts = ['code', 'tests', 'smoke', 'repairs'];

export function changesTree(stage: StageInfo): boolean {
  return (
    stage.gives.some((artifact) => treeArtifacts.includes(artifact)) ||
    stage.judges?.repairs === true
  );
}

export function stageInfoOf({
  name,
  label,
  description,
  category,
  needs,
  gives,
  verdicts,
  judges,
}: StageInfo): StageInfo {
  return { name, label, description, category, needs, gives, verdicts, ...(judges && { judges }) };
}
