import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import type { Path } from '../../editing/blocks.ts';
import { toPathKey } from './analysis.ts';
import { useEditor } from './use-editor.ts';

interface Commands {
  save(): void;
  undo(): void;
  redo(): void;
}

/** The keys that work wherever the focus is, unless a dialog is open. */
export function useShortcuts({ save, undo, redo }: Commands): void {
  const { opened, open } = useEditor();

  function closeGroup(): void {
    if (opened && document.activeElement?.closest('.loop-settings')) focusBlock(opened);
    open(undefined);
  }

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || document.querySelector('dialog')) return;
      // The search box keeps its own undo, and takes a slash as text.
      const isSearching =
        event.target instanceof HTMLInputElement && event.target.type === 'search';
      const undoing = isSearching ? {} : { z: event.shiftKey ? redo : undo, y: redo };
      if (event.ctrlKey || event.metaKey) handleKey(event, { s: save, ...undoing });
      else if (event.key === 'Escape') closeGroup();
      else if (!isSearching) handleKey(event, { '/': focusSearch });
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

/** What each key does, by `KeyboardEvent.key`. */
export type KeyMap = Record<string, (() => void) | undefined>;

/** Runs the key's action, if it has one, instead of the browser's default. */
export function handleKey(
  event: Pick<KeyboardEvent, 'key' | 'preventDefault'>,
  keys: KeyMap,
): void {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function findBlockHead(path: Path): HTMLElement | null {
  return document.querySelector(`[data-path="${toPathKey(path)}"] > .head`);
}

/** Focuses a block or, if there is none at `path`, the canvas, so that the focus is never lost. */
export function focusBlock(path: Path): void {
  (findBlockHead(path) ?? document.getElementById('canvas'))?.focus();
}

/** Makes a change that may redraw the focused block elsewhere, and focuses it again there. */
export function keepFocus(change: () => void): void {
  const name = document.activeElement?.closest('.head')?.ariaLabel;
  const before = new Set(document.querySelectorAll('#canvas .head'));
  flushSync(change);
  if (!name || document.activeElement !== document.body) return;
  const heads = [...document.querySelectorAll<HTMLElement>('#canvas .head')];
  const redrawn = heads.find((head) => head.ariaLabel === name && !before.has(head));
  (redrawn ?? document.getElementById('canvas'))?.focus();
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
