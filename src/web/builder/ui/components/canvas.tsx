import { useDroppable } from '@dnd-kit/core';
import { type JSX, useLayoutEffect } from 'react';
import { formatProblem } from '../../../../pipeline/problem.ts';
import { findBlockHead, focusBlock } from '../state/keyboard.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockList } from './block-list.tsx';
import { Modes } from './dialogs.tsx';

export function Canvas(): JSX.Element {
  const { blocks, broken, project, reveal, open } = useEditor();
  const { setNodeRef } = useDroppable({ id: 'canvas' });
  const isEmpty = blocks.length === 0;

  useLayoutEffect(() => {
    if (!reveal) return;
    if (reveal.focus) focusBlock(reveal.path);
    findBlockHead(reveal.path)?.scrollIntoView({ block: 'nearest' });
  }, [reveal]);

  return (
    <main
      id="canvas"
      className="canvas"
      aria-label="Pipeline canvas"
      tabIndex={-1}
      onClick={() => open(undefined)}
    >
      <div ref={setNodeRef} className="sheet">
        {isEmpty && (broken || project.disk.fault) ? (
          <BrokenFile />
        ) : (
          <>
            <p className="endpoint">Requirement</p>
            <BlockList blocks={blocks} parent={[]} />
            <p className="endpoint">Tested branch</p>
          </>
        )}
        {isEmpty && (
          <section className="welcome">
            <h2>Or begin with a ready-made pipeline</h2>
            <Modes />
          </section>
        )}
      </div>
      <p id="block-keys" hidden>
        Space picks the block up, the arrow keys move it, and Space drops it. Delete removes it.
        Enter opens a loop.
      </p>
    </main>
  );
}

function BrokenFile(): JSX.Element {
  const {
    project: { file, disk },
    problems,
  } = useEditor();
  return (
    <section className="broken" role="alert">
      <h2>{file} has an error</h2>
      <p className="error">
        {disk.fault ? `The file ${disk.fault}` : problems.map(formatProblem).join('\n')}
      </p>
      <p className="hint">
        Fix it in a text editor, then press Load. The file is not replaced unless you say so.
      </p>
    </section>
  );
}
