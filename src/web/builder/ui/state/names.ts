import { findName } from '../../../../pipeline/names.ts';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { type Block, blockAt, isGroup, type Path } from '../../editing/blocks.ts';
import { destinationOf } from '../../editing/paths.ts';

const groupLabels = { loop: 'Loop', parallel: 'Parallel' };

/** The stage that a written name stands for, as the compiler would find it. */
export function stageNamed(typed: string, stages: StageInfo[]): StageInfo | undefined {
  const name = findName(
    typed,
    stages.map((stage) => stage.name),
  );
  return stages.find((stage) => stage.name === name);
}

export function nameOf(block: Block): string {
  return isGroup(block) ? groupLabels[block.kind] : block.name;
}

/** The place in front of `slot`, in words for screen readers. With `from`, it is counted as after a move from there. */
export function describePlace(blocks: Block[], slot: Path, from?: Path): string {
  const path = from ? destinationOf(from, slot) : slot;
  const places = path.map((index, depth) => {
    const group = blockAt(blocks, slot.slice(0, depth));
    return `position ${index + 1}${group ? ` in the ${group.kind} at ` : ''}`;
  });
  return places.reverse().join('');
}
