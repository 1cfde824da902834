import { type JSX, useEffect, useRef } from 'react';
import type { FileState, Question } from '../state/use-file.ts';

export function SaveQuestion({ question: { reason, disk }, file }: { question: Question; file: FileState }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const name = file.project.file;
  const happened = disk.exists ? 'changed on disk' : 'was deleted';

  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={file.cancel}>
      <h2 id="question">{reason === 'changed' ? `${name} ${happened}` : `Replace the broken ${name}?`}</h2>
      <p>
        {reason === 'changed' ? 'That happened after this page read it. ' : 'The builder could not read it. '}
        Overwriting puts your pipeline in its place{disk.text ? ', and this text is lost:' : '.'}
      </p>
      {disk.text && <pre tabIndex={-1}>{disk.text}</pre>}
      <footer>
        <button className="button quiet" autoFocus onClick={() => dialog.current?.close()}>Cancel</button>
        {reason === 'changed' && disk.exists && <button className="button" onClick={file.load}>Load from disk</button>}
        <button className="button danger" onClick={() => file.overwrite(disk)}>Overwrite</button>
      </footer>
    </dialog>
  );
}
