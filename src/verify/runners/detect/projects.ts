import { posix } from 'node:path';
import type { Suite } from '../../../core/test-report.ts';
import { runnerOf } from '../adapters/index.ts';
import {
  isGoTest,
  isInert,
  isInside,
  isJavaTest,
  isPythonTest,
  isRustTest,
  rustTestAttribute,
  showcaseOf,
  testFolder,
} from '../layout.ts';
import { fromRoot, suitesOfCommand } from './command.ts';
import { foldersWith, groupByFolder, type Tree } from './tree.ts';

const maxFilesRead = 200;

/** A suite that is started in its runner's usual way. */
export function usualSuite(runner: string, dir: string): Suite {
  const { program, args = [] } = runnerOf({ runner });
  return { runner, dir, command: fromRoot(dir, [program, ...args].join(' ')) };
}

export function withIgnored(suite: Suite, folders: string[]): Suite {
  const ignore = [...new Set(folders)].filter(
    (dir) => dir !== suite.dir && isInside(dir, suite.dir),
  );
  return ignore.length > 0 ? { ...suite, ignore } : suite;
}

export async function pythonSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const tests = files.filter(isPythonTest);
  if (tests.length === 0) return unittestSuites(files, tree);
  const rootSettings = await Promise.all(
    ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'].map((name) => tree.read(name)),
  );
  if (rootSettings.some((text) => /^testpaths\s*=/m.test(text ?? '')))
    return [usualSuite('pytest', '.')];

  const projects = [
    ...foldersWith(
      files,
      /^(pyproject\.toml|setup\.(py|cfg)|pytest\.ini|tox\.ini|requirements\.txt)$/,
    ),
  ];
  const dirs = [
    ...groupByFolder(tests, new Set(projects.filter((dir) => !testFolder.test(`${dir}/`)))).keys(),
  ];
  const counted = new Set(tests);
  const strays = tree.files.filter((path) => isPythonTest(path) && !counted.has(path));
  const strayFolders = strays.map((path) =>
    isInert(path) ? posix.dirname(path) : (showcaseOf(path) ?? path),
  );
  // pytest passes over hidden folders by itself.
  const ignored = [...dirs, ...strayFolders.filter((folder) => !/(^|\/)\./.test(folder))];
  return dirs.map((dir) => withIgnored(usualSuite('pytest', dir), ignored));
}

/** unittest also finds files that pytest by default does not, such as `tests.py`. */
async function unittestSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const candidates = files.filter((path) => /(^|\/)test\w*\.py$/.test(path));
  if (!(await someHold(candidates, /^(import|from) unittest\b/m, tree))) return [];
  return suitesOfCommand('python -m unittest', '.', tree);
}

export function goSuites(files: string[]): Suite[] {
  const dirs = [...groupByFolder(files.filter(isGoTest), foldersWith(files, /^go\.mod$/)).keys()];
  return dirs.map((dir) => withIgnored(usualSuite('go', dir), dirs));
}

export async function cargoSuites(files: string[], tree: Tree): Promise<Suite[]> {
  const crates = [...foldersWith(files, /^Cargo\.toml$/)];
  const manifests = await Promise.all(
    crates.map((dir) => tree.read(posix.join(dir, 'Cargo.toml'))),
  );
  const workspaces = crates.filter((_, index) => /^\[workspace[\].]/m.test(manifests[index] ?? ''));
  const suites: Suite[] = [];
  for (const [dir, sources] of groupByFolder(
    files.filter((path) => path.endsWith('.rs')),
    outermost(crates, workspaces),
  )) {
    if (sources.some(isRustTest) || (await someHold(sources, rustTestAttribute, tree)))
      suites.push(usualSuite('cargo', dir));
  }
  return suites.map((suite) =>
    withIgnored(
      suite,
      suites.map(({ dir }) => dir),
    ),
  );
}

export function mavenSuites(files: string[]): Suite[] {
  const modules = [...foldersWith(files, /^pom\.xml$/)];
  const groups = groupByFolder(files.filter(isJavaTest), outermost(modules, modules));
  const usesGradle = files.some((path) => /^(build|settings)\.gradle/.test(path));
  return [...groups.keys()].map((dir) => {
    if (modules.includes(dir) || !usesGradle) return usualSuite('maven', dir);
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
function outermost(projects: string[], parents: string[]): Set<string> {
  const isMember = (dir: string): boolean =>
    parents.some((parent) => parent !== dir && isInside(dir, parent));
  return new Set(projects.filter((dir) => !isMember(dir) && !testFolder.test(dir)));
}

/** Taken as true of more files than can be read quickly. */
async function someHold(sources: string[], sign: RegExp, tree: Tree): Promise<boolean> {
  for (const path of sources.slice(0, maxFilesRead)) {
    if (sign.test((await tree.read(path)) ?? '')) return true;
  }
  return sources.length > maxFilesRead;
}
