import { closest, distance } from 'fastest-levenshtein';
import { quote } from './problem.ts';

/** How many letters of a misspelt name may be wrong. In a short name, only one may. */
const maxSlips = 2;
const longestShortName = 5;

/** The name that `typed` stands for. Letter case, spaces, hyphens, underscores and -ise or -ize make no difference. */
export function findName<Name extends string>(
  typed: string,
  names: readonly Name[],
): Name | undefined {
  const folded = fold(typed);
  return names.find((name) => name === typed) ?? names.find((name) => fold(name) === folded);
}

/** The name of which `typed` is very likely a misspelling. */
export function findMisspelt(typed: string, names: readonly string[]): string | undefined {
  const folded = fold(typed);
  const candidates = names
    .map(fold)
    .filter((name) => Math.abs(name.length - folded.length) <= maxSlips);
  if (candidates.length === 0) return undefined;

  const nearest = closest(folded, candidates);
  const isNear = distance(folded, nearest) <= (nearest.length > longestShortName ? maxSlips : 1);
  const letters = sortedLetters(folded);
  const meant = isNear ? nearest : candidates.find((name) => sortedLetters(name) === letters);
  return meant === undefined ? undefined : findName(meant, names);
}

/** The end of a message about an unknown name: the likeliest one, if any, and then all of them. */
export function offerNames(typed: string, names: readonly string[], what: string): string {
  const likeliest = findMisspelt(typed, names) ?? findOverlapping(typed, names);
  return `${likeliest ? ` Did you mean ${quote(likeliest)}?` : ''}\nValid ${what}: ${names.join(', ')}`;
}

export function unknownStage(typed: string, where: string, stageNames: readonly string[]): string {
  return `Unknown stage ${quote(typed)} in ${where}.${offerNames(typed, stageNames, 'stages')}`;
}

function findOverlapping(typed: string, names: readonly string[]): string | undefined {
  const folded = fold(typed);
  const within = names.filter((name) => fold(name).length > 2 && folded.includes(fold(name)));
  const around = names.filter((name) => folded.length > 1 && fold(name).includes(folded));
  const candidates = [...within, ...around];
  return candidates.length > 0 ? closest(folded, candidates) : undefined;
}

/** Invisible characters go too, since pasted text brings them along. */
function fold(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\p{Pd}\p{Cf}]/gu, '')
    .replaceAll('ize', 'ise');
}

function sortedLetters(word: string): string {
  return [...word].sort().join('');
}
