import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../core/json.ts';
import type { Table } from '../../core/tables.ts';

export function getValueAt(table: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isObject(value) ? value[key] : undefined), table);
}

/** The keys that either version has in the table at `path`. */
export function listKeys(path: string[], ...versions: Table[]): string[] {
  const tables = versions.map((version) => getValueAt(version, path)).filter(isObject);
  return [...new Set(tables.flatMap((table) => Object.keys(table)))];
}

export function listChildPaths(path: string[], ...versions: Table[]): string[][] {
  return listKeys(path, ...versions).map((key) => [...path, key]);
}

/**
 * Sets the values at `paths` in `after` back to those in `before`, and tells whether any differed.
 */
export function restoreValues(before: Table, after: Table, paths: string[][]): boolean {
  const changed = paths.filter(
    (path) => !isDeepStrictEqual(getValueAt(before, path), getValueAt(after, path)),
  );
  for (const path of changed) setValue(after, path, getValueAt(before, path));
  return changed.length > 0;
}

function setValue(table: Table, [key = '', ...rest]: string[], value: unknown): void {
  if (rest.length > 0) {
    const inner = isObject(table[key]) ? table[key] : {};
    table[key] = inner;
    setValue(inner, rest, value);
    if (Object.keys(inner).length === 0) Reflect.deleteProperty(table, key);
  } else if (value === undefined) Reflect.deleteProperty(table, key);
  else table[key] = value;
}
