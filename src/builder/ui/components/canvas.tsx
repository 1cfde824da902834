import { useDroppable } from '@dnd-kit/core';
import { type JSX, useLayoutEffect } from 'react';
import { keyOf } from '../state/analysis.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockList } from './block-list.tsx';
import { BrokenFile, Welcome } from './empty-canvas.tsx';

export function Canvas(): JSX.Element {
  const { blocks, broken, project, spotlight, open } = useEditor();
  const { setNodeRef } = useDroppable({ id: 'canvas' });

  useLayoutEffect(() => {
    if (!spotlight) return;
    const head = document.querySelector<HTMLElement>(`[data-path="${keyOf(spotlight.path)}"] > .head`);
    if (spotlight.focus) (head ?? document.getElementById('canvas'))?.focus({ preventScroll: true });
    head?.scrollIntoView({ block: 'nearest' });
  }, [spotlight]);

  return (
    <main id="canvas" className="canvas" aria-label="Pipeline canvas" tabIndex={-1} onClick={() => open(undefined)}>
      <div ref={setNodeRef} className="sheet">
        {blocks.length === 0 && (broken || project.disk.fault) ? <BrokenFile /> : (
          <>
            <p className="terminus">Requirement</p>
            <BlockList blocks={blocks} parent={[]} />
            <p className="terminus">Tested branch</p>
            {blocks.length === 0 && <Welcome />}
          </>
        )}
      </div>
      <p id="block-keys" hidden>
        Space picks the block up, the arrow keys move it, and Space drops it. Delete removes it. Enter opens a loop.
      </p>
    </main>
  );
}
