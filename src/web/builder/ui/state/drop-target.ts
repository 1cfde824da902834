import { type Block, blockAt, type Path } from '../../editing/blocks.ts';
import { canEnter, type Held } from './slots.ts';

/** This close to a group's top or bottom edge, a drop lands beside the group and not in it. */
const edgePx = 7;

/** The place that a drop at this point of the window means. Anywhere on the canvas is a place; anywhere else is none. */
export function slotAt(x: number, y: number, blocks: Block[], held: Held): Path | undefined {
  const canvas = document.getElementById('canvas');
  if (!canvas || !holds(canvas.getBoundingClientRect(), x, y, 0)) return undefined;

  const slotIn = (parent: Path, container: Element): Path => {
    const items = [...(container.querySelector('ol')?.children ?? [])].filter((item) =>
      item.hasAttribute('data-path'),
    );
    const isRow = blockAt(blocks, parent)?.kind === 'parallel';
    for (const [index, item] of items.entries()) {
      const path = [...parent, index];
      const box = item.getBoundingClientRect();
      const block = blockAt(blocks, path);
      if (block && canEnter(block, path, held) && holds(box, x, y, edgePx))
        return slotIn(path, item);
      if (isRow ? isBeforeInRow(box, x, y) : y < box.top + box.height / 2) return path;
    }
    return [...parent, items.length];
  };
  return slotIn([], canvas);
}

function isBeforeInRow({ left, width, top, bottom }: DOMRect, x: number, y: number): boolean {
  return y < top || (y < bottom && x < left + width / 2);
}

function holds(
  { left, right, top, bottom }: DOMRect,
  x: number,
  y: number,
  inset: number,
): boolean {
  return x >= left && x <= right && y >= top + inset && y <= bottom - inset;
}
