import { findMisspelt } from '../names.ts';
import { noDiagnostics, quote } from '../problem.ts';
import { isMapping, parseYaml } from '../yaml-source.ts';
import { translatedKeysIn, unusedKeys } from './ai-dev-team.ts';
import { keysIn, keysOf, sectionWith, settingsShape } from './setting-shapes.ts';

/** Another program's file is left alone. If it might have been meant for troupe, `doubt` says why it is not read. */
export type Ownership = { isTroupes: true } | { isTroupes: false; doubt?: string };

const sections = keysOf(settingsShape);
const innerKeys = sections.flatMap(keysIn);
const keysSampled = 100;

/** Many programs keep a config.yaml in the root. It is troupe's if at least half of its settings are, misspelt or not. */
export function ownershipOf(text: string): Ownership {
  const entries = topLevelEntries(text).slice(0, keysSampled);
  const keys = entries.map(([key]) => key);
  if (keys.every(sectionOf)) return { isTroupes: true };

  const settings = entries.flatMap(([key, value]) => recognise(key, value));
  const recognised = settings.filter(Boolean).length;
  if (recognised > 0 && recognised * 2 >= settings.length) return { isTroupes: true };

  const sharesKeys = recognised > 0 || keys.some((key) => sections.includes(key));
  return {
    isTroupes: false,
    doubt: sharesKeys
      ? "Most of these keys are not troupe's, so the file is left alone."
      : misplacement(keys),
  };
}

/** For a file that holds nothing but settings without their sections, as in `engineers: 4`. */
function misplacement(keys: string[]): string | undefined {
  const meant = keys.map((key) => findMisspelt(key, innerKeys));
  const [first] = meant;
  if (!first || meant.includes(undefined)) return undefined;
  return `The file is left alone: troupe has no top-level key ${quote(keys[0])}. Its '${first}' belongs under '${sectionWith(first)}:'.`;
}

/** Keys that only hold anchors say nothing of whose file it is, so they are left out unless there are no others. */
function topLevelEntries(text: string): [string, unknown][] {
  const source = parseYaml(text, '', noDiagnostics());
  if (source?.data === null) return [];
  const { entries, anchorKeys } =
    source && isMapping(source.data)
      ? { entries: Object.entries(source.data), anchorKeys: source.anchorKeys }
      : readMargin(text);
  const holders = new Set(anchorKeys);
  const meant = entries.filter(([key]) => !holders.has(key) || sectionOf(key));
  return meant.length > 0 ? meant : entries;
}

/** All that can be told of a file that does not parse, or is in the wrong encoding. */
function readMargin(text: string): { entries: [string, unknown][]; anchorKeys: string[] } {
  const lines = text
    .replace(/[\0\uFFFD]/g, '')
    .trimStart()
    .split('\n')
    .filter((line) => /^(?!---)[^\s#]/.test(line));
  const keyOf = (line: string): string => /\w[\w.-]*/.exec(line)?.[0] ?? '';
  return {
    entries: lines.map((line) => [keyOf(line), null]),
    anchorKeys: lines.filter((line) => /^x-|: +&\w/.test(line)).map(keyOf),
  };
}

/** For each setting under a top-level key, whether troupe or ai-dev-team knows it. */
function recognise(key: string, value: unknown): boolean[] {
  if (unusedKeys.has(key)) return [];
  const section = sectionOf(key);
  if (!isMapping(value)) return [section !== undefined];
  if (!section) return Object.keys(value).map(() => false);

  const validKeys = [...keysIn(section), ...translatedKeysIn(section)];
  return Object.keys(value).map(
    (inner) =>
      unusedKeys.has(`${section}.${inner}`) || findMisspelt(inner, validKeys) !== undefined,
  );
}

function sectionOf(key: string): string | undefined {
  return findMisspelt(key.replace(/\..*/, ''), sections);
}
