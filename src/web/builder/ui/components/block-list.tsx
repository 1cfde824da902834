import { Fragment, type JSX, useState } from 'react';
import { limits } from '../../../../pipeline/limits.ts';
import { findName } from '../../../../pipeline/names.ts';
import { verdicts } from '../../../../pipeline/stage-info.ts';
import {
  type Block,
  type Group,
  isGroup,
  isSamePath,
  type Path,
  toBlock,
} from '../../editing/blocks.ts';
import { getBlockName, getHeadline, toPathKey } from '../state/analysis.ts';
import { useEditor } from '../state/use-editor.ts';
import { useStableKeys } from '../state/use-stable-keys.ts';
import { BlockHead } from './block-head.tsx';
import { BlockTitle, getTone } from './block-title.tsx';
import { useDrag } from './dragging.tsx';
import { Icon } from './icon.tsx';

/** The blocks of the pipeline or of one group, followed by a drop zone. */
export function BlockList({ blocks, parent }: { blocks: Block[]; parent: Path }): JSX.Element {
  const { authorsAt } = useEditor();
  const keys = useStableKeys(blocks.map(getBlockName));
  return (
    <>
      <ol className="blocks">
        {blocks.map((block, index) => (
          <Fragment key={keys[index]}>
            {authorsAt.get(toPathKey([...parent, index]))?.map((name) => (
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
  const { problemsAt, warningsAt, project, opened } = useEditor();
  const [drag] = useDrag();
  const problems = problemsAt.get(toPathKey(path)) ?? [];
  const classes = [
    isGroup(block) ? 'group' : 'stage',
    getTone(block, project.stages),
    problems.length > 0 && 'has-problem',
    isSamePath(path, opened) && 'opened',
    isSamePath(path, drag?.dragged.from) && 'lifted',
    isSamePath(path, drag?.slot) && 'drop-before',
  ];
  const errors = problems.map(getHeadline).join('\n');

  return (
    <li className={classes.filter(Boolean).join(' ')} data-path={toPathKey(path)}>
      <BlockHead block={block} path={path} errors={errors} />
      {isGroup(block) && <GroupBody group={block} path={path} />}
      {errors && (
        <p className="error" id={`error-${toPathKey(path)}`}>
          {errors}
        </p>
      )}
      {warningsAt.get(toPathKey(path))?.map((warning) => (
        <p className="error caution" key={warning.message}>
          {getHeadline(warning)}
        </p>
      ))}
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
      {group.kind === 'loop' && isSamePath(path, opened) && (
        <LoopSettings loop={group} path={path} />
      )}
      <div className="group-body">
        <BlockList blocks={group.blocks} parent={path} />
      </div>
    </div>
  );
}

function AddedAuthor({ name }: { name: string }): JSX.Element {
  const block = toBlock(name);
  return (
    <li className={`card added ${getTone(block, useEditor().project.stages)}`}>
      <BlockTitle block={block} detail="Added for you, to revise while findings are open" />
    </li>
  );
}

/** A list's drop zone. Visible where the palette's next click would add, and in an empty list. */
function ListEnd({ parent, length }: { parent: Path; length: number }): JSX.Element {
  const { opened } = useEditor();
  const [drag] = useDrag();
  const isTarget = isSamePath([...parent, length], drag?.slot);
  const isClosedGroup = parent.length > 0 && length > 0 && !isSamePath(parent, opened);
  if (isClosedGroup) return <div className={isTarget ? 'list-end drop-before' : 'list-end'} />;

  const isNext = isSamePath(parent, opened ?? []);
  return (
    <p className={isTarget ? 'drop-zone targeted' : 'drop-zone'}>
      <Icon name="add" />
      {isNext ? 'Drop a stage here, or click one in the palette' : 'Drop a stage here'}
    </p>
  );
}

function LoopSettings({ loop, path }: { loop: Group; path: Path }): JSX.Element {
  const { set } = useEditor();
  // While one number is being replaced by another, the field is blank and the file keeps the old
  // one.
  const [isBlank, setBlank] = useState(false);
  const until = findName(String(loop.body.until), verdicts) ?? '';

  return (
    <div className="loop-settings">
      <label htmlFor="loop-max">max</label>
      <input
        id="loop-max"
        type="number"
        min={1}
        max={limits.maxLoopIterations}
        value={isBlank ? '' : String(loop.body.max ?? '')}
        onChange={({ target }) => {
          setBlank(target.value === '');
          if (target.value !== '') set(path, 'max', target.valueAsNumber);
        }}
        onBlur={() => setBlank(false)}
        // Browsers count a focused number up and down as the wheel turns.
        onWheel={({ currentTarget }) => currentTarget.blur()}
      />
      <span className="hint">rounds, or</span>
      <label htmlFor="loop-until">until</label>
      <select
        id="loop-until"
        value={until}
        onChange={({ target }) => set(path, 'until', target.value)}
      >
        {until === '' && (
          <option value="" disabled>
            Choose a verdict
          </option>
        )}
        {verdicts.map((verdict) => (
          <option key={verdict}>{verdict}</option>
        ))}
      </select>
    </div>
  );
}
