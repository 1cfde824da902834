import type { Subject } from '../../core/state.ts';
import { changesTree, type StageInfo } from '../stage-info.ts';
import { type Draft, listActiveStages, listStageDrafts, type StageDraft } from './draft.ts';

const authorNames: Record<Subject, string> = {
  prd: 'pm',
  design: 'architect',
  code: 'senior_engineer',
};

/**
 * Inserts the subject's author before each checking stage whose findings no stage in its loop would
 * fix. Without an author, a loop until APPROVED would check the same work again. The author goes in
 * the innermost loop that lacks one.
 */
export function addAuthors(drafts: Draft[], available: StageInfo[]): Draft[] {
  return drafts.map((draft) => {
    if (draft.kind !== 'loop') return draft;
    const steps = addAuthors(draft.steps, available);
    return {
      ...draft,
      steps: draft.until === 'APPROVED' ? addMissingAuthors(steps, available) : steps,
    };
  });
}

function addMissingAuthors(steps: Draft[], available: StageInfo[]): Draft[] {
  const inLoop = new Set(listActiveStages(steps).map((draft) => draft.stage));

  function takeMissingAuthor({ stage: { checks }, position, path }: StageDraft): StageDraft[] {
    if (!checks || [...inLoop].some((stage) => fixesFindings(checks, stage))) return [];
    const author = available.find((stage) => stage.name === authorNames[checks.subject]);
    if (!author) return [];
    inLoop.add(author);
    return [
      { kind: 'stage', stage: author, position, path, skipped: false, revises: checks.subject },
    ];
  }

  return steps.flatMap((step) => [...listActiveStages([step]).flatMap(takeMissingAuthor), step]);
}

function fixesFindings(
  { subject, check }: NonNullable<StageInfo['checks']>,
  stage: StageInfo,
): boolean {
  return (
    stage.outputs.includes(subject) ||
    (stage.checks?.repairs === true && stage.checks.check === check)
  );
}

/** Inserts `join` after each parallel block that has two writers, and marks them. It takes the block's last position. */
export function addJoins(drafts: Draft[], join: StageInfo): Draft[] {
  return drafts.flatMap((draft): Draft[] => {
    if (draft.kind === 'loop') return [{ ...draft, steps: addJoins(draft.steps, join) }];
    if (draft.kind !== 'parallel') return [draft];
    const stages = listStageDrafts(draft.steps);
    const writers = stages.filter(({ stage, skipped }) => !skipped && changesTree(stage));
    if (writers.length < 2) return [draft];
    const position = stages.at(-1)?.position ?? 0;
    return [
      {
        ...draft,
        steps: stages.map((each) => (writers.includes(each) ? { ...each, apart: true } : each)),
      },
      { kind: 'stage', stage: join, position, path: draft.path, skipped: false },
    ];
  });
}

/**
 * Inserts `approval` for `--plan`: after the design and its reviews or, with no design, before the
 * first change to the tree. It takes the position of the stage before it, so no other step id
 * changes.
 */
export function addDesignApproval(drafts: Draft[], approval: StageInfo): Draft[] {
  const designAt = drafts.findIndex((draft) =>
    hasStage(draft, (stage) => stage.outputs.includes('design')),
  );
  const found = drafts.findIndex(
    (draft, index) => index >= designAt && hasStage(draft, changesTree),
  );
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
    .findLastIndex((draft) => hasStage(draft, (stage) => stage.checks?.subject === 'design'));
  const at = designAt === -1 ? changeAt : Math.max(designAt, lastReviewAt) + 1;
  const before = listStageDrafts(drafts.slice(0, at)).at(-1);
  const after = listStageDrafts(drafts.slice(at)).at(0);
  if ([before, after].some((neighbour) => neighbour?.stage === approval && !neighbour.skipped))
    return drafts;

  // After a skipped approval, that position would give two steps the same id.
  const position = before && before.stage !== approval ? before.position : 0;
  return drafts.toSpliced(at, 0, {
    kind: 'stage',
    stage: approval,
    position,
    path: [],
    skipped: false,
  });
}

function hasStage(draft: Draft, test: (stage: StageInfo) => boolean): boolean {
  return listActiveStages([draft]).some(({ stage }) => test(stage));
}
