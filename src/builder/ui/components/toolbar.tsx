import { type JSX, useEffect } from 'react';
import { focusBlock, focusSearch } from '../state/focus.ts';
import { handleKey } from '../state/keys.ts';
import { useEditor } from '../state/use-editor.ts';
import type { FileState } from '../state/use-file.ts';
import type { History } from '../state/use-history.ts';
import { Icon } from './icon.tsx';
import { ModesButton } from './modes.tsx';

interface ToolbarProps {
  history: History;
  file: FileState;
  onSave(): void;
}

const logo = new URL('../logo.svg', import.meta.url).href;

export function Toolbar({ history, file, onSave }: ToolbarProps): JSX.Element {
  const { project, opened, open, announce } = useEditor();

  function undo(): void {
    history.undo();
    announce(history.canUndo ? 'Undone.' : 'Nothing to undo.');
  }

  function redo(): void {
    history.redo();
    announce(history.canRedo ? 'Redone.' : 'Nothing to redo.');
  }

  function close(): void {
    if (opened && document.activeElement?.closest('.loop-settings')) focusBlock(opened);
    open(undefined);
  }

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || document.querySelector('dialog')) return;
      const isSearching = event.target instanceof HTMLInputElement && event.target.type === 'search';
      const undoing = isSearching ? {} : { z: event.shiftKey ? redo : undo, y: redo };
      if (event.ctrlKey || event.metaKey) handleKey(event, { s: onSave, ...undoing });
      else if (event.key === 'Escape') close();
      else if (!isSearching) handleKey(event, { '/': focusSearch });
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });

  return (
    <header className="toolbar">
      <img src={logo} alt="" width={28} height={28} />
      <h1>troupe <span>Pipeline Builder</span></h1>
      <p className="file-name">
        <code>{project.file}</code>
        {file.unsaved && <span className="edited">Edited</span>}
      </p>
      <ModesButton />
      <button className="button quiet" disabled={!history.canUndo} onClick={undo}><Icon name="undo" />Undo</button>
      <button className="button quiet" disabled={!history.canRedo} onClick={redo}><Icon name="redo" />Redo</button>
      <button className="button" onClick={file.load}>Load</button>
      <button className="button primary" onClick={onSave}>Save</button>
    </header>
  );
}
