import type { Artifact } from '../../core/state.ts';
import { canWriteInParallel, changesTree, type StageInfo } from '../stage-info.ts';
import type { Reporter } from '../yaml-source.ts';
import {
  type Draft,
  listLeaves,
  listStageDrafts,
  type LoopDraft,
  type ParallelDraft,
  type StageDraft,
} from './draft.ts';

/** Stages that belong before the engineers, and what goes wrong if they come after. */
const lostIfLate: Partial<Record<string, string>> = {
  lead: 'the code is written without the brief',
  pm: 'the code is written without the PRD',
  architect: 'the code is written without the design',
  qa_write: 'the tests are never seen to fail',
};

/** Checks inputs, loop verdicts and parallel blocks. Skipped stages count like the others. */
export function checkRules(drafts: Draft[], registry: StageInfo[], report: Reporter): void {
  checkInputs(drafts, registry, report);
  checkBlocks(drafts, registry, report);
  checkOrder(drafts, report);
}

/** Warns where the code is written before a stage that is there to guide it. */
function checkOrder(drafts: Draft[], report: Reporter): void {
  const groups = groupByRunOrder(drafts).map((group) =>
    listStageDrafts(group).filter(({ revises }) => !revises),
  );
  const isCoder = ({ stage }: StageDraft): boolean =>
    stage.name.endsWith('_engineer') && stage.outputs.includes('code');
  const first = groups.findIndex((group) => group.some(isCoder));
  const coder = groups[first]?.find(isCoder);
  if (!coder) return;
  const earlier = groups.slice(0, first + 1).flat();
  for (const { stage, path } of groups.slice(first + 1).flat()) {
    const loss = lostIfLate[stage.name];
    if (!loss || earlier.some((draft) => draft.stage === stage)) continue;
    const message = `'${coder.stage.name}' runs before '${stage.name}', so ${loss}. Put '${stage.name}' first.`;
    for (const place of [coder.path, path]) report.warning(place, message);
  }
}

function checkInputs(drafts: Draft[], registry: StageInfo[], report: Reporter): void {
  const available = new Set<Artifact>();
  for (const group of groupByRunOrder(drafts)) {
    const stages = listStageDrafts(group);
    if (stages.length < group.length) return;
    for (const { stage, path } of stages) {
      for (const input of stage.inputs.filter((artifact) => !available.has(artifact))) {
        const producers = registry
          .filter((other) => other.outputs.includes(input))
          .map((other) => other.name);
        const advice = `Put ${producers.join(' or ')} before it.`;
        report.problem(
          path,
          `'${stage.name}' needs the ${input === 'smoke' ? 'smoke check' : input} from an earlier stage. ${advice}`,
        );
      }
    }
    for (const artifact of stages.flatMap(({ stage }) => stage.outputs)) available.add(artifact);
  }
}

/**
 * Groups the stages in running order. Parallel stages share a group, because they do not see each
 * other's outputs.
 */
function groupByRunOrder(drafts: Draft[]): Draft[][] {
  return drafts.flatMap((draft) =>
    draft.kind === 'loop' ? groupByRunOrder(draft.steps) : [listLeaves([draft])],
  );
}

function checkBlocks(drafts: Draft[], registry: StageInfo[], report: Reporter): void {
  for (const draft of drafts) {
    if (draft.kind === 'loop') checkUntil(draft, registry, report);
    if (draft.kind === 'parallel') checkParallel(draft, report);
    if ('steps' in draft) checkBlocks(draft.steps, registry, report);
  }
}

function checkUntil(
  { until, steps, path }: LoopDraft,
  registry: StageInfo[],
  report: Reporter,
): void {
  if (!until || listLeaves(steps).some((leaf) => leaf.kind === 'unreadable')) return;
  const possible = new Set(listStageDrafts(steps).flatMap(({ stage }) => stage.verdicts));
  if (possible.has(until)) return;

  const checkers = registry
    .filter((stage) => stage.verdicts.includes(until))
    .map((stage) => stage.name);
  const advice =
    possible.size > 0
      ? `can give: ${[...possible].join(', ')}`
      : `give no verdict; add one of ${checkers.join(', ')}`;
  report.problem(
    [...path, 'loop', 'until'],
    `No stage in this loop can give ${until}. Its stages ${advice}.`,
  );
}

function checkParallel({ steps }: ParallelDraft, report: Reporter): void {
  const earlier = new Set<StageInfo>();
  for (const draft of steps) {
    if ('steps' in draft)
      report.problem(
        draft.path,
        `'parallel' holds plain stages only. Move this ${draft.kind} out of it.`,
      );
    if (draft.kind !== 'stage') continue;
    if (draft.stage.name === 'approval') {
      report.problem(
        draft.path,
        "'approval' waits for a person, so it cannot run in parallel. Move it out.",
      );
    }
    const conflict = [...earlier].map((other) => findConflict(other, draft)).find(Boolean);
    if (conflict)
      report.problem(
        draft.path,
        `${conflict}, so they cannot run in parallel. Run one after the other.`,
      );
    earlier.add(draft.stage);
  }
}

function findConflict(other: StageInfo, { stage }: StageDraft): string | undefined {
  const both = `'${other.name}' and '${stage.name}' both`;
  if (changesTree(other) && changesTree(stage) && !canWriteInParallel(other, stage))
    return `${both} change code`;
  const shared = stage.outputs.find((artifact) => other.outputs.includes(artifact));
  return shared && `${both} produce the ${shared}`;
}
