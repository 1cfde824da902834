import { closest, distance } from 'fastest-levenshtein';
import { quote } from './problem.ts';

/** How many letters of a misspelt name may be wrong. In a short name, only one may. */
const maxTypos = 2;
const maxShortNameLength = 5;

/**
 * Finds the name that `typed` means, ignoring letter case, spaces, hyphens, underscores and -ise or
 * -ize.
 */
export function findName<Name extends string>(
  typed: string,
  names: readonly Name[],
): Name | undefined {
  const folded = normalise(typed);
  return names.find((name) => name === typed) ?? names.find((name) => normalise(name) === folded);
}

/** Finds the name of which `typed` is very likely a misspelling. */
export function findMisspelt(typed: string, names: readonly string[]): string | undefined {
  const folded = normalise(typed);
  const candidates = names
    .map(normalise)
    .filter((name) => Math.abs(name.length - folded.length) <= maxTypos);
  if (candidates.length === 0) return undefined;

  const nearest = closest(folded, candidates);
  const isNear = distance(folded, nearest) <= (nearest.length > maxShortNameLength ? maxTypos : 1);
  const letters = sortLetters(folded);
  const meant = isNear ? nearest : candidates.find((name) => sortLetters(name) === letters);
  return meant === undefined ? undefined : findName(meant, names);
}

/** Formats the end of a message about an unknown name: the closest name, then all valid ones. */
export function suggestNames(typed: string, names: readonly string[], what: string): string {
  const likeliest = findMisspelt(typed, names) ?? findOverlapping(typed, names);
  return `${likeliest ? ` Did you mean ${quote(likeliest)}?` : ''}\nValid ${what}: ${names.join(', ')}`;
}

export function formatUnknownStage(
  typed: string,
  where: string,
  stageNames: readonly string[],
): string {
  return `Unknown stage ${quote(typed)} in ${where}.${suggestNames(typed, stageNames, 'stages')}`;
}

function findOverlapping(typed: string, names: readonly string[]): string | undefined {
  const folded = normalise(typed);
  const within = names.filter(
    (name) => normalise(name).length > 2 && folded.includes(normalise(name)),
  );
  const around = names.filter((name) => folded.length > 1 && normalise(name).includes(folded));
  const candidates = [...within, ...around];
  return candidates.length > 0 ? closest(folded, candidates) : undefined;
}

/** Normalises a name for comparison. Also removes invisible characters, common in pasted text. */
function normalise(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\p{Pd}\p{Cf}]/gu, '')
    .replaceAll('ize', 'ise');
}

function sortLetters(word: string): string {
  return [...word].sort().join('');
}
