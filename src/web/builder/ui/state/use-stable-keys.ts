import { useRef } from 'react';

let nextKey = 0;

/**
 * React keys for a list whose items have no identity but their content. What comes before and after
 * a change keeps its keys, so that adding one item at the top of a long list does not redraw all
 * the rest.
 */
export function useStableKeys(items: string[]): number[] {
  const last = useRef({ items: [] as string[], keys: [] as number[] });
  const old = last.current;
  const shorter = Math.min(items.length, old.items.length);

  let head = 0;
  while (head < shorter && items[head] === old.items[head]) head++;
  let tail = 0;
  while (head + tail < shorter && items.at(-1 - tail) === old.items.at(-1 - tail)) tail++;

  const spare = old.items
    .map((item, index) => ({ item, key: old.keys[index] }))
    .slice(head, old.items.length - tail);
  const middle = items.slice(head, items.length - tail).map((item) => {
    const index = spare.findIndex((candidate) => candidate.item === item);
    return (index < 0 ? undefined : spare.splice(index, 1)[0]?.key) ?? nextKey++;
  });
  const keys = [...old.keys.slice(0, head), ...middle, ...old.keys.slice(old.keys.length - tail)];
  last.current = { items, keys };
  return keys;
}
