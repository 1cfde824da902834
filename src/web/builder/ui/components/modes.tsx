import { type JSX, useState } from 'react';
import { type Block, blocksOf, isGroup, readRoot } from '../../editing/blocks.ts';
import { useEditor } from '../state/use-editor.ts';
import { toneOf } from './block-title.tsx';
import { Modal } from './modal.tsx';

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
          <Miniature blocks={blocksOf(readRoot(mode.text) ?? {})} />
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

/** A pipeline as a row of coloured beads. */
function Miniature({ blocks }: { blocks: Block[] }): JSX.Element {
  const { stages } = useEditor().project;
  return (
    <span className="miniature" aria-hidden>
      {blocks.map((block, index) =>
        isGroup(block) ? (
          <Miniature key={index} blocks={block.blocks} />
        ) : (
          <span key={index} className={`bead ${toneOf(block, stages)}`} />
        ),
      )}
    </span>
  );
}
