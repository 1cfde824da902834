import { useEffect } from 'react';
import { focusBlock, focusSearch } from './focus.ts';
import { handleKey } from './keys.ts';
import { useEditor } from './use-editor.ts';

interface Commands {
  save(): void;
  undo(): void;
  redo(): void;
}

/** The keys that work wherever the focus is, unless a dialog is open. */
export function useShortcuts({ save, undo, redo }: Commands): void {
  const { opened, open } = useEditor();

  function closeGroup(): void {
    if (opened && document.activeElement?.closest('.loop-settings')) focusBlock(opened);
    open(undefined);
  }

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || document.querySelector('dialog')) return;
      // The search box keeps its own undo, and takes a slash as text.
      const isSearching =
        event.target instanceof HTMLInputElement && event.target.type === 'search';
      const undoing = isSearching ? {} : { z: event.shiftKey ? redo : undo, y: redo };
      if (event.ctrlKey || event.metaKey) handleKey(event, { s: save, ...undoing });
      else if (event.key === 'Escape') closeGroup();
      else if (!isSearching) handleKey(event, { '/': focusSearch });
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}
