import { diffLines } from 'diff';
import { type JSX, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { type Block, isGroup, listBlocks, readRoot } from '../../editing/blocks.ts';
import { useEditor } from '../state/use-editor.ts';
import type { FileState, SaveConflict } from '../state/use-file.ts';
import { getTone } from './block-title.tsx';

interface ModalProps {
  title: string;
  children: ReactNode;
  /** Buttons shown after Cancel. */
  actions?: ReactNode;
  onClose(): void;
}

function Modal({ title, children, actions, onClose }: ModalProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <form method="dialog">
        <button className="button quiet">Cancel</button>
        {actions}
      </form>
    </dialog>
  );
}

export function SaveConflictDialog({
  conflict: { reason, disk },
  file,
  text,
}: {
  conflict: SaveConflict;
  file: FileState;
  /** What the page would save. */
  text: string;
}): JSX.Element {
  const name = file.project.file;
  const title =
    reason === 'broken'
      ? `Replace the broken ${name}?`
      : `${name} ${disk.exists ? 'changed on disk' : 'was deleted'}`;
  const actions = (
    <>
      {reason === 'changed' && disk.exists && (
        <button type="button" className="button" onClick={file.load}>
          Load from disk
        </button>
      )}
      <button type="button" className="button danger" onClick={() => file.overwrite(disk.version)}>
        Overwrite
      </button>
    </>
  );

  return (
    <Modal title={title} actions={actions} onClose={file.cancel}>
      <p>
        {reason === 'changed'
          ? 'That happened after this page read it. '
          : 'The builder could not read it. '}
        Overwriting replaces it with your pipeline
        {disk.text ? ', and the marked lines are lost:' : '.'}
      </p>
      {disk.text && <LostLines disk={disk.text} kept={text} />}
    </Modal>
  );
}

/** The file on disk, with the lines marked that the page's text lacks. */
function LostLines({ disk, kept }: { disk: string; kept: string }): JSX.Element {
  const listing = useRef<HTMLPreElement>(null);
  useEffect(() => {
    // The dialog opens in an effect of its own, which runs after this one.
    requestAnimationFrame(() =>
      listing.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' }),
    );
  }, []);
  return (
    <pre ref={listing} tabIndex={0}>
      {diffLines(kept, disk, { stripTrailingCr: true }).map(({ value, added, removed }, index) =>
        added ? <mark key={index}>{value}</mark> : !removed && value,
      )}
    </pre>
  );
}

/** A card for each bundled pipeline. Its description is the comment that opens its file. */
export function Modes({ onChosen }: { onChosen?: () => void }): JSX.Element {
  const { project, startFrom } = useEditor();
  return (
    <div className="modes">
      {project.modes.map((mode) => (
        <button
          key={mode.name}
          className="mode"
          onClick={() => {
            onChosen?.();
            startFrom(mode);
          }}
        >
          <strong>{mode.name}</strong>{' '}
          <span className="detail">{/^# (.*)/.exec(mode.text)?.[1]}</span>
          <PipelinePreview blocks={listBlocks(readRoot(mode.text) ?? {})} />
        </button>
      ))}
    </div>
  );
}

export function ModesButton(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Start from a mode
      </button>
      {isOpen && (
        <Modal title="Start from a mode" onClose={() => setOpen(false)}>
          <p>Its stages replace those on the canvas. Undo brings yours back.</p>
          <Modes onChosen={() => setOpen(false)} />
        </Modal>
      )}
    </>
  );
}

/** A pipeline as a row of coloured dots. */
function PipelinePreview({ blocks }: { blocks: Block[] }): JSX.Element {
  const { stages } = useEditor().project;
  return (
    <span className="preview" aria-hidden>
      {blocks.map((block, index) =>
        isGroup(block) ? (
          <PipelinePreview key={index} blocks={block.blocks} />
        ) : (
          <span key={index} className={`dot ${getTone(block, stages)}`} />
        ),
      )}
    </span>
  );
}
