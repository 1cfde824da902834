import type { CiStep, CommitFiles } from '../../../environment/ci.ts';
import { isOnPath } from '../../../environment/programs.ts';
import { getOptionValues } from '../../../environment/shell-words.ts';
import { findRunners, outerJob } from './command.ts';

// CI often calls Go or Cargo several times, each time on a part. troupe runs all of the project once,
// with the flags of those calls that decide which tests exist and what fails them.

/** A tag or a feature that a plain checkout is unlikely to build or pass with. */
const outerName = /integration|e2e|acceptance|smoke|fuzz|nightly|unstable|bench/i;
/** A feature that turns on one of the compiler's, which only a nightly compiler has. */
const needsNightly = /#!\[cfg_attr\([^\]]*\bfeature *=[^\]]*\bfeature\(/;

export async function findGoFlags(
  dir: string,
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string> {
  const calls = await listCalls('go', dir, steps, tree);
  const has = (flag: string) => (words: string[]) => words.includes(flag);
  // The tags of two calls may exclude each other.
  const tags = listNames(calls[0], ['-tags', '--tags']);
  // On Linux, the race detector is linked by a C compiler.
  const canRace =
    process.platform === 'darwin' ||
    (isOnPath('gcc') && steps.find(({ kind }) => kind === 'test')?.env.CGO_ENABLED !== '0');
  return [
    canRace && calls.some(has('-race')) ? ' -race' : '',
    calls.length > 0 && calls.every(has('-short')) ? ' -short' : '',
    tags && ` -tags=${tags}`,
  ].join('');
}

/** `sources` are the project's Rust files. */
export async function findCargoFlags(
  dir: string,
  sources: string[],
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string> {
  const calls = (await listCalls('cargo', dir, steps, tree)).filter(
    (words) =>
      !words.some((word) => /^(\+|-p$|--(package|manifest-path|no-default-features))/.test(word)),
  );
  const features = calls.map((words) => listNames(words, ['--features', '-F'])).find(Boolean);
  const hasAll = calls.some((words) => words.includes('--all-features'));
  if (!hasAll && !features) return '';
  const roots = sources.filter((path) => /(^|\/)(lib|main)\.rs$/.test(path));
  const texts = await Promise.all(roots.map((path) => tree.read(path)));
  if (hasAll && !texts.some((text) => needsNightly.test(text ?? ''))) return ' --all-features';
  return features ? ` --features ${features}` : '';
}

/** Returns the words of each call of a runner that CI makes in a folder. */
async function listCalls(
  runner: string,
  dir: string,
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string[][]> {
  const tests = steps.filter(
    ({ kind, source, job }) => kind === 'test' && !outerJob.test(`${source} ${job}`),
  );
  const found = await Promise.all(
    tests.map((step) => findRunners(step.command, step.dir, step.source, tree)),
  );
  return found
    .flat()
    .filter((call) => call.runner === runner && call.dir === dir)
    .map(({ words = [] }) => words);
}

/** Returns the plain names that a call gives to one of the options, joined by commas. */
function listNames(words: string[] | undefined, options: string[]): string {
  return getOptionValues(words ?? [], options)
    .flatMap((value) => value.split(/[, ]+/))
    .filter((name) => /^\w[\w./-]*$/.test(name) && !outerName.test(name))
    .join();
}
