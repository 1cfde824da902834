import type { RunState, TestGuard } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { Suite } from '../../runners/report.ts';
import { isManifest } from '../../workspace/open-shell.ts';
import type { Scope } from '../scope.ts';
import { type CleanReport, reportOn, saveReport, suitesIn } from './clean-runs.ts';
import { isNamedForTests } from './lock-rules.ts';

/** What QA did, between the state's commit and this one. */
export interface QaWork {
  commit: string;
  retired: string[];
  /** It is a ruling on a dispute, and no stage's own writing. */
  isRuling: boolean;
}

/** Takes the user's uncommitted tests under the engine's guard. */
export async function guardIncluded(
  scope: Scope,
  { base, start, tests }: RunState,
): Promise<TestGuard> {
  const suites = await suitesAfterChange(scope, tests, start);
  const present = (await scope.store.changes(base, start)).flatMap(
    (change) => change.after?.path ?? [],
  );
  return {
    ...tests,
    suites,
    files: present.filter((path) => roleOf(path, suites) !== 'code'),
    held: suites.length > 0 ? [await saveReport(scope, await reportOn(scope, start, suites))] : [],
  };
}

/** Takes the tests that QA changed under the engine's guard, without letting go of any that it had. */
export async function guardTests(
  scope: Scope,
  state: RunState,
  { commit, retired, isRuling }: QaWork,
): Promise<TestGuard> {
  const { tests } = state;
  const suites = await suitesAfterChange(scope, tests, commit);
  const changes = (await scope.store.changes(state.commit, commit)).filter(
    ({ path, before }) =>
      roleOf(path, suites) !== 'code' || path.endsWith('.rs') || (!before && isNamedForTests(path)),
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

  const guard: TestGuard = {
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
    guard.red = await saveReport(scope, await reportWithoutWork(scope, state.start, commit, guard));
  return guard;
}

/** A suite that a change has hidden must still run. */
async function suitesAfterChange(scope: Scope, tests: TestGuard, commit: string): Promise<Suite[]> {
  const found = await suitesIn(scope, commit);
  const hidden = tests.suites.filter(
    (suite) => !found.some(({ dir, runner }) => dir === suite.dir && runner === suite.runner),
  );
  return [...found, ...(tests.baseline ? hidden : [])];
}

/** The tests of `commit`, run on the code that the run started from. */
async function reportWithoutWork(
  scope: Scope,
  start: string,
  commit: string,
  { files, suites }: TestGuard,
): Promise<CleanReport> {
  const { store } = scope;
  const carried = (await store.changes(start, commit)).filter(
    ({ path }) => isManifest(path) || (files.includes(path) && roleOf(path, suites) !== 'code'),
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
