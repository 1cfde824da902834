import { useDraggable } from '@dnd-kit/core';
import { type JSX, type KeyboardEvent, type MouseEvent, useId } from 'react';
import { flushSync } from 'react-dom';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { type Block, isGroup, type Path } from '../../editing/blocks.ts';
import { describePosition, findStage, getBlockName, toPathKey } from '../state/analysis.ts';
import { focusNeighbour, focusSearch, handleKey, type KeyMap } from '../state/keyboard.ts';
import { type DraggedBlock, findNextSlot } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockTitle } from './block-title.tsx';
import { useDrag } from './dragging.tsx';
import { Icon, type IconName } from './icon.tsx';

/**
 * The part of a block that is dragged and takes the focus: a stage's card, or a group's top row.
 */
export function BlockHead({
  block,
  path,
  errors,
}: {
  block: Block;
  path: Path;
  errors: string;
}): JSX.Element {
  const { project, open, duplicate, remove } = useEditor();
  const { setNodeRef, listeners } = useDraggable({
    id: useId(),
    data: { block, from: path } satisfies DraggedBlock,
  });
  const { onKeyDown, onBlur, moveOneStep } = useBlockKeys(block, path);
  const name = getBlockName(block);

  return (
    <div
      ref={setNodeRef}
      {...listeners}
      className={isGroup(block) ? 'head' : 'head card'}
      role="group"
      tabIndex={0}
      aria-label={name}
      aria-roledescription="movable block"
      aria-describedby={errors ? `error-${toPathKey(path)} block-keys` : 'block-keys'}
      aria-invalid={errors ? true : undefined}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
      onClick={(event) => {
        if (!isGroup(block)) return;
        event.stopPropagation();
        open(path);
      }}
    >
      <BlockTitle block={block} detail={describeBlock(block, project.stages)} />
      <span className="actions" onClick={(event) => event.stopPropagation()}>
        <Action icon="up" label={`Move up ${name}`} onClick={() => moveOneStep(-1)} />
        <Action icon="down" label={`Move down ${name}`} onClick={() => moveOneStep(1)} />
        <Action
          icon="duplicate"
          label={`Duplicate ${name}`}
          onClick={() => duplicate(block, path)}
        />
        {/* The second click of a double click would land on the block that has moved up. */}
        <Action
          icon="remove"
          label={`Remove ${name}`}
          onClick={(event) => event.detail <= 1 && remove(block, path)}
        />
      </span>
    </div>
  );
}

function Action({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: (event: MouseEvent) => void;
}): JSX.Element {
  return (
    <button aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

function describeBlock(block: Block, stages: StageInfo[]): string | undefined {
  if (!isGroup(block)) return findStage(block.name, stages)?.description;
  if (block.kind === 'parallel') return 'all at once';
  return `max ${block.body.max ?? '?'} · until ${block.body.until ?? '?'}`;
}

type Direction = 1 | -1;

interface BlockKeys {
  onKeyDown(event: KeyboardEvent<HTMLElement>): void;
  onBlur(): void;
  /** Moves the block one position, into or out of a group if that is next. */
  moveOneStep(direction: Direction): void;
}

function useBlockKeys(block: Block, path: Path): BlockKeys {
  const editor = useEditor();
  const [drag, setDrag] = useDrag();
  const dragged = { block, from: path };

  function moveOneStep(direction: Direction): void {
    const slot = findNextSlot(editor.blocks, dragged, path, direction);
    if (slot) editor.drop(dragged, slot);
  }

  function dragTo(slot: Path | undefined): void {
    if (!slot) return;
    setDrag({ dragged, slot, byKeyboard: true });
    editor.announce(
      `Holding ${getBlockName(block)} at ${describePosition(editor.blocks, slot, path)}.`,
    );
  }

  function openSettings(): void {
    flushSync(() => editor.open(path));
    document.getElementById('loop-max')?.focus();
  }

  function getDragKeys(slot: Path): KeyMap {
    const drop = (): void => {
      setDrag(undefined);
      editor.drop(dragged, slot);
    };
    return {
      ArrowUp: () => dragTo(findNextSlot(editor.blocks, dragged, slot, -1)),
      ArrowDown: () => dragTo(findNextSlot(editor.blocks, dragged, slot, 1)),
      ' ': drop,
      Enter: drop,
      Escape: () => setDrag(undefined),
    };
  }

  function getIdleKeys({ altKey, ctrlKey, metaKey }: KeyboardEvent<HTMLElement>): KeyMap {
    if (ctrlKey || metaKey) return { d: () => editor.duplicate(block, path) };
    if (altKey) return { ArrowUp: () => moveOneStep(-1), ArrowDown: () => moveOneStep(1) };
    return {
      ArrowUp: () => focusNeighbour('#canvas .head', -1),
      ArrowDown: () => focusNeighbour('#canvas .head', 1),
      ArrowLeft: focusSearch,
      ' ': () => dragTo(path),
      Enter: isGroup(block) ? openSettings : undefined,
      Delete: () => editor.remove(block, path),
      Backspace: () => editor.remove(block, path),
    };
  }

  return {
    moveOneStep,
    onKeyDown(event) {
      if (event.target !== event.currentTarget || (drag && !drag.byKeyboard)) return;
      handleKey(event, drag?.slot ? getDragKeys(drag.slot) : getIdleKeys(event));
    },
    onBlur() {
      if (drag?.byKeyboard) setDrag(undefined);
    },
  };
}
