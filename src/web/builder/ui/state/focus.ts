import type { Path } from '../../editing/blocks.ts';
import { keyOf } from './analysis.ts';

export function headAt(path: Path): HTMLElement | null {
  return document.querySelector(`[data-path="${keyOf(path)}"] > .head`);
}

/** With no block there, the canvas takes the focus, so that it is never lost. */
export function focusBlock(path: Path): void {
  (headAt(path) ?? document.getElementById('canvas'))?.focus();
}

export function focusSearch(): void {
  const search = document.querySelector<HTMLInputElement>('.search input');
  search?.focus();
  search?.select();
}

/** Moves the focus to the next or the previous of the elements that match `selector`. */
export function focusNeighbour(selector: string, direction: 1 | -1): void {
  const elements = [...document.querySelectorAll<HTMLElement>(selector)];
  elements[
    elements.findIndex((element) => element === document.activeElement) + direction
  ]?.focus();
}
