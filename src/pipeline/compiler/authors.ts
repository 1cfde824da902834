import type { Subject } from '../../core/state.ts';
import type { StageInfo } from '../stage-info.ts';
import { activeStagesOf, type Draft, type StageDraft } from './draft.ts';

const authorNames: Record<Subject, string> = {
  prd: 'pm',
  design: 'architect',
  code: 'senior_engineer',
};

/**
 * A loop until APPROVED that holds a judge but nobody to act on its findings would judge the same thing again.
 * This puts the subject's author in front of such a judge, in the innermost loop that lacks one.
 */
export function addAuthors(drafts: Draft[], available: StageInfo[]): Draft[] {
  return drafts.map((draft) => {
    if (draft.kind !== 'loop') return draft;
    const steps = addAuthors(draft.steps, available);
    return { ...draft, steps: draft.until === 'APPROVED' ? withAuthors(steps, available) : steps };
  });
}

function withAuthors(steps: Draft[], available: StageInfo[]): Draft[] {
  const inLoop = new Set(activeStagesOf(steps).map((draft) => draft.stage));

  function authorsFor({ stage: { checks: judges }, position, path }: StageDraft): StageDraft[] {
    if (!judges || [...inLoop].some((stage) => actsOn(judges, stage))) return [];
    const author = available.find((stage) => stage.name === authorNames[judges.subject]);
    if (!author) return [];
    inLoop.add(author);
    return [
      { kind: 'stage', stage: author, position, path, skipped: false, revises: judges.subject },
    ];
  }

  return steps.flatMap((step) => [...activeStagesOf([step]).flatMap(authorsFor), step]);
}

function actsOn({ subject, check }: NonNullable<StageInfo['checks']>, stage: StageInfo): boolean {
  return (
    stage.outputs.includes(subject) ||
    (stage.checks?.repairs === true && stage.checks.check === check)
  );
}
