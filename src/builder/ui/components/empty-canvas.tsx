import type { JSX } from 'react';
import { formatProblem } from '../../../pipeline/problem.ts';
import { type Block, blocksOf, isGroup, readRoot } from '../../editing/blocks.ts';
import { useEditor } from '../state/use-editor.ts';
import { toneOf } from './block-title.tsx';

export function Welcome(): JSX.Element {
  const { project, startFrom } = useEditor();
  return (
    <section className="welcome">
      <h2>Or start from a mode</h2>
      <div className="modes">
        {project.modes.map((mode) => (
          <button key={mode.name} className="mode" onClick={() => startFrom(mode)}>
            <strong>{mode.name}</strong>
            <span className="detail">{/^# (.*)/.exec(mode.text)?.[1]}</span>
            <Miniature blocks={blocksOf(readRoot(mode.text) ?? {})} />
          </button>
        ))}
      </div>
    </section>
  );
}

export function BrokenFile(): JSX.Element {
  const { project: { file, disk }, problems } = useEditor();
  return (
    <>
      <section className="broken" role="alert">
        <h2>{file} has an error</h2>
        <p className="fault">{disk.fault ? `The file ${disk.fault}` : problems.map(formatProblem).join('\n')}</p>
        <p className="hint">Mend it in a text editor, then press Load. The file is not replaced unless you say so.</p>
      </section>
      <Welcome />
    </>
  );
}

/** A pipeline as a row of coloured beads. */
function Miniature({ blocks }: { blocks: Block[] }): JSX.Element {
  const { stages } = useEditor().project;
  return (
    <span className="miniature" aria-hidden>
      {blocks.map((block, index) => (
        isGroup(block) ? <Miniature key={index} blocks={block.blocks} /> : <span key={index} className={`bead ${toneOf(block, stages)}`} />
      ))}
    </span>
  );
}
