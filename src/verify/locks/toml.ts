import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import type { Table } from '../../core/tables.ts';
import { restoreValues } from './values.ts';

type FindLockedPaths = (before: Table, after: Table) => string[][];

/**
 * Restores the values at the locked paths. Comments and formatting survive if restoring the old
 * `sections` is enough; otherwise the file is rewritten.
 */
export function keepToml(
  beforeText: string,
  afterText: string,
  sections: RegExp,
  findLockedPaths: FindLockedPaths,
): string {
  const before = parseToml(beforeText) ?? {};
  const after = parseToml(afterText);
  if (!after) return afterText;
  const paths = findLockedPaths(before, after);
  if (!restoreValues(before, after, paths)) return afterText;
  const spliced = keepSections(beforeText, afterText, sections);
  return isDeepStrictEqual(parseToml(spliced), after) ? spliced : `${stringify(after)}\n`;
}

/** Returns `after` with the matching sections taken from `before`. Works for INI and TOML. */
export function keepSections(before: string, after: string, header: RegExp): string {
  const split = (text: string): string[] => text.split(/^(?=\uFEFF?\[)/m);
  const isLocked = (section: string): boolean => header.test(section.trimStart());
  const normalize = (sections: string[]): string =>
    sections
      .join('\n')
      .replace(/^\s*[#;].*/gm, '')
      .replace(/\s*\n/g, '\n')
      .trim();
  const locked = split(before).filter(isLocked);
  if (normalize(locked) === normalize(split(after).filter(isLocked))) return after;

  const parts = split(after);
  const position = parts.findIndex(isLocked);
  const unlocked = parts.filter((section) => !isLocked(section));
  unlocked.splice(position < 0 ? unlocked.length : position, 0, ...locked);
  return unlocked
    .map((section) => (section === '' || section.endsWith('\n') ? section : `${section}\n`))
    .join('');
}

/** Parses TOML. Returns undefined if the text is invalid. */
export function parseToml(text: string): Table | undefined {
  try {
    return structuredClone(parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}
