import { useState } from 'react';

export interface History {
  text: string;
  canUndo: boolean;
  canRedo: boolean;
  /** Changes in a row with the same `run`, such as the digits of one number, are undone together. */
  push(text: string, run?: string): void;
  undo(): void;
  redo(): void;
}

interface Timeline {
  texts: string[];
  now: number;
  run?: string;
}

/** The file's text is the page's whole document, so undoing gives back the very same bytes. */
export function useHistory(initial: string): History {
  const [{ texts, now }, setTimeline] = useState<Timeline>({ texts: [initial], now: 0 });
  const step = (by: number): void => setTimeline((old) => (old.now + by in old.texts ? { texts: old.texts, now: old.now + by } : old));

  return {
    text: texts[now] ?? '',
    canUndo: now > 0,
    canRedo: now < texts.length - 1,
    push: (text, run) => setTimeline((old) => {
      if (text === old.texts[old.now]) return old;
      const kept = run !== undefined && run === old.run ? old.now : old.now + 1;
      return { texts: [...old.texts.slice(0, kept), text], now: kept, run };
    }),
    undo: () => step(-1),
    redo: () => step(1),
  };
}
