import { isObject } from './json.ts';

/** A mapping in a parsed manifest or settings file. */
export type Table = Record<string, unknown>;

/** Returns the table at a path of keys. It is empty if something else, or nothing, is there. */
export function getTable(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
  return isObject(found) ? found : {};
}

/** Returns the strings of a list, or a single string as a list. */
export function toStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** Parses a text, and returns an empty table if it is missing or invalid. */
export function parseTable(text: string | undefined, parse: (text: string) => unknown): Table {
  try {
    return getTable(parse(text ?? ''));
  } catch {
    return {};
  }
}
