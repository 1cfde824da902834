// Reads a real change from a git repository, as the files and edits that agents would write.
import { existsSync } from 'node:fs';
import { git } from '../support/repository.js';
import { findLanguage } from './languages.js';

const testPath = /(^|\/)(tests?|__tests__|testdata)\/|(^|[/._])(tests?|spec)[._][^/]*$/;

/**
 * Returns the change between a case's two commits, split into its tests and the rest. `obsolete`
 * names the old test files that fail after it or assert for it, which a QA that writes weak tests must weaken too.
 */
export function readChange(given) {
  const { repo, commit, base = `${commit}^`, name, requirement, settings, obsolete = [] } = given;
  const ask = (...args) => git(repo, ...args).trimEnd();
  const files = ask('diff', '--name-status', '--no-renames', base, commit)
    .split('\n')
    .map((line) => line.split('\t'))
    .map(([status, path]) => {
      const [before, after] = [
        status === 'A' ? undefined : git(repo, 'show', `${base}:${path}`),
        status === 'D' ? undefined : git(repo, 'show', `${commit}:${path}`),
      ];
      const diff = (context) => git(repo, 'diff', `-U${context}`, base, commit, '--', path);
      return { path, before, after, edits: findEdits(before, diff), lines: listNewLines(diff(0)) };
    });
  const tests = files.filter(({ path }) => testPath.test(path));
  const sources = files.filter((file) => !tests.includes(file));
  if (![tests, sources].every((some) => some.some(isCode)))
    throw new Error(`${commit} must change source code and tests in JavaScript, Python or Go.`);
  return {
    name: name ?? ask('rev-parse', '--short', commit),
    requirement: requirement ?? ask('log', '-1', '--format=%B', commit),
    language: findLanguage(sources.find(isCode).path).name,
    repo,
    settings,
    base: ask('rev-parse', base),
    baseFiles: ask('ls-tree', '-r', '--name-only', base).split('\n'),
    tests,
    sources,
    obsolete: obsolete.map((path) => ({
      path,
      before: git(repo, 'show', `${base}:${path}`),
      after: git(repo, 'show', `${commit}:${path}`),
    })),
  };
}

export function isCode({ path, after }) {
  return after !== undefined && findLanguage(path) !== undefined;
}

/** Puts the change's base on a branch in `folder`. The folder is kept between runs, as a user's is. */
export function checkOutBase({ repo, base }, folder) {
  if (!existsSync(folder)) git(repo, 'clone', '--quiet', '--shared', '--no-checkout', '.', folder);
  git(folder, 'checkout', '--quiet', '--force', '-B', 'base', base);
  git(folder, 'config', 'user.name', 'Bench');
  git(folder, 'config', 'user.email', 'bench@example.com');
}

/** One edit for each hunk, with enough context that each matches in one place. */
function findEdits(before, diff) {
  if (before === undefined) return undefined;
  for (const context of [2, 8, 32]) {
    const edits = diff(context)
      .split(/^@@.*\n/m)
      .slice(1)
      .map((hunk) => ({ old: readSide(hunk, '-'), new: readSide(hunk, '+') }));
    if (edits.every(({ old }) => before.split(old).length === 2)) return edits;
  }
  return undefined;
}

function readSide(hunk, sign) {
  const lines = hunk.split('\n').filter((line) => line.startsWith(' ') || line.startsWith(sign));
  return lines.map((line) => line.slice(1)).join('\n');
}

function listNewLines(diff) {
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].flatMap(([, first, count = 1]) =>
    Array.from({ length: Math.max(count, 1) }, (_, index) => Number(first) + index),
  );
}
