import { type CiStep, type CommitFiles, findTestVariables } from '../../../environment/ci.ts';
import { isOnPath } from '../../../environment/programs.ts';
import { getOptionValues, unquote } from '../../../environment/shell-words.ts';
import { findRunners, isInOuterJob } from './command.ts';

// CI often calls Go, Cargo, Maven or Gradle several times, each time on a part. troupe runs all of the
// project once, with the flags and goals of those calls that decide which tests exist and what fails them.

/** A tag or a feature that a plain checkout is unlikely to build or pass with. */
const outerName = /integration|e2e|acceptance|smoke|fuzz|nightly|unstable|bench/i;
/** A feature that turns on one of the compiler's, which only a nightly compiler has. */
const needsNightly = /#!\[cfg_attr\([^\]]*\bfeature *=[^\]]*\bfeature\(/;
/** A profile that is for a release, for integration tests alone, or for another JDK or platform. */
const outerProfile = /release|publish|deploy|sign|sonar|native|docker|jdk|java-?\d|\bits?\b/i;
/** A plugin or library with which `verify` needs Docker or the network. */
const needsServices =
  /docker\S*-maven|dependency-check|ossindex|failsafe[^]*testcontainers|testcontainers[^]*failsafe/;
/** A call of Maven that runs no test, or some of them. */
const isPartOfMaven =
  /^(-pl|--projects\b.*|-D(it\.)?test=.*|-D(skipTests|maven\.test\.skip)(=true)?)$/;
/** A property that turns a plugin, or some groups of tests, off. */
const mavenSwitch = /^-D([\w.-]*skip\w*(=true)?|excludedGroups=[\w.,-]+)$/i;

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
    (isOnPath('gcc') && findTestVariables(steps).CGO_ENABLED !== '0');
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

/** `poms` are the project's manifests. */
export async function findMavenGoal(
  dir: string,
  poms: string[],
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string> {
  const calls = (await listCalls('maven', dir, steps, tree))
    .map((words) =>
      words
        .map(unquote)
        .join(' ')
        .replaceAll(/ -D /g, ' -D')
        .replaceAll(/ -P(?=\S)/g, ' -P ')
        .split(' '),
    )
    .filter((words) => !words.some((word) => isPartOfMaven.test(word)));
  const find = (phase: RegExp): string[] | undefined =>
    calls.find((words) => words.some((word) => phase.test(word)));
  const verifies = find(/^(verify|install)$/);
  const packages = verifies ?? find(/^package$/);
  const words = packages ?? calls[0] ?? [];
  const texts = await Promise.all((verifies ? poms : []).map((path) => tree.read(path)));
  const canVerify = verifies && !needsServices.test(texts.join('\n'));
  const profiles = listNames(words, ['-P', '--activate-profiles'])
    .split(',')
    .filter((name) => name && !outerProfile.test(name));
  // Tests that one call leaves out may be another's.
  const isSafe = (word: string): boolean =>
    !/[Tt]est|[UI]T|[Uu]nit|[Ss]urefire|[Ff]ailsafe|Groups/.test(word) ||
    calls.every((call) => call.includes(word));
  return [
    canVerify ? 'verify' : packages ? 'package' : 'test',
    ...(profiles.length > 0 ? [`-P${profiles.join()}`] : []),
    ...words.filter((word) => mavenSwitch.test(word) && isSafe(word)),
  ].join(' ');
}

/** `check` also runs the other suites of tests, and the thresholds of coverage. */
export async function findGradleTask(
  dir: string,
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string> {
  const listExcluded = (words: string[]): string[] =>
    getOptionValues(words, ['-x', '--exclude-task']).filter((name) => /^[\w:-]+$/.test(name));
  const call = (await listCalls('gradle', dir, steps, tree)).find(
    (words) =>
      words.some((word) => /^(build|check)$/.test(word)) &&
      !listExcluded(words).some((name) => /^(test|check)$/.test(name)),
  );
  return call ? ['check', ...listExcluded(call)].join(' -x ') : 'test';
}

/** Returns the words of each call of a runner that CI makes in a folder. */
async function listCalls(
  runner: string,
  dir: string,
  steps: CiStep[],
  tree: CommitFiles,
): Promise<string[][]> {
  const tests = steps.filter((step) => step.kind === 'test' && !isInOuterJob(step));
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
