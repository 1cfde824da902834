import { maskGo } from '../runners/source-text.ts';

const assertionModule = String.raw`github\.com/(?:stretchr|onsi|google/go-cmp|matryer/is|frankban/quicktest)|gotest\.tools`;
const replacedAssertions = new RegExp(
  String.raw`^[ \t]*(?:replace\s+)?("?(?:${assertionModule}).*=>.*?)\s*$\n?`,
  'gm',
);

export function keepGoMod(before: string, after: string): string {
  const replacements = (text: string): string[] =>
    [...text.matchAll(replacedAssertions)].map(([, rule]) => `replace ${rule}\n`);
  if (replacements(before).join('') === replacements(after).join('')) return after;
  return [after.replace(replacedAssertions, '').trimEnd(), '\n', ...replacements(before)].join('');
}

/** A `TestMain` decides whether, and with what result, all the tests of its package run. */
export function keepTestMain(before: string, after: string): string {
  const hasTestMain = (source: string): boolean =>
    /\bfunc\s+TestMain\s*\(\s*\w*\s*\*\s*\w*\.?M\b/.test(maskGo(source));
  return hasTestMain(after) && !hasTestMain(before) ? before : after;
}
