import { useDraggable } from '@dnd-kit/core';
import { type JSX, useId } from 'react';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { type Block, isGroup, type Path } from '../../editing/blocks.ts';
import { keyOf } from '../state/analysis.ts';
import { nameOf, stageNamed } from '../state/names.ts';
import type { Held } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { useBlockKeys } from './block-keys.ts';
import { BlockTitle } from './block-title.tsx';
import { Icon, type IconName } from './icon.tsx';

/** The part of a block that is dragged and takes the focus: a stage's card, or a group's top row. */
export function BlockHead({
  block,
  path,
  faults,
}: {
  block: Block;
  path: Path;
  faults: string;
}): JSX.Element {
  const { project, open, duplicate, remove } = useEditor();
  const { setNodeRef, listeners } = useDraggable({
    id: useId(),
    data: { block, from: path } satisfies Held,
  });
  const { onKeyDown, onBlur, nudge } = useBlockKeys(block, path);
  const name = nameOf(block);

  return (
    <div
      ref={setNodeRef}
      {...listeners}
      className={isGroup(block) ? 'head' : 'head card'}
      role="group"
      tabIndex={0}
      aria-label={name}
      aria-roledescription="movable block"
      aria-describedby={faults ? `fault-${keyOf(path)} block-keys` : 'block-keys'}
      aria-invalid={faults ? true : undefined}
      onKeyDown={onKeyDown}
      onBlur={onBlur}
      onClick={(event) => {
        if (!isGroup(block)) return;
        event.stopPropagation();
        open(path);
      }}
    >
      <BlockTitle block={block} detail={detailOf(block, project.stages)} />
      <span className="actions" onClick={(event) => event.stopPropagation()}>
        <Action icon="up" label={`Move up ${name}`} onClick={() => nudge(-1)} />
        <Action icon="down" label={`Move down ${name}`} onClick={() => nudge(1)} />
        <Action
          icon="duplicate"
          label={`Duplicate ${name}`}
          onClick={() => duplicate(block, path)}
        />
        <Action icon="remove" label={`Remove ${name}`} onClick={() => remove(block, path)} />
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
  onClick: () => void;
}): JSX.Element {
  return (
    <button aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

function detailOf(block: Block, stages: StageInfo[]): string | undefined {
  if (!isGroup(block)) return stageNamed(block.name, stages)?.description;
  if (block.kind === 'parallel') return 'all at once';
  return `max ${block.body.max ?? '?'} · until ${block.body.until ?? '?'}`;
}
