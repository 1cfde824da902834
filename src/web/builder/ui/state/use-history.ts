import { useState } from 'react';

export interface History {
  text: string;
  canUndo: boolean;
  canRedo: boolean;
  /** Changes in a row with the same `series`, such as the digits of one number, are undone together. */
  push(text: string, series?: string): void;
  undo(): void;
  redo(): void;
}

interface Timeline {
  texts: string[];
  now: number;
  series?: string;
}

/** The file's text is the page's whole document, so undoing gives back the very same bytes. */
export function useHistory(initial: string): History {
  const [{ texts, now }, setTimeline] = useState<Timeline>({ texts: [initial], now: 0 });

  return {
    text: texts[now] ?? '',
    canUndo: now > 0,
    canRedo: now < texts.length - 1,
    push: (text, series) => setTimeline((old) => withText(old, text, series)),
    undo: () => setTimeline((old) => stepped(old, -1)),
    redo: () => setTimeline((old) => stepped(old, 1)),
  };
}

function withText(timeline: Timeline, text: string, series?: string): Timeline {
  const { texts, now } = timeline;
  if (text === texts[now]) return timeline;
  const place = series !== undefined && series === timeline.series ? now : now + 1;
  return { texts: [...texts.slice(0, place), text], now: place, series };
}

function stepped(timeline: Timeline, by: 1 | -1): Timeline {
  const { texts, now } = timeline;
  return texts[now + by] === undefined ? timeline : { texts, now: now + by };
}
