import { findMisspelt } from '../names.ts';
import { createDiagnostics, quote } from '../problem.ts';
import { isMapping, parseYaml } from '../yaml-source.ts';
import { listTranslatedKeys, unusedKeys } from './ai-dev-team.ts';
import { findSectionWithKey, listKeys, listSectionKeys, settingsShape } from './schema.ts';

/**
 * Whether a config.yaml is troupe's or another program's. `warning` is set for an ignored file that
 * may have been meant for troupe.
 */
export type Ownership = { isTroupes: true } | { isTroupes: false; warning?: string };

const sections = listKeys(settingsShape);
const innerKeys = sections.flatMap(listSectionKeys);
const maxSampledKeys = 100;
const commonKeys = ['env', 'install'];

/**
 * Decides whose config.yaml this is, since many programs keep one in the root. It is troupe's if at
 * least half of its settings are, misspelt or not.
 */
export function detectOwnership(text: string): Ownership {
  const all = readTopLevelEntries(text).slice(0, maxSampledKeys);
  // Many programs have a key `env` or `install`, so those two show nothing beside other keys.
  const entries = all.filter(([key]) => !commonKeys.includes(key));
  if (entries.length === 0)
    return {
      isTroupes: all.every(([key, value]) =>
        key === 'env' ? typeof value !== 'string' : !isMapping(value),
      ),
    };
  const keys = entries.map(([key]) => key);
  if (keys.every(findSection)) return { isTroupes: true };

  const settings = entries.flatMap(([key, value]) => recogniseSettings(key, value));
  const recognised = settings.filter(Boolean).length;
  if (recognised > 0 && recognised * 2 >= settings.length) return { isTroupes: true };

  const sharesKeys = recognised > 0 || keys.some((key) => sections.includes(key));
  return {
    isTroupes: false,
    warning: sharesKeys
      ? "Most of these keys are not troupe's, so the file is ignored."
      : describeMissingSection(keys),
  };
}

/** Describes a file that holds only settings without their sections, as in `engineers: 4`. */
function describeMissingSection(keys: string[]): string | undefined {
  const meant = keys.map((key) => findMisspelt(key, innerKeys));
  const [first] = meant;
  if (!first || meant.includes(undefined)) return undefined;
  return `The file is ignored: troupe has no top-level key ${quote(keys[0])}. Its '${first}' belongs under '${findSectionWithKey(first)}:'.`;
}

/**
 * Reads the top-level entries. Keys that only hold anchors do not show whose file it is, so they
 * are left out unless there are no others.
 */
function readTopLevelEntries(text: string): [string, unknown][] {
  const source = parseYaml(text, '', createDiagnostics());
  if (source?.data === null) return [];
  const { entries, anchorKeys } =
    source && isMapping(source.data)
      ? { entries: Object.entries(source.data), anchorKeys: source.anchorKeys }
      : readUnindentedKeys(text);
  const holders = new Set(anchorKeys);
  const meant = entries.filter(([key]) => !holders.has(key) || findSection(key));
  return meant.length > 0 ? meant : entries;
}

/** Reads the top-level keys of a file that does not parse, or is in the wrong encoding. */
function readUnindentedKeys(text: string): { entries: [string, unknown][]; anchorKeys: string[] } {
  const lines = text
    .replace(/[\0\uFFFD]/g, '')
    .trimStart()
    .split('\n')
    .filter((line) => /^(?!---)[^\s#]/.test(line));
  const readKey = (line: string): string => /\w[\w.-]*/.exec(line)?.[0] ?? '';
  return {
    entries: lines.map((line) => [readKey(line), null]),
    anchorKeys: lines.filter((line) => /^x-|: +&\w/.test(line)).map(readKey),
  };
}

/** Returns, for each setting under a top-level key, whether troupe or ai-dev-team knows it. */
function recogniseSettings(key: string, value: unknown): boolean[] {
  if (unusedKeys.has(key)) return [];
  const section = findSection(key);
  if (!isMapping(value)) return [section !== undefined];
  if (!section) return Object.keys(value).map(() => false);

  const validKeys = [...listSectionKeys(section), ...listTranslatedKeys(section)];
  return Object.keys(value).map(
    (inner) =>
      unusedKeys.has(`${section}.${inner}`) || findMisspelt(inner, validKeys) !== undefined,
  );
}

function findSection(key: string): string | undefined {
  return findMisspelt(
    key.replace(/\..*/, ''),
    sections.filter((section) => !commonKeys.includes(section)),
  );
}
