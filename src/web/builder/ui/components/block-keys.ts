import type { KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { type Block, isGroup, type Path } from '../../editing/blocks.ts';
import { focusNeighbour, focusSearch } from '../state/focus.ts';
import { handleKey, type KeyMap } from '../state/keys.ts';
import { describePlace, nameOf } from '../state/names.ts';
import { nextSlot } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { useDrag } from './dragging.tsx';

type Direction = 1 | -1;

interface BlockKeys {
  onKeyDown(event: KeyboardEvent<HTMLElement>): void;
  onBlur(): void;
  /** Moves the block one place, into or out of a group if that is next. */
  nudge(direction: Direction): void;
}

export function useBlockKeys(block: Block, path: Path): BlockKeys {
  const editor = useEditor();
  const [drag, setDrag] = useDrag();
  const held = { block, from: path };

  function nudge(direction: Direction): void {
    const slot = nextSlot(editor.blocks, held, path, direction);
    if (slot) editor.drop(held, slot);
  }

  function carryTo(slot: Path | undefined): void {
    if (!slot) return;
    setDrag({ held, slot, byKeyboard: true });
    editor.announce(`Holding ${nameOf(block)} at ${describePlace(editor.blocks, slot, path)}.`);
  }

  function openSettings(): void {
    flushSync(() => editor.open(path));
    document.getElementById('loop-max')?.focus();
  }

  function keysWhileCarrying(slot: Path): KeyMap {
    const putDown = (): void => {
      setDrag(undefined);
      editor.drop(held, slot);
    };
    return {
      ArrowUp: () => carryTo(nextSlot(editor.blocks, held, slot, -1)),
      ArrowDown: () => carryTo(nextSlot(editor.blocks, held, slot, 1)),
      ' ': putDown,
      Enter: putDown,
      Escape: () => setDrag(undefined),
    };
  }

  function keysAtRest({ altKey, ctrlKey, metaKey }: KeyboardEvent<HTMLElement>): KeyMap {
    if (ctrlKey || metaKey) return { d: () => editor.duplicate(block, path) };
    if (altKey) return { ArrowUp: () => nudge(-1), ArrowDown: () => nudge(1) };
    return {
      ArrowUp: () => focusNeighbour('#canvas .head', -1),
      ArrowDown: () => focusNeighbour('#canvas .head', 1),
      ArrowLeft: focusSearch,
      ' ': () => carryTo(path),
      Enter: isGroup(block) ? openSettings : undefined,
      Delete: () => editor.remove(block, path),
      Backspace: () => editor.remove(block, path),
    };
  }

  return {
    nudge,
    onKeyDown(event) {
      if (event.target !== event.currentTarget || (drag && !drag.byKeyboard)) return;
      handleKey(event, drag?.slot ? keysWhileCarrying(drag.slot) : keysAtRest(event));
    },
    onBlur() {
      if (drag?.byKeyboard) setDrag(undefined);
    },
  };
}
