import { type Block, isGroup, type Path } from '../../editing/blocks.ts';
import { after, isSame, isWithin } from '../../editing/paths.ts';

/** A block in the user's hand: from the canvas if it has `from`, else from the palette. */
export interface Held {
  block: Block;
  from?: Path;
}

/**
 * The place one step up or down from `current`, reading the canvas from top to bottom. The steps lead into and out of
 * groups, so that they reach every place that a drag can.
 */
export function nextSlot(
  blocks: Block[],
  held: Required<Held>,
  current: Path,
  direction: 1 | -1,
): Path | undefined {
  const slots = slotsIn(blocks, [], held).filter((slot) => !isSame(slot, after(held.from)));
  return slots[slots.findIndex((slot) => isSame(slot, current)) + direction];
}

/** No group takes itself, and a parallel block takes only stages. */
export function canEnter(group: Block, path: Path, { block, from }: Held): boolean {
  if (from && isWithin(path, from)) return false;
  return group.kind === 'loop' || (group.kind === 'parallel' && !isGroup(block));
}

function slotsIn(blocks: Block[], parent: Path, held: Required<Held>): Path[] {
  const slots = blocks.flatMap((block, index) => {
    const path = [...parent, index];
    const isOpen =
      isGroup(block) && (canEnter(block, path, held) || isWithin(held.from.slice(0, -1), path));
    return isOpen ? [path, ...slotsIn(block.blocks, path, held)] : [path];
  });
  return [...slots, [...parent, blocks.length]];
}
