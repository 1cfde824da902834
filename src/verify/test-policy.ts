import type { Scope } from '../activities/scope.ts';
import type { RunState, TestPolicy } from '../core/state.ts';
import type { Suite } from '../core/test-report.ts';
import { isManifest } from '../environment/dependencies/manifests.ts';
import { type CleanReport, reportOn, saveReport, suitesIn } from './clean-runner.ts';
import { isNamedForTests } from './lock-rules.ts';
import { getFileRole } from './locks/roles.ts';

/** What QA did, between the state's commit and this one. */
export interface QaWork {
  commit: string;
  retired: string[];
  /** It is a ruling on a dispute, and no stage's own writing. */
  isDisputeReview: boolean;
}

/** Takes the user's uncommitted tests under the engine's guard. */
export async function lockIncludedTests(
  scope: Scope,
  { base, start, tests }: RunState,
): Promise<TestPolicy> {
  const suites = await detectSuitesAfterChange(scope, tests, start);
  const present = (await scope.store.listChanges(base, start)).flatMap(
    (change) => change.after?.path ?? [],
  );
  return {
    ...tests,
    suites,
    files: present.filter((path) => getFileRole(path, suites) !== 'code'),
    held: suites.length > 0 ? [await saveReport(scope, await reportOn(scope, start, suites))] : [],
  };
}

/** Takes the tests that QA changed under the engine's guard, without letting go of any that it had. */
export async function lockQaTests(
  scope: Scope,
  state: RunState,
  { commit, retired, isDisputeReview: isRuling }: QaWork,
): Promise<TestPolicy> {
  const { tests } = state;
  const suites = await detectSuitesAfterChange(scope, tests, commit);
  const changes = (await scope.store.listChanges(state.commit, commit)).filter(
    ({ path, before }) =>
      getFileRole(path, suites) !== 'code' ||
      path.endsWith('.rs') ||
      (!before && isNamedForTests(path)),
  );

  // Until anyone has worked to them, QA's tests are its own to rewrite.
  const areBinding =
    tests.author !== null &&
    tests.suites.length > 0 &&
    (isRuling || tests.writtenAt !== state.commit);
  const before =
    areBinding && commit !== state.commit
      ? await reportOn(scope, state.commit, tests.suites)
      : undefined;
  const isAccountedFor = (path: string): boolean =>
    !before || retired.includes(path) || before.cases.some((test) => test.file === path);
  const dropped = changes.filter(
    ({ path, after }) => !after && (!tests.files.includes(path) || isAccountedFor(path)),
  );

  const policy: TestPolicy = {
    ...tests,
    suites,
    files: union(
      tests.files,
      changes.map((change) => change.path),
    ).filter((path) => !dropped.some((change) => change.path === path)),
    writtenAt: isRuling ? tests.writtenAt : commit,
    held: before ? union(tests.held, [await saveReport(scope, before)]) : tests.held,
    retired: union(tests.retired, retired),
    rewritten: union(
      tests.rewritten,
      changes.filter((change) => change.before).map((change) => change.path),
    ),
  };
  if (before && tests.red)
    policy.red = await saveReport(
      scope,
      await runTestsWithoutWork(scope, state.start, commit, policy),
    );
  return policy;
}

/** A suite that a change has hidden must still run. */
async function detectSuitesAfterChange(
  scope: Scope,
  tests: TestPolicy,
  commit: string,
): Promise<Suite[]> {
  const found = await suitesIn(scope, commit);
  const hidden = tests.suites.filter(
    (suite) => !found.some(({ dir, runner }) => dir === suite.dir && runner === suite.runner),
  );
  return [...found, ...(tests.baseline ? hidden : [])];
}

/** The tests of `commit`, run on the code that the run started from. */
async function runTestsWithoutWork(
  scope: Scope,
  start: string,
  commit: string,
  { files, suites }: TestPolicy,
): Promise<CleanReport> {
  const { store } = scope;
  const carried = (await store.listChanges(start, commit)).filter(
    ({ path }) =>
      isManifest(path) || (files.includes(path) && getFileRole(path, suites) !== 'code'),
  );
  const tree = await store.editTree(
    start,
    carried.flatMap(({ before }) => before ?? []),
    carried.flatMap(({ after }) => after ?? []),
  );
  return reportOn(scope, await store.commit(tree, [], 'The tests without the work'), suites);
}

function union(earlier: string[], added: string[]): string[] {
  return [...new Set([...earlier, ...added])];
}
