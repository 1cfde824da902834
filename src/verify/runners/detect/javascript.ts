import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { type CiStep, groupByJob, type CommitFiles } from '../../../environment/ci.ts';
import { createWorkspaceMatcher, findScriptRunner } from '../../../environment/package-json.ts';
import { findScriptsRun } from '../../../environment/scripts.ts';
import {
  findTestMark,
  isHelper,
  isScriptTestByFolder,
  isScriptTestByName,
  scriptFile,
  testFolder,
} from '../layout.ts';
import {
  createDefaultSuite,
  findRunners,
  type FoundSuite,
  listSteps,
  toRootCommand,
  toSuites,
} from './command.ts';
import { addIgnoredFolders, findCiSuites } from './projects.ts';
import { detectTestMarks } from './test-marks.ts';
import { findFoldersWith, groupByFolder, readPackageJson } from './tree.ts';

const maxSampledTests = 5;
const importedRunners = {
  node: /['"]node:test['"]/,
  vitest: /['"]vitest['"]/,
  jest: /['"]@jest\/globals['"]/,
  mocha: /['"]mocha['"]/,
  ava: /['"]ava['"]/,
  bun: /['"]bun:test['"]/,
  playwright: /['"]@playwright\/test['"]/,
};
const onlyAudits = /^(npx )?(npm\S* audit|aud)( [^;&|]*)?$/;
const runsWorkspaces =
  /^(npx )?(turbo|lerna|nx) .*test|^(npm|pnpm|yarn) .*(-r|--recursive|--filter|-F|workspaces?|-ws?)\b.*test|^npm .*test.* (--workspaces?|-ws?)\b/;

/**
 * Returns the JavaScript and TypeScript suites: those of the root's test script, one for each
 * other package with a test script, and one for the tests that no script covers.
 */
export async function detectJavaScriptSuites(
  files: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<FoundSuite[]> {
  const marks = await detectTestMarks(tree);
  const isMarked = (path: string): boolean =>
    testFolder.test(path) || marks.includes(findTestMark(path) ?? '');
  const candidates = files.filter(
    (path) => isScriptTestByName(path) || (scriptFile.test(path) && isMarked(path)),
  );
  if (!candidates.some((path) => isScriptTestByName(path) || !isHelper(path))) return [];
  const packages = [...findFoldersWith(files, /^package\.json$/)].filter(
    (dir) => !testFolder.test(dir),
  );
  const groups = groupByFolder(candidates, new Set(packages));

  const rootCommand = await findTestCommand('.', tree, steps);
  const rootSteps = rootCommand ? await listSteps(rootCommand, '.', tree) : [];
  const delegates = rootSteps.some(({ words }) => runsWorkspaces.test(words.join(' ')));
  const isMember = delegates
    ? createWorkspaceMatcher(
        await readPackageJson(tree, '.'),
        await tree.read('pnpm-workspace.yaml'),
      )
    : (): boolean => false;
  const suites = rootCommand ? await findRunners(rootCommand, '.', 'package.json', tree) : [];
  // If the root has a runner but no tests, that runner runs the tests of the packages.
  const rootRunsAll = !groups.has('.') && suites.some((suite) => suite.dir === '.');
  const rootHasRunner = suites.length > 0;

  for (const [dir, tests] of groups) {
    if (
      dir === '.'
        ? rootHasRunner || delegates
        : rootRunsAll || suites.some((suite) => suite.dir === dir)
    )
      continue;
    const command = await findTestCommand(dir, tree, steps);
    const own = command
      ? await toSuites(command, dir, posix.join(dir, 'package.json'), tree)
      : await findCiSuites(
          steps,
          tree,
          (suite) => suite.dir === dir && suite.runner in importedRunners,
        );
    if (rootCommand && isMember(dir))
      suites.push(...own.map((suite) => ({ ...suite, command: rootCommand })));
    else if (own.length > 0) suites.push(...own);
    else if (!rootCommand) {
      const inferred = await inferSuites(dir, tests, tree);
      suites.push(...inferred.map((suite) => addIgnoredFolders(suite, [...groups.keys()])));
    }
  }
  if (rootCommand && suites.length === 0)
    suites.push(...(await toSuites(rootCommand, '.', 'package.json', tree)));
  const build = await findNeededBuild(candidates, packages, tree, steps);
  return suites.map((suite) =>
    build ? { ...suite, command: `${build} && ${suite.command}` } : suite,
  );
}

/** Returns the command that runs a package's test script with its own package manager, if it has one. */
async function findTestCommand(
  dir: string,
  tree: CommitFiles,
  steps: CiStep[],
): Promise<string | undefined> {
  const [{ scripts = {} }, root] = await Promise.all([
    readPackageJson(tree, dir),
    readPackageJson(tree, '.'),
  ]);
  const name = ['test', 'test:unit'].find(
    (key) =>
      typeof scripts[key] === 'string' &&
      !/^(echo [^&;|]*)?((&&|;)? *exit \d)?$/.test(scripts[key]),
  );
  if (!name) return undefined;
  const has = (file: string): boolean =>
    [file, posix.join(dir, file)].some((path) => tree.files.includes(path));
  const manager = findScriptRunner(root, has);
  const ofCi = steps.filter((step) => step.dir === dir).map(({ command }) => command);
  if (
    manager === 'npm' &&
    name === 'test' &&
    canSkipPosttest(scripts as Record<string, string>, ofCi)
  )
    return `${scripts.pretest ? 'npm run pretest && ' : ''}npm test --ignore-scripts`;
  return name === 'test' ? `${manager} test` : `${manager} run ${name}`;
}

/** Whether CI skips `posttest`, or it only audits, which needs the network; and no other script's hook would go with it. */
function canSkipPosttest(scripts: Record<string, string>, ofCi: string[]): boolean {
  const calls = ofCi.filter((command) => /^npm (run )?test( |$)/.test(command));
  const isSkippedByCi =
    calls.length > 0 && calls.every((call) => call.includes(' --ignore-scripts'));
  return (
    Boolean(scripts.posttest) &&
    (isSkippedByCi || onlyAudits.test(String(scripts.posttest))) &&
    findScriptsRun([String(scripts.test)], scripts).every((name) => !/^(pre|post)/.test(name))
  );
}

/** Returns the build that CI runs before its tests, if the tests import what only a build makes. */
async function findNeededBuild(
  tests: string[],
  packages: string[],
  tree: CommitFiles,
  steps: CiStep[],
): Promise<string | undefined> {
  const builds = groupByJob(steps).map((job) =>
    job
      .slice(
        0,
        Math.max(
          job.findIndex((step) => step.kind === 'test'),
          0,
        ),
      )
      .filter(({ kind, command }) => kind === 'build' && !/^(cmake|make)|\$/.test(command)),
  );
  const build = builds.find((commands) => commands.length > 0);
  if (!build) return undefined;
  const manifests = await Promise.all(packages.map((dir) => readPackageJson(tree, dir)));
  const sources = await Promise.all(
    tests.slice(0, 4 * maxSampledTests).map((path) => tree.read(path)),
  );
  const importsBuild = (source: string = ''): boolean =>
    /['"`](\.\.?\/)+((dist|build|out)\b[^'"`]*)?['"`]|['"]\.\.['"]/.test(source) ||
    manifests.some(
      ({ name }) => source.includes(`from '${name}`) || source.includes(`from "${name}`),
    );
  if (!sources.some(importsBuild)) return undefined;
  return build
    .map(({ dir, command }) => (dir === '.' ? command : `(${toRootCommand(dir, command)})`))
    .join(' && ');
}

/** Infers the runner from the tests' imports or the dependencies, where no script names one. */
async function inferSuites(dir: string, candidates: string[], tree: CommitFiles): Promise<Suite[]> {
  const named = candidates.filter(isScriptTestByName);
  const tests = [...new Set([...named, ...candidates.filter(isScriptTestByFolder)])].slice(
    0,
    maxSampledTests,
  );
  const texts = await Promise.all(tests.map(async (path) => (await tree.read(path)) ?? ''));
  if (texts.every((text) => /\bcy\.\w+\(/.test(text))) return [];
  const sources = texts.join('\n');
  if (sources.includes('Deno.test')) return [createDefaultSuite('command', dir, 'deno test -A')];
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
  if (!runner && named.length === 0) return [];
  if (runner === 'playwright' && !('@playwright/test' in dependencies)) return [];
  const name = runner ?? (/\bexpect\(/.test(sources) ? 'jest' : 'node');
  const needsLoader =
    name === 'node' && 'tsx' in dependencies && tests.some((path) => /\.[cm]?tsx?$/.test(path));
  return [createDefaultSuite(name, dir, needsLoader ? 'node --import tsx --test' : undefined)];
}
