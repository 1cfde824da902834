import type { RunState, TestPolicy } from '../core/state.ts';
import { countTests, type Suite } from '../core/test-report.ts';
import { readCiSteps } from '../environment/ci.ts';
import type { Store } from '../git/store.ts';
import type { CleanRunner } from './clean-runner.ts';
import { isInside } from './runners/layout.ts';

// A side project has tests of its own in a folder that the repository's CI never names. Such projects
// rot, so one in which no test passes is left out, and holds up only a run that changes it.

const sharedWorkflow = /\buses: *[\w-]+\/\S+\/\.github\/workflows\//;

/** Returns the folders of the side projects in which no test passes. */
export async function findBrokenSideProjects(
  runner: CleanRunner,
  commit: string,
  suites: Suite[],
): Promise<string[]> {
  const { store } = runner;
  const rootCommands = suites.filter(({ dir }) => dir === '.').map(({ command }) => command);
  const nested = suites.filter(
    ({ command, source }) => source !== 'settings' && !rootCommands.includes(command),
  );
  if (rootCommands.length === 0 || nested.length === 0) return [];

  const read = (path: string): Promise<string | undefined> => store.readFile(commit, path);
  const files = await store.listFiles(commit);
  const steps = await readCiSteps({ files, read });
  const sources = new Set(steps.filter(({ kind }) => kind === 'test').map(({ source }) => source));
  // The steps of another repository's workflow cannot be read, so only a folder that its call names counts as tested.
  for (const path of files.filter((file) => /^\.github\/workflows\/(ci|test)/.test(file)))
    if (sharedWorkflow.test((await read(path)) ?? '')) sources.add(path);
  const texts = await Promise.all([...sources].map(read));
  const broken: string[] = [];
  for (const dir of new Set(nested.map((suite) => suite.dir))) {
    if (texts.length === 0 || texts.some((text) => text?.includes(dir))) continue;
    const own = nested.filter((suite) => suite.dir === dir);
    const report = await runner.runTests(commit, own);
    if (report.status !== 'passed' && countTests(report).passed === 0) broken.push(dir);
  }
  return broken;
}

export function dropLeftOut(suites: Suite[], { leftOut = [] }: TestPolicy): Suite[] {
  return suites.filter(({ dir }) => !leftOut.includes(dir));
}

export function describeLeftOut({ leftOut = [] }: TestPolicy): string[] {
  return leftOut.map(
    (dir) =>
      `The tests in ${dir} were not run: none passes here before the change, and the repository's CI does not name that folder.`,
  );
}

/** Returns a folder that the run has changed although its tests are left out. */
export async function findChangedLeftOut(
  store: Store,
  { start, commit, tests }: RunState,
): Promise<string | undefined> {
  const changes = await store.listChanges(start, commit);
  return tests.leftOut?.find((dir) => changes.some(({ path }) => isInside(path, dir)));
}
