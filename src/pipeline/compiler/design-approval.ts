import { changesTree, type StageInfo } from '../stage-info.ts';
import { activeStagesOf, type Draft, stagesOf } from './draft.ts';

/**
 * What `--plan` does: puts `approval` after the design and its reviews or, with no design, before the first change
 * to the tree. It takes the position of the stage before it, so every other key stays as it was.
 */
export function addDesignApproval(drafts: Draft[], approval: StageInfo): Draft[] {
  const designAt = drafts.findIndex((draft) =>
    holds(draft, (stage) => stage.outputs.includes('design')),
  );
  const found = drafts.findIndex((draft, index) => index >= designAt && holds(draft, changesTree));
  const changeAt = found === -1 ? drafts.length : found;

  const changing = drafts[changeAt];
  if (designAt === changeAt && changing?.kind === 'loop') {
    return drafts.with(changeAt, {
      ...changing,
      steps: addDesignApproval(changing.steps, approval),
    });
  }

  const lastReviewAt = drafts
    .slice(0, changeAt)
    .findLastIndex((draft) => holds(draft, (stage) => stage.checks?.subject === 'design'));
  const at = designAt === -1 ? changeAt : Math.max(designAt, lastReviewAt) + 1;
  const before = stagesOf(drafts.slice(0, at)).at(-1);
  const after = stagesOf(drafts.slice(at)).at(0);
  if ([before, after].some((neighbour) => neighbour?.stage === approval && !neighbour.skipped))
    return drafts;

  // After a skipped approval, that position would repeat its key.
  const position = before && before.stage !== approval ? before.position : 0;
  return drafts.toSpliced(at, 0, {
    kind: 'stage',
    stage: approval,
    position,
    path: [],
    skipped: false,
  });
}

function holds(draft: Draft, test: (stage: StageInfo) => boolean): boolean {
  return activeStagesOf([draft]).some(({ stage }) => test(stage));
}
