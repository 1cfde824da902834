import { useState } from 'react';

/** A state of the text. `version` is that of the file on disk which it was made from. */
interface Revision {
  text: string;
  version: string;
}

export interface History extends Revision {
  canUndo: boolean;
  canRedo: boolean;
  /**
   * Changes in a row with the same `series`, such as the digits of one number, are undone together.
   */
  push(text: string, series?: string): void;
  /** Adds the file as it was just read. Earlier texts still stem from the version before it. */
  load(file: Revision): void;
  /** Records that a text made from one version was saved, as the next. */
  markSaved(from: string, to: string): void;
  undo(): void;
  redo(): void;
}

interface Timeline {
  revisions: Revision[];
  now: number;
  series?: string;
}

/** Undo history. It stores the file's whole text, so undo restores the exact bytes. */
export function useHistory(initial: Revision): History {
  const [{ revisions, now }, setTimeline] = useState<Timeline>({ revisions: [initial], now: 0 });
  const { text, version } = revisions[now] ?? initial;
  return {
    text,
    version,
    canUndo: now > 0,
    canRedo: now < revisions.length - 1,
    push: (next, series) => setTimeline((old) => addRevision(old, { text: next }, series)),
    load: (file) => setTimeline((old) => addRevision(old, file)),
    markSaved: (from, to) =>
      setTimeline((old) => ({
        ...old,
        revisions: old.revisions.map((each) =>
          each.version === from ? { ...each, version: to } : each,
        ),
      })),
    undo: () => setTimeline((old) => stepTimeline(old, -1)),
    redo: () => setTimeline((old) => stepTimeline(old, 1)),
  };
}

function addRevision(timeline: Timeline, change: Partial<Revision>, series?: string): Timeline {
  const { revisions, now } = timeline;
  const current = revisions[now] as Revision;
  const next = { ...current, ...change };
  if (next.text === current.text) return { ...timeline, revisions: revisions.with(now, next) };
  const index = series !== undefined && series === timeline.series ? now : now + 1;
  return { revisions: [...revisions.slice(0, index), next], now: index, series };
}

function stepTimeline(timeline: Timeline, by: 1 | -1): Timeline {
  const { revisions, now } = timeline;
  return revisions[now + by] === undefined ? timeline : { revisions, now: now + by };
}
