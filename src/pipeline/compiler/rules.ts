import type { Artifact } from '../../core/state.ts';
import { changesTree, type StageInfo } from '../stage-info.ts';
import type { Reporter } from '../yaml-source.ts';
import {
  type Draft,
  leavesOf,
  type LoopDraft,
  type ParallelDraft,
  type StageDraft,
  stagesOf,
} from './draft.ts';

/** Checks that the stages make sense together. It takes the pipeline as written: skips play no part. */
export function checkRules(drafts: Draft[], registry: StageInfo[], report: Reporter): void {
  checkNeeds(drafts, registry, report);
  checkBlocks(drafts, registry, report);
}

function checkNeeds(drafts: Draft[], registry: StageInfo[], report: Reporter): void {
  const given = new Set<Artifact>();
  for (const together of inRunningOrder(drafts)) {
    const stages = stagesOf(together);
    if (stages.length < together.length) return;
    for (const { stage, path } of stages) {
      for (const need of stage.inputs.filter((artifact) => !given.has(artifact))) {
        const givers = registry
          .filter((other) => other.outputs.includes(need))
          .map((other) => other.name);
        const advice = `Put ${givers.join(' or ')} before it.`;
        report.problem(
          path,
          `'${stage.name}' needs the ${need === 'smoke' ? 'smoke check' : need} from an earlier stage. ${advice}`,
        );
      }
    }
    for (const artifact of stages.flatMap(({ stage }) => stage.outputs)) given.add(artifact);
  }
}

/** Stages that run side by side share a group, since neither sees what the other gives. */
function inRunningOrder(drafts: Draft[]): Draft[][] {
  return drafts.flatMap((draft) =>
    draft.kind === 'loop' ? inRunningOrder(draft.steps) : [leavesOf([draft])],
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
  if (!until || leavesOf(steps).some((leaf) => leaf.kind === 'unreadable')) return;
  const possible = new Set(stagesOf(steps).flatMap(({ stage }) => stage.verdicts));
  if (possible.has(until)) return;

  const judges = registry
    .filter((stage) => stage.verdicts.includes(until))
    .map((stage) => stage.name);
  const advice =
    possible.size > 0
      ? `can give: ${[...possible].join(', ')}`
      : `give no verdict; add one of ${judges.join(', ')}`;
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
    const clash = [...earlier].map((other) => clashBetween(other, draft)).find(Boolean);
    if (clash)
      report.problem(
        draft.path,
        `${clash}, so they cannot run in parallel. Run one after the other.`,
      );
    earlier.add(draft.stage);
  }
}

function clashBetween(other: StageInfo, { stage }: StageDraft): string | undefined {
  const both = `'${other.name}' and '${stage.name}' both`;
  if (changesTree(other) && changesTree(stage)) return `${both} change code`;
  const shared = stage.outputs.find((artifact) => other.outputs.includes(artifact));
  return shared && `${both} give the ${shared}`;
}
