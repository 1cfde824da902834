import type { RunState, TestPolicy } from '../core/state.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { isManifest } from '../environment/install/manifests.ts';
import type { Change } from '../git/store.ts';
import { type CleanRunner, saveReport } from './clean-runner.ts';
import { isNamedForTests } from './lock-rules.ts';
import { getFileRole } from './locks/roles.ts';
import { dropLeftOut } from './side-projects.ts';

/** What QA did, between the state's commit and this one. */
export interface QaWork {
  commit: string;
  /** The tests that QA says it removed on purpose. */
  retired: string[];
  /** It is the review of a dispute, and no stage's own writing. */
  isDisputeReview: boolean;
}

const maxCreatedFiles = 50;

/** Locks the user's uncommitted tests, and requires them to run. */
export async function lockIncludedTests(
  runner: CleanRunner,
  { base, start, tests }: RunState,
): Promise<TestPolicy> {
  const suites = await detectSuitesAfterChange(runner, tests, start);
  const present = (await runner.store.listChanges(base, start)).flatMap(
    (change) => change.after?.path ?? [],
  );
  return {
    ...tests,
    suites,
    files: present.filter((path) => getFileRole(path, suites) !== 'code'),
    held:
      suites.length > 0
        ? [await saveReport(runner.store, await runner.runTests(start, suites))]
        : [],
  };
}

/** Locks the tests that QA changed. Those that were already required stay so. */
export async function lockQaTests(
  runner: CleanRunner,
  state: RunState,
  { commit, retired, isDisputeReview }: QaWork,
): Promise<TestPolicy> {
  const { tests } = state;
  const suites = await detectSuitesAfterChange(runner, tests, commit);
  const all = await runner.store.listChanges(state.commit, commit);
  const changes = all.filter(
    ({ path, before }) =>
      getFileRole(path, suites) !== 'code' ||
      path.endsWith('.rs') ||
      (!before && isNamedForTests(path)),
  );

  // Until an engineer has worked against them, QA's tests are its own to rewrite.
  const areRequired =
    tests.author !== null &&
    tests.suites.length > 0 &&
    (isDisputeReview || tests.writtenAt !== state.commit);
  // Where only test files changed, no other test can be lost, and the others need not run.
  const own = mergeUnique(
    tests.files,
    changes.map(({ path }) => path),
  );
  const only = own.every((path) => getFileRole(path, suites) === 'test') ? own : undefined;
  const isNew = (path: string): boolean =>
    changes.some((change) => change.path === path && !change.before);
  const before =
    areRequired && commit !== state.commit
      ? await runner.runTests(state.commit, tests.suites, {
          only: only?.filter((path) => !isNew(path)),
        })
      : undefined;
  const isAccountedFor = (path: string): boolean =>
    !before ||
    retired.includes(path) ||
    getFileRole(path, suites) === 'settings' ||
    before.cases.some((test) => test.file === path);
  const dropped = changes.filter(
    ({ path, after }) => !after && (!tests.files.includes(path) || isAccountedFor(path)),
  );

  const policy: TestPolicy = {
    ...tests,
    suites,
    files: mergeUnique(
      tests.files,
      changes.map((change) => change.path),
    ).filter((path) => !dropped.some((change) => change.path === path)),
    writtenAt: isDisputeReview ? tests.writtenAt : commit,
    held: before ? mergeUnique(tests.held, [await saveReport(runner.store, before)]) : tests.held,
    retired: mergeUnique(tests.retired, retired),
    rewritten: mergeUnique(
      tests.rewritten,
      changes.filter((change) => change.before).map((change) => change.path),
    ),
  };
  const created = trackCreatedFiles(tests, all, suites);
  if (created.length > 0 || tests.created) policy.created = created;
  if (before && tests.red)
    policy.red = await saveReport(
      runner.store,
      await runTestsWithoutWork(runner, state.start, commit, policy, only && policy.files),
    );
  return policy;
}

/** The files other than tests and source code that QA has added, after these changes of its own. */
function trackCreatedFiles(
  { created = [] }: TestPolicy,
  changes: Change[],
  suites: Suite[],
): NonNullable<TestPolicy['created']> {
  const own = changes.filter(({ path, before }) =>
    before
      ? created.some((file) => file.path === path && file.id === before.id)
      : ['code', 'settings'].includes(getFileRole(path, suites)) &&
        !path.endsWith('.rs') &&
        !isManifest(path),
  );
  return [
    ...created.filter((file) => !changes.some(({ path }) => path === file.path)),
    ...own.flatMap(({ path, after }) => (after ? { path, id: after.id } : [])),
  ].slice(-maxCreatedFiles);
}

/** The commit's suites, and any of the repository's that a change has hidden, which must still run. */
async function detectSuitesAfterChange(
  runner: CleanRunner,
  tests: TestPolicy,
  commit: string,
): Promise<Suite[]> {
  const found = dropLeftOut(await runner.detectSuites(commit), tests);
  const hidden = tests.suites.filter(
    (suite) => !found.some(({ dir, runner }) => dir === suite.dir && runner === suite.runner),
  );
  return [...found, ...(tests.baseline ? hidden : [])];
}

/** The tests of `commit`, run on the code that the run started from. */
async function runTestsWithoutWork(
  runner: CleanRunner,
  start: string,
  commit: string,
  { files, suites }: TestPolicy,
  only: string[] | undefined,
): Promise<TestReport> {
  const { store } = runner;
  const carried = (await store.listChanges(start, commit)).filter(
    ({ path }) =>
      isManifest(path) || (files.includes(path) && getFileRole(path, suites) !== 'code'),
  );
  const tree = await store.editTree(
    start,
    carried.flatMap(({ before }) => before ?? []),
    carried.flatMap(({ after }) => after ?? []),
  );
  return runner.runTests(await store.commit(tree, [], 'The tests without the work'), suites, {
    only,
  });
}

function mergeUnique(earlier: string[], added: string[]): string[] {
  return [...new Set([...earlier, ...added])];
}
