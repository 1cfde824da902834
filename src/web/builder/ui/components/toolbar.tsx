import type { JSX } from 'react';
import { keepFocus, useShortcuts } from '../state/keyboard.ts';
import { useEditor } from '../state/use-editor.ts';
import type { FileState } from '../state/use-file.ts';
import type { History } from '../state/use-history.ts';
import { ModesButton } from './dialogs.tsx';
import { Icon } from './icon.tsx';

interface ToolbarProps {
  history: History;
  file: FileState;
  onSave(): void;
}

const logo = new URL('../../../ui/logo.svg', import.meta.url).href;

export function Toolbar({ history, file, onSave }: ToolbarProps): JSX.Element {
  const { project, announce } = useEditor();

  function undo(): void {
    keepFocus(history.undo);
    announce(history.canUndo ? 'Undone.' : 'Nothing to undo.');
  }

  function redo(): void {
    keepFocus(history.redo);
    announce(history.canRedo ? 'Redone.' : 'Nothing to redo.');
  }

  useShortcuts({ save: onSave, undo, redo });

  return (
    <header className="toolbar">
      <img src={logo} alt="" width={28} height={28} />
      <h1>
        troupe <span>Pipeline Builder</span>
      </h1>
      <p className="file-name">
        <code>{project.file}</code>
        {file.unsaved && <span className="edited">Edited</span>}
      </p>
      <ModesButton />
      <button className="button quiet" disabled={!history.canUndo} onClick={undo}>
        <Icon name="undo" />
        Undo
      </button>
      <button className="button quiet" disabled={!history.canRedo} onClick={redo}>
        <Icon name="redo" />
        Redo
      </button>
      <button className="button" onClick={file.load}>
        Load
      </button>
      <button className="button primary" onClick={onSave}>
        Save
      </button>
    </header>
  );
}
