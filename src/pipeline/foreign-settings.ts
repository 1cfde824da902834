import { translatedKeys, unusedKeys } from './ai-dev-team.ts';
import { findMisspelt } from './names.ts';
import { noDiagnostics } from './problem.ts';
import { keysOf, sectionsWith, settingsShape, shapeUnder } from './setting-shapes.ts';
import { isMapping, parseYaml } from './yaml-source.ts';

/** `alike` is another program's file that has some of troupe's keys: it is left alone too, but not in silence. */
export type Owner = 'troupe' | 'alike' | 'other';

const sections = keysOf(settingsShape);

/** Many programs keep a config.yaml in the root. It is troupe's if at least half of its settings are, misspelt or not. */
export function ownerOf(text: string): Owner {
  const entries = topLevelEntries(text);
  if (entries.every(([key]) => sectionOf(key))) return 'troupe';

  const settings = entries.flatMap(([key, value]) => recognise(key, value));
  const recognised = settings.filter(Boolean).length;
  if (recognised > 0 && recognised * 2 >= settings.length) return 'troupe';
  const misplaced = entries.every(([key]) => sectionsWith(key).length > 0);
  return misplaced || recognised > 0 || entries.some(([key]) => sections.includes(key)) ? 'alike' : 'other';
}

/** Of a file that does not parse, only the keys at the margin can be told. */
function topLevelEntries(text: string): [string, unknown][] {
  const source = parseYaml(text, '', noDiagnostics());
  if (!source) return [...text.matchAll(/^([^\s#:][^:\n]*):/gm)].slice(0, 100).map(([, key = '']) => [key.replace(/[{"' ]/g, ''), null]);
  if (source.data === null) return [];
  if (!isMapping(source.data)) return [['', null]];
  const entries = Object.entries(source.data);
  const meant = entries.filter(([key]) => sectionOf(key) || !(source.anchorKeys.includes(key) || key.startsWith('x-')));
  return meant.length > 0 ? meant : entries;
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
  return findMisspelt(key, sections);
}
