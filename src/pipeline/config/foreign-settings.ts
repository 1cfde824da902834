import { findMisspelt } from '../names.ts';
import { noDiagnostics } from '../problem.ts';
import { isMapping, parseYaml } from '../yaml-source.ts';
import { translatedKeys, unusedKeys } from './ai-dev-team.ts';
import { keysOf, sectionsWith, settingsShape, shapeUnder } from './setting-shapes.ts';

/** `alike` is another program's file that has some of troupe's keys: it is left alone too, but not in silence. */
export type Owner = 'troupe' | 'alike' | 'other';

const sections = keysOf(settingsShape);
const keysSampled = 100;

/** Many programs keep a config.yaml in the root. It is troupe's if at least half of its settings are, misspelt or not. */
export function ownerOf(text: string): Owner {
  const entries = topLevelEntries(text).slice(0, keysSampled);
  if (entries.every(([key]) => sectionOf(key))) return 'troupe';

  const settings = entries.flatMap(([key, value]) => recognise(key, value));
  const recognised = settings.filter(Boolean).length;
  if (recognised > 0 && recognised * 2 >= settings.length) return 'troupe';
  const misplaced = entries.every(([key]) => sectionsWith(key).length > 0);
  return misplaced || recognised > 0 || entries.some(([key]) => sections.includes(key)) ? 'alike' : 'other';
}

function topLevelEntries(text: string): [string, unknown][] {
  const source = parseYaml(text, '', noDiagnostics());
  if (source?.data === null) return [];
  if (!source || !isMapping(source.data)) return wordsAtMargin(text).map((word) => [word, null]);
  const entries = Object.entries(source.data);
  const meant = entries.filter(([key]) => sectionOf(key) || !source.anchorKeys.includes(key));
  return meant.length > 0 ? meant : entries;
}

/** All that can be told of a file that does not parse, or is in the wrong encoding. */
function wordsAtMargin(text: string): string[] {
  const lines = text.replace(/[\0\uFFFD]/g, '').trimStart().split('\n');
  return lines.filter((line) => /^(?!---)[^\s#]/.test(line)).map((line) => /[\w.]+/.exec(line)?.[0] ?? '');
}

/** For each setting under a top-level key, whether troupe or ai-dev-team knows it. */
function recognise(key: string, value: unknown): boolean[] {
  if (unusedKeys.has(key)) return [];
  const section = sectionOf(key);
  if (!isMapping(value)) return [section !== undefined];
  if (!section) return Object.keys(value).map(() => false);

  const validKeys = keysOf(shapeUnder(settingsShape, section));
  return Object.keys(value).map((inner) => {
    const dotted = `${section}.${inner}`;
    return unusedKeys.has(dotted) || translatedKeys.includes(dotted) || findMisspelt(inner, validKeys) !== undefined;
  });
}

function sectionOf(key: string): string | undefined {
  return findMisspelt(key.replace(/\..*/, ''), sections);
}
