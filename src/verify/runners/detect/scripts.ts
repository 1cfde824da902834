import type { Suite } from '../../../core/test-report.ts';
import {
  isHelper,
  isNamedScriptTest,
  isPlacedScriptTest,
  scriptFile,
  testFolder,
} from '../layout.ts';
import { fromRoot, suitesOfCommand } from './command.ts';
import { usualSuite, withIgnored } from './projects.ts';
import { foldersWith, groupByFolder, readPackageJson, type Tree } from './tree.ts';

const sampleSize = 5;
const browserTest = /['"]@playwright\/test['"]|\bcy\.\w+\(/;
const importedRunners = {
  node: /['"]node:test['"]/,
  vitest: /['"]vitest['"]/,
  jest: /['"]@jest\/globals['"]/,
  mocha: /['"]mocha['"]/,
};

/** The JavaScript and TypeScript suites: one for each package with a test script, and one for the tests that none covers. */
export async function scriptSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const candidates = files.filter(
    (path) => isNamedScriptTest(path) || (scriptFile.test(path) && testFolder.test(path)),
  );
  const packages = [...foldersWith(files, /^package\.json$/)].filter(
    (dir) => !testFolder.test(dir),
  );
  const groups = groupByFolder(candidates, new Set(packages));
  if (groups.size === 0) return [];

  const rootSuites = await scriptedSuites('.', tree);
  const hasTests = candidates.some((path) => isNamedScriptTest(path) || !isHelper(path));
  // A runner at a root that has no tests of its own is there for those of the packages.
  const rootRunsAll = !groups.has('.') && rootSuites.some((suite) => suite.dir === '.');
  const suites = hasTests ? [...rootSuites] : [];
  for (const [dir, tests] of groups) {
    if (rootRunsAll || rootSuites.some((suite) => dir === '.' || dir === suite.dir)) continue;
    const scripted = await scriptedSuites(dir, tree);
    const inferred =
      scripted.length === 0 && rootSuites.length === 0
        ? await inferredSuites(dir, tests, tree)
        : [];
    suites.push(...scripted, ...inferred.map((suite) => withIgnored(suite, [...groups.keys()])));
  }
  return suites;
}

async function scriptedSuites(dir: string, tree: Tree): Promise<Suite[]> {
  const suites = await suitesOfCommand('npm test', dir, tree);
  return suites.filter((suite) => Object.hasOwn(importedRunners, suite.runner));
}

/** With no script to go by, the tests' imports tell the runner, or else the dependencies do. */
async function inferredSuites(dir: string, candidates: string[], tree: Tree): Promise<Suite[]> {
  const named = candidates.filter(isNamedScriptTest);
  const tests = [...new Set([...named, ...candidates.filter(isPlacedScriptTest)])].slice(
    0,
    sampleSize,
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
      { runner: 'junit', dir, command: fromRoot(dir, 'npm test'), program: own.scripts.test },
    ];
  }
  const suite = usualSuite(runner ?? (/\bexpect\(/.test(sources) ? 'jest' : 'node'), dir);
  if (suite.runner !== 'node')
    return [{ ...suite, command: fromRoot(dir, `npx ${usualSuite(suite.runner, '.').command}`) }];
  const needsLoader = 'tsx' in dependencies && tests.some((path) => /\.[cm]?tsx?$/.test(path));
  return [
    needsLoader
      ? { ...suite, args: ['--import', 'tsx'], command: fromRoot(dir, 'npx tsx --test') }
      : suite,
  ];
}
