import { useState } from 'react';

export interface History {
  text: string;
  canUndo: boolean;
  canRedo: boolean;
  /**
   * Changes in a row with the same `series`, such as the digits of one number, are undone together.
   */
  push(text: string, series?: string): void;
  undo(): void;
  redo(): void;
}

interface Timeline {
  texts: string[];
  now: number;
  series?: string;
}

/** Undo history. It stores the file's whole text, so undo restores the exact bytes. */
export function useHistory(initial: string): History {
  const [{ texts, now }, setTimeline] = useState<Timeline>({ texts: [initial], now: 0 });

  return {
    text: texts[now] ?? '',
    canUndo: now > 0,
    canRedo: now < texts.length - 1,
    push: (text, series) => setTimeline((old) => pushText(old, text, series)),
    undo: () => setTimeline((old) => stepTimeline(old, -1)),
    redo: () => setTimeline((old) => stepTimeline(old, 1)),
  };
}

function pushText(timeline: Timeline, text: string, series?: string): Timeline {
  const { texts, now } = timeline;
  if (text === texts[now]) return timeline;
  const index = series !== undefined && series === timeline.series ? now : now + 1;
  return { texts: [...texts.slice(0, index), text], now: index, series };
}

function stepTimeline(timeline: Timeline, by: 1 | -1): Timeline {
  const { texts, now } = timeline;
  return texts[now + by] === undefined ? timeline : { texts, now: now + by };
}
