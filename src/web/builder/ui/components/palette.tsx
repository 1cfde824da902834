import { useDraggable } from '@dnd-kit/core';
import { type JSX, type KeyboardEvent, useState } from 'react';
import type { Category } from '../../../../core/plan.ts';
import { findName } from '../../../../pipeline/names.ts';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { type Block, toBlock } from '../../editing/blocks.ts';
import { getBlockName } from '../state/analysis.ts';
import { focusBlock, focusNeighbour, handleKey } from '../state/keyboard.ts';
import type { DraggedBlock } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockTitle, getTone } from './block-title.tsx';
import { Icon } from './icon.tsx';

const categoryLabels: Record<Category, string> = {
  input: 'Input',
  review: 'Review',
  engineering: 'Engineering',
  qa: 'QA',
  infrastructure: 'Infrastructure',
};

const newLoop = toBlock({ loop: { max: 3, until: 'APPROVED', stages: [] } });
const newParallel = toBlock({ parallel: { stages: [] } });

export function Palette(): JSX.Element {
  const {
    project: { stages },
    opened,
    reveal,
  } = useEditor();
  const [query, setQuery] = useState('');
  const found = stages.filter((stage) => isMatch(stage, query));

  const names = [...found.map(({ name }) => name), 'Loop', 'Parallel'];
  const bestMatch = query.trim() && (findName(query, names) ?? names[0]);

  function onKeyDown(event: KeyboardEvent): void {
    handleKey(event, {
      ArrowUp: () => focusNeighbour('.palette :is(input, button)', -1),
      ArrowDown: () =>
        event.target instanceof HTMLInputElement && bestMatch
          ? document.getElementById(`palette-${bestMatch}`)?.focus()
          : focusNeighbour('.palette :is(input, button)', 1),
      ArrowRight:
        event.target instanceof HTMLInputElement
          ? undefined
          : () => focusBlock(opened ?? reveal?.path ?? [0]),
    });
  }

  return (
    <aside className="palette" aria-label="Palette" onKeyDown={onKeyDown}>
      <label className="search">
        <Icon name="search" />
        <input
          type="search"
          placeholder="Search"
          aria-label="Search stages"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      </label>
      <div className="palette-groups">
        <PaletteItem block={newLoop} detail="Repeats" />
        <PaletteItem block={newParallel} detail="All at once" />
      </div>
      <div className="palette-stages">
        {Object.entries(categoryLabels).map(([category, label]) => {
          const members = found.filter((stage) => stage.category === category);
          return (
            members.length > 0 && (
              <section key={category}>
                <h2>{label}</h2>
                {members.map(({ name, description }) => (
                  <PaletteItem key={name} block={toBlock(name)} detail={description} />
                ))}
              </section>
            )
          );
        })}
        {found.length === 0 && <p className="hint">No stage matches “{query}”.</p>}
      </div>
    </aside>
  );
}

function PaletteItem({ block, detail }: { block: Block; detail: string }): JSX.Element {
  const { append, project } = useEditor();
  const { setNodeRef, listeners } = useDraggable({
    id: `palette ${getBlockName(block)}`,
    data: { block } satisfies DraggedBlock,
  });
  return (
    <button
      id={`palette-${getBlockName(block)}`}
      ref={setNodeRef}
      {...listeners}
      className={`palette-item ${getTone(block, project.stages)}`}
      onClick={() => append(block)}
    >
      <BlockTitle block={block} detail={detail} />
    </button>
  );
}

function isMatch({ name, label, description, category }: StageInfo, query: string): boolean {
  const text = `${name} ${label} ${description} ${category}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
