import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { getRunner } from '../adapters/index.ts';
import {
  findExamplesFolder,
  isFixtureOrVendored,
  isGoTest,
  isHelper,
  isInside,
  isJavaTest,
  isPythonTest,
  isRustTest,
  isScriptTestByFolder,
  isScriptTestByName,
  rustTestAttribute,
  scriptFile,
  testFolder,
} from '../layout.ts';
import { parseTestCommand, toRootCommand } from './command.ts';
import { findFoldersWith, groupByFolder, readPackageJson, type Tree } from './tree.ts';

const maxFilesRead = 200;

/** Returns a suite that uses its runner's default command. */
export function createDefaultSuite(runner: string, dir: string): Suite {
  const { program, args = [] } = getRunner({ runner });
  return { runner, dir, command: toRootCommand(dir, [program, ...args].join(' ')) };
}

function addIgnoredFolders(suite: Suite, folders: string[]): Suite {
  const ignore = [...new Set(folders)].filter(
    (dir) => dir !== suite.dir && isInside(dir, suite.dir),
  );
  return ignore.length > 0 ? { ...suite, ignore } : suite;
}

export async function detectPythonSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const tests = files.filter(isPythonTest);
  if (tests.length === 0) return detectUnittestSuites(files, tree);
  const rootSettings = await Promise.all(
    ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'].map((name) => tree.read(name)),
  );
  if (rootSettings.some((text) => /^testpaths\s*=/m.test(text ?? '')))
    return [createDefaultSuite('pytest', '.')];

  const projects = [
    ...findFoldersWith(
      files,
      /^(pyproject\.toml|setup\.(py|cfg)|pytest\.ini|tox\.ini|requirements\.txt)$/,
    ),
  ];
  const dirs = [
    ...groupByFolder(tests, new Set(projects.filter((dir) => !testFolder.test(`${dir}/`)))).keys(),
  ];
  const counted = new Set(tests);
  const excluded = tree.files.filter((path) => isPythonTest(path) && !counted.has(path));
  const excludedFolders = excluded.map((path) =>
    isFixtureOrVendored(path) ? posix.dirname(path) : (findExamplesFolder(path) ?? path),
  );
  // pytest skips hidden folders by itself.
  const ignored = [...dirs, ...excludedFolders.filter((folder) => !/(^|\/)\./.test(folder))];
  return dirs.map((dir) => addIgnoredFolders(createDefaultSuite('pytest', dir), ignored));
}

/** Detects unittest files that pytest does not find by default, such as `tests.py`. */
async function detectUnittestSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const candidates = files.filter((path) => /(^|\/)test\w*\.py$/.test(path));
  if (!(await hasMatchingFile(candidates, /^(import|from) unittest\b/m, tree))) return [];
  return parseTestCommand('python -m unittest', '.', tree);
}

export function detectGoSuites(files: string[]): Suite[] {
  const dirs = [
    ...groupByFolder(files.filter(isGoTest), findFoldersWith(files, /^go\.mod$/)).keys(),
  ];
  return dirs.map((dir) => addIgnoredFolders(createDefaultSuite('go', dir), dirs));
}

export async function detectCargoSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const crates = [...findFoldersWith(files, /^Cargo\.toml$/)];
  const manifests = await Promise.all(
    crates.map((dir) => tree.read(posix.join(dir, 'Cargo.toml'))),
  );
  const workspaces = crates.filter((_, index) => /^\[workspace[\].]/m.test(manifests[index] ?? ''));
  const suites: Suite[] = [];
  for (const [dir, sources] of groupByFolder(
    files.filter((path) => path.endsWith('.rs')),
    findOutermost(crates, workspaces),
  )) {
    if (sources.some(isRustTest) || (await hasMatchingFile(sources, rustTestAttribute, tree)))
      suites.push(createDefaultSuite('cargo', dir));
  }
  return suites.map((suite) =>
    addIgnoredFolders(
      suite,
      suites.map(({ dir }) => dir),
    ),
  );
}

export function detectMavenSuites(files: string[]): Suite[] {
  const modules = [...findFoldersWith(files, /^pom\.xml$/)];
  const groups = groupByFolder(files.filter(isJavaTest), findOutermost(modules, modules));
  const usesGradle = files.some((path) => /^(build|settings)\.gradle/.test(path));
  return [...groups.keys()].map((dir) => {
    if (modules.includes(dir) || !usesGradle) return createDefaultSuite('maven', dir);
    return {
      runner: 'junit',
      dir,
      command: 'gradle test',
      program: 'gradle --offline test',
      report: '**/build/test-results/test/*.xml',
    };
  });
}

/** The projects that are not part of one of `parents`, nor a fixture of some test. */
function findOutermost(projects: string[], parents: string[]): Set<string> {
  const isMember = (dir: string): boolean =>
    parents.some((parent) => parent !== dir && isInside(dir, parent));
  return new Set(projects.filter((dir) => !isMember(dir) && !testFolder.test(dir)));
}

/** Whether any file matches the pattern. Assumed true if there are too many to read. */
async function hasMatchingFile(sources: string[], pattern: RegExp, tree: Tree): Promise<boolean> {
  for (const path of sources.slice(0, maxFilesRead)) {
    if (pattern.test((await tree.read(path)) ?? '')) return true;
  }
  return sources.length > maxFilesRead;
}

const maxSampledTests = 5;
const browserTest = /['"]@playwright\/test['"]|\bcy\.\w+\(/;
const importedRunners = {
  node: /['"]node:test['"]/,
  vitest: /['"]vitest['"]/,
  jest: /['"]@jest\/globals['"]/,
  mocha: /['"]mocha['"]/,
};

/**
 * The JavaScript and TypeScript suites: one for each package with a test script, and one for the
 * tests that none covers.
 */
export async function detectJavaScriptSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const candidates = files.filter(
    (path) => isScriptTestByName(path) || (scriptFile.test(path) && testFolder.test(path)),
  );
  const packages = [...findFoldersWith(files, /^package\.json$/)].filter(
    (dir) => !testFolder.test(dir),
  );
  const groups = groupByFolder(candidates, new Set(packages));
  if (groups.size === 0) return [];

  const rootSuites = await parseTestScript('.', tree);
  const hasTests = candidates.some((path) => isScriptTestByName(path) || !isHelper(path));
  // If the root has a runner but no tests, that runner runs the tests of the packages.
  const rootRunsAll = !groups.has('.') && rootSuites.some((suite) => suite.dir === '.');
  const suites = hasTests ? [...rootSuites] : [];
  for (const [dir, tests] of groups) {
    if (rootRunsAll || rootSuites.some((suite) => dir === '.' || dir === suite.dir)) continue;
    const scripted = await parseTestScript(dir, tree);
    const inferred =
      scripted.length === 0 && rootSuites.length === 0 ? await inferSuites(dir, tests, tree) : [];
    suites.push(
      ...scripted,
      ...inferred.map((suite) => addIgnoredFolders(suite, [...groups.keys()])),
    );
  }
  return suites;
}

async function parseTestScript(dir: string, tree: Tree): Promise<Suite[]> {
  const suites = await parseTestCommand('npm test', dir, tree);
  return suites.filter((suite) => Object.hasOwn(importedRunners, suite.runner));
}

/** Infers the runner from the tests' imports or the dependencies, if no script names one. */
async function inferSuites(dir: string, candidates: string[], tree: Tree): Promise<Suite[]> {
  const named = candidates.filter(isScriptTestByName);
  const tests = [...new Set([...named, ...candidates.filter(isScriptTestByFolder)])].slice(
    0,
    maxSampledTests,
  );
  const texts = await Promise.all(tests.map(async (path) => (await tree.read(path)) ?? ''));
  if (texts.every((text) => browserTest.test(text))) return [];
  const sources = texts.join('\n');
  const [own, root] = await Promise.all([readPackageJson(tree, dir), readPackageJson(tree, '.')]);
  const dependencies = {
    ...root.dependencies,
    ...root.devDependencies,
    ...own.dependencies,
    ...own.devDependencies,
  };

  const runner =
    Object.entries(importedRunners).find(([, imported]) => imported.test(sources))?.[0] ??
    ['vitest', 'jest', 'mocha'].find((name) => name in dependencies);
  if (!runner && named.length === 0 && !own.scripts?.test) return [];
  if (
    !runner &&
    typeof own.scripts?.test === 'string' &&
    !own.scripts.test.includes('no test specified')
  ) {
    return [
      { runner: 'junit', dir, command: toRootCommand(dir, 'npm test'), program: own.scripts.test },
    ];
  }
  const suite = createDefaultSuite(runner ?? (/\bexpect\(/.test(sources) ? 'jest' : 'node'), dir);
  if (suite.runner !== 'node')
    return [
      {
        ...suite,
        command: toRootCommand(dir, `npx ${createDefaultSuite(suite.runner, '.').command}`),
      },
    ];
  const needsLoader = 'tsx' in dependencies && tests.some((path) => /\.[cm]?tsx?$/.test(path));
  return [
    needsLoader
      ? { ...suite, args: ['--import', 'tsx'], command: toRootCommand(dir, 'npx tsx --test') }
      : suite,
  ];
}
