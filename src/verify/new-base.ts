import { isDeepStrictEqual } from 'node:util';
import type { RunState, TestPolicy } from '../core/state.ts';
import type { Suite, TestCase, TestReport } from '../core/test-report.ts';
import { type CleanRunner, readReport, saveReport } from './clean-runner.ts';
import { getFileRole } from './locks/roles.ts';
import { dropLeftOut } from './side-projects.ts';

/** The work on its new base, before any conflict is resolved. */
interface Moved extends Pick<RunState, 'base' | 'commit'> {
  /** The files that the work and the new base both started from. */
  ancestor: string;
  /** What a run that started on the new base would have to keep passing. */
  fresh: TestPolicy;
}

/**
 * What the suite must do once the work is on a new base: run the tests of that base, and those that
 * the run has added. Tests that the user has removed in between are no longer required.
 */
export async function moveTestPolicy(
  runner: CleanRunner,
  before: RunState,
  { ancestor, base, commit, fresh }: Moved,
): Promise<TestPolicy> {
  const { store } = runner;
  const { tests } = before;
  const suites = await chooseSuites(runner, before, fresh.suites);
  const readCases = async (id: string | null): Promise<TestCase[]> =>
    (await readReport(store, id))?.cases ?? [];
  const oldIds = new Set((await readCases(tests.baseline)).map((test) => test.id));
  const passing = (await readCases(fresh.baseline)).filter((test) => test.status === 'passed');

  const present = new Set(await store.listFiles(commit));
  const removedByUser = (await store.listChanges(ancestor, base))
    .filter(({ path, after }) => !after && !present.has(path))
    .map(({ path }) => path);
  // The tests of earlier runs that this one builds on were in its baseline, and are not in the new one.
  const inherited = (await store.listChanges(ancestor, before.base))
    .flatMap(({ after }) => after?.path ?? [])
    .filter((path) => getFileRole(path, suites) !== 'code');
  const files = [...new Set([...tests.files, ...inherited])].filter(
    (path) => !removedByUser.includes(path),
  );

  // The work's own report keeps whoever resolves a conflict in a test file from dropping a test.
  const reports = await Promise.all([
    ...tests.held.map((id) => readReport(store, id) as Promise<TestReport>),
    ...(files.length > 0 && tests.suites.length > 0
      ? [runner.runTests(before.commit, tests.suites)]
      : []),
  ]);
  const held = await Promise.all(
    reports.map((report) => {
      const own = report.cases.filter(
        ({ id, file }) => !oldIds.has(id) || inherited.includes(file ?? ''),
      );
      // In one list, a test of one side cannot pass for a renamed test of the other.
      const cases = new Map([...own, ...passing].map((test) => [test.id, test]));
      return saveReport(store, { ...report, cases: [...cases.values()] });
    }),
  );
  return { ...tests, suites, baseline: fresh.baseline, files, held: [...new Set(held)] };
}

/** The run's own suites, unless the user has changed how the repository is tested. */
async function chooseSuites(
  runner: CleanRunner,
  { base, tests }: RunState,
  found: Suite[],
): Promise<Suite[]> {
  const earlier = dropLeftOut(await runner.detectSuites(base), tests);
  if (isDeepStrictEqual(earlier, found)) return tests.suites;
  const isTheUsers = (suite: Suite): boolean =>
    [...earlier, ...found].some(({ dir, runner }) => dir === suite.dir && runner === suite.runner);
  return [...found, ...tests.suites.filter((suite) => !isTheUsers(suite))];
}
