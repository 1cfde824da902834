import {
  type Block,
  getBlock,
  getNextPath,
  isGroup,
  isSamePath,
  isWithin,
  type Path,
} from '../../editing/blocks.ts';

/** A block being dragged: from the canvas if it has `from`, else from the palette. */
export interface DraggedBlock {
  block: Block;
  from?: Path;
}

/**
 * Finds the position one step above or below `current`. Steps lead into and out of groups, so they
 * reach every position that a drag can.
 */
export function findNextSlot(
  blocks: Block[],
  dragged: Required<DraggedBlock>,
  current: Path,
  direction: 1 | -1,
): Path | undefined {
  const slots = listSlots(blocks, [], dragged).filter(
    (slot) => !isSamePath(slot, getNextPath(dragged.from)),
  );
  return slots[slots.findIndex((slot) => isSamePath(slot, current)) + direction];
}

/**
 * Whether a block may be dropped in a group: never in itself, and only stages in a parallel block.
 */
export function canEnter(group: Block, path: Path, { block, from }: DraggedBlock): boolean {
  if (from && isWithin(path, from)) return false;
  return group.kind === 'loop' || (group.kind === 'parallel' && !isGroup(block));
}

function listSlots(blocks: Block[], parent: Path, dragged: Required<DraggedBlock>): Path[] {
  const slots = blocks.flatMap((block, index) => {
    const path = [...parent, index];
    const isOpen =
      isGroup(block) &&
      (canEnter(block, path, dragged) || isWithin(dragged.from.slice(0, -1), path));
    return isOpen ? [path, ...listSlots(block.blocks, path, dragged)] : [path];
  });
  return [...slots, [...parent, blocks.length]];
}

/** This close to a group's top or bottom edge, a drop lands beside the group and not in it. */
const edgePx = 7;

/** Finds the drop position for a point in the window. Undefined outside the canvas. */
export function findSlotAt(
  x: number,
  y: number,
  blocks: Block[],
  dragged: DraggedBlock,
): Path | undefined {
  const canvas = document.getElementById('canvas');
  if (!canvas || !containsPoint(canvas.getBoundingClientRect(), x, y, 0)) return undefined;

  const findSlotIn = (parent: Path, container: Element): Path => {
    const items = [...(container.querySelector('ol')?.children ?? [])].filter((item) =>
      item.hasAttribute('data-path'),
    );
    const isRow = getBlock(blocks, parent)?.kind === 'parallel';
    for (const [index, item] of items.entries()) {
      const path = [...parent, index];
      const box = item.getBoundingClientRect();
      const block = getBlock(blocks, path);
      if (block && canEnter(block, path, dragged) && containsPoint(box, x, y, edgePx))
        return findSlotIn(path, item);
      if (isRow ? isBeforeInRow(box, x, y) : y < box.top + box.height / 2) return path;
    }
    return [...parent, items.length];
  };
  return findSlotIn([], canvas);
}

function isBeforeInRow({ left, width, top, bottom }: DOMRect, x: number, y: number): boolean {
  return y < top || (y < bottom && x < left + width / 2);
}

function containsPoint(
  { left, right, top, bottom }: DOMRect,
  x: number,
  y: number,
  inset: number,
): boolean {
  return x >= left && x <= right && y >= top + inset && y <= bottom - inset;
}
