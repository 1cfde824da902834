import { isSecretFile } from '../../core/secrets.ts';
import type { Suite } from '../../core/test-report.ts';
import { formatCodeBlock, truncate } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { getFileRole } from '../../verify/locks/roles.ts';

const maxFilesDiffed = 300;
const maxFileBytes = 2_000_000;
/** A file shorter than this is shown whatever it looks like, so that no code hides behind a comment. */
const minGeneratedLength = 4000;
const minMinifiedLineLength = 300;
const generatedNotice = /@generated|do not edit|auto-?generated|generated (code|file|by)/i;
const builtPath = /(^|\/)(dist|vendor|third_party|node_modules)\/|\.(bundle\.js|pb\.go)$|_pb2\.py$/;

/** True of a file that its name shows to be of no use to a reader. */
export function isGenerated(path: string): boolean {
  return /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|LICEN[CS]E[^/]*)$|\.(lock|min\.([cm]?js|css)|map|svg)$/.test(
    path,
  );
}

export function isProse(path: string): boolean {
  return /\.(mdx?|rst|txt)$/.test(path);
}

/** True of a long file that is minified, built, or says that it was generated. */
export function looksGenerated(path: string, text: string): boolean {
  if (text.length < minGeneratedLength) return false;

  const isMinified =
    !isProse(path) && text.length / text.split('\n').length > minMinifiedLineLength;
  return isMinified || builtPath.test(path) || generatedNotice.test(text.slice(0, 300));
}

/** A diff of the source code first, then of the tests, in about `budget` characters. It names what it leaves out. */
export async function formatDiff(
  store: Store,
  { from, to, suites }: { from: string; to: string; suites: Suite[] },
  budget: number,
): Promise<string> {
  const changes = await store.listChanges(from, to);
  if (changes.length === 0) return 'Nothing.';
  const candidates = changes
    .filter(({ path }) => !isGenerated(path) && !isSecretFile(path))
    .slice(0, maxFilesDiffed)
    .flatMap(({ before, after }) => after ?? before ?? []);
  const generated = new Set(
    (await store.readSmallTexts(candidates, maxFileBytes))
      .filter(({ path, text }) => looksGenerated(path, text))
      .map(({ path }) => path),
  );
  const readable = candidates.map(({ path }) => path).filter((path) => !generated.has(path));
  const isSource = (path: string): boolean => getFileRole(path, suites) === 'code';
  const [source = '', tests = ''] = await Promise.all(
    [readable.filter(isSource), readable.filter((path) => !isSource(path))].map((group) =>
      group.length > 0 ? store.diff(from, to, group) : '',
    ),
  );

  const testsBudget = Math.max(budget - source.length, budget / 10);
  const shown = [shortenEvenly(source, budget), shortenEvenly(tests, testsBudget)];
  const listed = new Set(readable);
  const leftOut = changes.map(({ path }) => path).filter((path) => !listed.has(path));
  return [
    formatCodeBlock(shown.filter(Boolean).join('\n'), 'diff'),
    (source.length > budget || tests.length > testsBudget) &&
      `Not all of it is shown; read what you need. The changed files: ${truncate(readable.join(', '), 4000)}`,
    leftOut.length > 0 &&
      `Also changed, and left out as generated, minified, secret or too many: ${truncate(leftOut.join(', '), 4000)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Shortens the longest files' diffs first, so that one of them cannot crowd out the others. */
function shortenEvenly(diff: string, budget: number): string {
  if (diff.length <= budget) return diff;
  const files = diff.split(/^(?=diff --git )/m);
  const share = findEvenShare(
    files.map((file) => file.length),
    budget,
  );
  return truncate(files.map((file) => truncate(file, Math.max(share - 50, 300))).join(''), budget);
}

/** The greatest length to which these can all be cut, and together fit `room`. */
export function findEvenShare(lengths: number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = left / (lengths.length - index);
    if (length > share) return Math.floor(share);
    left -= length;
  }
  return Infinity;
}
