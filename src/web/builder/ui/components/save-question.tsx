import type { JSX } from 'react';
import type { FileState, Question } from '../state/use-file.ts';
import { Modal } from './modal.tsx';

export function SaveQuestion({
  question: { reason, disk },
  file,
}: {
  question: Question;
  file: FileState;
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
      <button type="button" className="button danger" onClick={() => file.overwrite(disk)}>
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
        Overwriting puts your pipeline in its place{disk.text ? ', and this text is lost:' : '.'}
      </p>
      {disk.text && <pre>{disk.text}</pre>}
    </Modal>
  );
}
