import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from 'react';
import type { RunRow } from '../../api.ts';
import type { LineComment } from './diff.ts';

/** The time, which is read again at this interval. */
export function useNow(milliseconds: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return now;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · troupe`), [title]);
}

/** Handles single keys, except while the user types or a dialog is open. */
export function useKeys(handlers: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const handler = handlers[event.key];
    const isTyping = (event.target as Element).closest('input, textarea, select, dialog');
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!handler || isTyping || isChord || event.defaultPrevented) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

const storageListeners = new Set<() => void>();

function subscribeToStorage(listener: () => void): () => void {
  storageListeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    storageListeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

/** A text that the browser keeps, so that a reload or a change of screen loses no draft. */
export function useStored(key: string): [string, (text: string) => void] {
  const name = `troupe.${key}`;
  function store(text: string): void {
    if (text) localStorage.setItem(name, text);
    else localStorage.removeItem(name);
    for (const listener of storageListeners) listener();
  }
  return [useSyncExternalStore(subscribeToStorage, () => localStorage.getItem(name) ?? ''), store];
}

/** The comments on a run's diff that have not been sent. */
export function useComments({ id }: RunRow): [LineComment[], (comments: LineComment[]) => void] {
  const [json, store] = useStored(`comments.${id}`);
  const comments = useMemo(() => JSON.parse(json || '[]'), [json]);
  return [comments, (next) => store(next.length > 0 ? JSON.stringify(next) : '')];
}
