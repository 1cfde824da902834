/** What each key does, by `KeyboardEvent.key`. */
export type KeyMap = Record<string, (() => void) | undefined>;

/** Does what the key is for, in place of what the browser would do. */
export function handleKey(
  event: Pick<KeyboardEvent, 'key' | 'preventDefault'>,
  keys: KeyMap,
): void {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
