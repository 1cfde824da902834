import { isObject } from '../../core/json.ts';

export type Table = Record<string, unknown>;

/** The table at a path of keys in a parsed manifest; empty if something else, or nothing, is there. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
  return isObject(found) ? found : {};
}

/** The strings of a list, or a string alone. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

export function pick(table: Table, keys: string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
}

export function omit(table: Table, keys: string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
}

/** Every string at any depth, with the key that it stands under. */
export function leavesOf(value: unknown, key: string = ''): [key: string, text: string][] {
  if (typeof value === 'string') return [[key, value]];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, key));
  return isObject(value)
    ? Object.entries(value).flatMap(([name, item]) => leavesOf(item, name))
    : [];
}
