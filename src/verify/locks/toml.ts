import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import type { Table } from '../../environment/dependencies/data.ts';
import { restoreValues } from './values.ts';

type LockedPaths = (before: Table, after: Table) => string[][];

/**
 * Keeps the values at `lockedPaths`. The engineer's comments and layout survive if putting back the `sections`
 * of the old text is enough; otherwise the file is written anew.
 */
export function keepToml(
  beforeText: string,
  afterText: string,
  sections: RegExp,
  lockedPaths: LockedPaths,
): string {
  const before = parseToml(beforeText) ?? {};
  const after = parseToml(afterText);
  if (!after) return afterText;
  const paths = lockedPaths(before, after);
  if (!restoreValues(before, after, paths)) return afterText;
  const spliced = keepSections(beforeText, afterText, sections);
  return isDeepStrictEqual(parseToml(spliced), after) ? spliced : `${stringify(after)}\n`;
}

/** For INI and TOML alike: `after` with the sections whose header matches taken from `before`. */
export function keepSections(before: string, after: string, header: RegExp): string {
  const split = (text: string): string[] => text.split(/^(?=\uFEFF?\[)/m);
  const isLocked = (section: string): boolean => header.test(section.trimStart());
  const meaning = (sections: string[]): string =>
    sections
      .join('\n')
      .replace(/^\s*[#;].*/gm, '')
      .replace(/\s*\n/g, '\n')
      .trim();
  const locked = split(before).filter(isLocked);
  if (meaning(locked) === meaning(split(after).filter(isLocked))) return after;

  const parts = split(after);
  const position = parts.findIndex(isLocked);
  const free = parts.filter((section) => !isLocked(section));
  free.splice(position < 0 ? free.length : position, 0, ...locked);
  return free
    .map((section) => (section === '' || section.endsWith('\n') ? section : `${section}\n`))
    .join('');
}

/** Undefined for text that is not TOML. */
export function parseToml(text: string): Table | undefined {
  try {
    return structuredClone(parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}
