import type { JSX } from 'react';
import type { ProjectView } from '../../api.ts';
import { getHeadline, toBlockPath } from '../state/analysis.ts';
import { EditorContext, useEditorState } from '../state/use-editor.ts';
import { useFile } from '../state/use-file.ts';
import { useHistory } from '../state/use-history.ts';
import { type Notices, useNotices } from '../state/use-notices.ts';
import { Canvas } from './canvas.tsx';
import { SaveConflictDialog } from './dialogs.tsx';
import { DragProvider } from './dragging.tsx';
import { Icon } from './icon.tsx';
import { Inspector } from './inspector.tsx';
import { Palette } from './palette.tsx';
import { Toolbar } from './toolbar.tsx';

export function App({ initial }: { initial: ProjectView }): JSX.Element {
  const notices = useNotices();
  const history = useHistory(initial.disk);
  const file = useFile(initial, history, notices);
  const editor = useEditorState(file.project, history, notices);

  function saveIfValid(): void {
    const [problem] = editor.problems;
    if (!problem) return file.save();
    notices.fail(
      `Not saved. ${editor.blank ? 'The pipeline is empty: add a stage first.' : getHeadline(problem)}`,
    );
    editor.show(toBlockPath(problem.path));
  }

  return (
    <EditorContext value={editor}>
      <Toolbar history={history} file={file} onSave={saveIfValid} />
      <DragProvider>
        <Palette />
        <Canvas />
      </DragProvider>
      <Inspector text={history.text} />
      <NoticeBar notices={notices} />
      {file.conflict && (
        <SaveConflictDialog conflict={file.conflict} file={file} text={history.text} />
      )}
    </EditorContext>
  );
}

function NoticeBar({ notices: { current, dismiss } }: { notices: Notices }): JSX.Element {
  return (
    <div className="notices">
      <div role="status">
        {current?.tone === 'announcement' && <p className="announcement">{current.text}</p>}
        {current?.tone === 'success' && (
          <p className="notice">
            <Icon name="valid" />
            {current.text}
          </p>
        )}
      </div>
      {current?.tone === 'failure' && (
        <p className="notice failure" role="alert">
          <Icon name="unknown" />
          {current.text}
          <button aria-label="Dismiss" onClick={dismiss}>
            <Icon name="remove" />
          </button>
        </p>
      )}
    </div>
  );
}
