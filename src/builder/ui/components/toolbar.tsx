import { type JSX, useEffect } from 'react';
import { useEditor } from '../state/use-editor.ts';
import type { FileState } from '../state/use-file.ts';
import type { History } from '../state/use-history.ts';
import { Icon } from './icon.tsx';

interface ToolbarProps {
  history: History;
  file: FileState;
  onSave(): void;
}

const logo = new URL('../logo.svg', import.meta.url).href;

export function Toolbar({ history, file, onSave }: ToolbarProps): JSX.Element {
  const { project, startFrom, open } = useEditor();

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key === 'Escape') open(undefined);
      if (!(event.ctrlKey || event.metaKey) || file.question) return;
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'search';
      const undoing = isTyping ? {} : { z: event.shiftKey ? history.redo : history.undo, y: history.redo };
      const shortcuts: Record<string, (() => void) | undefined> = { s: onSave, ...undoing };
      const action = shortcuts[event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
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
      <select
        aria-label="Start from a mode"
        value=""
        onChange={({ target }) => project.modes.filter((mode) => mode.name === target.value).forEach(startFrom)}
      >
        <option value="" disabled>Start from a mode…</option>
        {project.modes.map(({ name }) => <option key={name}>{name}</option>)}
      </select>
      <button className="button quiet" disabled={!history.canUndo} onClick={history.undo}><Icon name="undo" />Undo</button>
      <button className="button quiet" disabled={!history.canRedo} onClick={history.redo}><Icon name="redo" />Redo</button>
      <button className="button" onClick={file.load}>Load</button>
      <button className="button primary" onClick={onSave}>Save</button>
    </header>
  );
}
