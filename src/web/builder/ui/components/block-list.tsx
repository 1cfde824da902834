import { Fragment, type JSX } from 'react';
import { type Block, type Group, isGroup, type Path, toBlock } from '../../editing/blocks.ts';
import { isSame } from '../../editing/paths.ts';
import { headlineOf, keyOf } from '../state/analysis.ts';
import { nameOf } from '../state/names.ts';
import { useEditor } from '../state/use-editor.ts';
import { useStableKeys } from '../state/use-stable-keys.ts';
import { BlockHead } from './block-head.tsx';
import { BlockTitle, toneOf } from './block-title.tsx';
import { useDrag } from './dragging.tsx';
import { Icon } from './icon.tsx';
import { LoopSettings } from './loop-settings.tsx';

/** The blocks of the pipeline or of one group, and the place for the next. */
export function BlockList({ blocks, parent }: { blocks: Block[]; parent: Path }): JSX.Element {
  const { authorsAt } = useEditor();
  const keys = useStableKeys(blocks.map(nameOf));
  return (
    <>
      <ol className="blocks">
        {blocks.map((block, index) => (
          <Fragment key={keys[index]}>
            {authorsAt.get(keyOf([...parent, index]))?.map((name) => (
              <AddedAuthor key={name} name={name} />
            ))}
            <BlockItem block={block} path={[...parent, index]} />
          </Fragment>
        ))}
      </ol>
      <ListEnd parent={parent} length={blocks.length} />
    </>
  );
}

function BlockItem({ block, path }: { block: Block; path: Path }): JSX.Element {
  const { problemsAt, project, opened } = useEditor();
  const [drag] = useDrag();
  const problems = problemsAt.get(keyOf(path)) ?? [];
  const classes = [
    isGroup(block) ? 'group' : 'stage',
    toneOf(block, project.stages),
    problems.length > 0 && 'at-fault',
    isSame(path, opened) && 'opened',
    isSame(path, drag?.held.from) && 'lifted',
    isSame(path, drag?.slot) && 'drop-before',
  ];
  const faults = problems.map(headlineOf).join('\n');

  return (
    <li className={classes.filter(Boolean).join(' ')} data-path={keyOf(path)}>
      <BlockHead block={block} path={path} faults={faults} />
      {isGroup(block) && <GroupBody group={block} path={path} />}
      {faults && (
        <p className="fault" id={`fault-${keyOf(path)}`}>
          {faults}
        </p>
      )}
    </li>
  );
}

function GroupBody({ group, path }: { group: Group; path: Path }): JSX.Element {
  const { opened, open } = useEditor();
  return (
    <div
      onClick={(event) => {
        event.stopPropagation();
        open(path);
      }}
    >
      {group.kind === 'loop' && isSame(path, opened) && <LoopSettings loop={group} path={path} />}
      <div className="group-body">
        <BlockList blocks={group.blocks} parent={path} />
      </div>
    </div>
  );
}

function AddedAuthor({ name }: { name: string }): JSX.Element {
  const block = toBlock(name);
  return (
    <li className={`card added ${toneOf(block, useEditor().project.stages)}`}>
      <BlockTitle block={block} detail="Added for you, to revise while findings are open" />
    </li>
  );
}

/** Shown where the palette's next click would add, and in any list with nothing else to aim at. */
function ListEnd({ parent, length }: { parent: Path; length: number }): JSX.Element {
  const { opened } = useEditor();
  const [drag] = useDrag();
  const isTarget = isSame([...parent, length], drag?.slot);
  const isClosedGroup = parent.length > 0 && length > 0 && !isSame(parent, opened);
  if (isClosedGroup) return <div className={isTarget ? 'list-end drop-before' : 'list-end'} />;

  const isNext = isSame(parent, opened ?? []);
  return (
    <p className={isTarget ? 'drop-zone targeted' : 'drop-zone'}>
      <Icon name="add" />
      {isNext ? 'Drop a stage here, or click one in the palette' : 'Drop a stage here'}
    </p>
  );
}
