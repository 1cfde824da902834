import { isBlocking, type RunState } from '../core/state.ts';
import type { TestCase, TestReport } from '../core/test-report.ts';
import type { Change, Store, TreeEntry } from '../git/store.ts';
import { type CleanRunner, readReport } from './clean-runner.ts';
import { getFileRole } from './locks/roles.ts';
import { keepInlineTests } from './locks/rust.ts';
import type { BehaviourChange } from './results.ts';
import { createUnlockMatcher } from './unlock.ts';

interface OldTestRun {
  /** The state's commit with the tests as they were. */
  old: string;
  /** The files that were put back. */
  files: string[];
  only: string[] | undefined;
  /** The tests that passed on the base, and fail there. */
  broken: TestCase[];
}

/** Runs the base's tests as they were on the state's commit. Undefined if the run has changed none. */
export async function runOldTests(
  runner: CleanRunner,
  state: RunState,
): Promise<OldTestRun | undefined> {
  const { store } = runner;
  const { tests } = state;
  const baseline = await readReport(store, tests.baseline);
  const restored = baseline && (await restoreTests(store, state));
  if (!restored) return undefined;

  const { files } = restored;
  const only = files.every((file) => baseline.cases.some((test) => test.file === file))
    ? files
    : undefined;
  const old = await store.commit(restored.tree, [], 'With the tests as they were');
  const passed = baseline.cases.filter(
    ({ status, file }) => status === 'passed' && (!only || only.includes(file ?? '')),
  );
  const report = await runner.runTests(old, tests.suites, { only, skipsLinters: true });
  return { old, files, only, broken: listBroken(passed, report) };
}

/** Returns the base's tests that the run has changed, and that fail as they were. */
export async function findBehaviourChanges(
  runner: CleanRunner,
  state: RunState,
): Promise<BehaviourChange[]> {
  const { commit, tests } = state;
  const first = await runOldTests(runner, state);
  if (!first?.broken.length) return [];
  const { old, files, only } = first;
  // A flaky failure is no change of behaviour, and nor is one that the fixers still face.
  const [again, current] = await Promise.all([
    runner.runTests(old, tests.suites, { only, skipsLinters: true, rerun: 1 }),
    runner.runTests(commit, tests.suites, { only }),
  ]);
  const failing = new Set(
    current.cases.filter(({ status }) => status === 'failed').map(({ id }) => id),
  );
  const broken = listBroken(first.broken, again).filter(({ id }) => !failing.has(id));

  const isUnlocked = createUnlockMatcher(runner.run);
  return broken.map((test) => ({
    test: test.id,
    reason:
      findReason(state, test) ??
      (files.some(isUnlocked) ? 'You opened its file with --unlock.' : undefined),
  }));
}

/** Those of the changes that the reviewer was shown, and approved. */
export async function listApprovedChanges(
  runner: CleanRunner,
  state: RunState,
  changes: BehaviourChange[],
): Promise<BehaviourChange[]> {
  const { reviews, tests } = state;
  const review = reviews.reviewer;
  if (changes.length === 0 || !review || isBlocking(review)) return [];
  const shown = await findBehaviourChanges(runner, { ...state, commit: review.judged });
  const known = new Set(shown.map(({ test }) => test));
  if (changes.some(({ test }) => !known.has(test))) {
    // Where QA comes after the review, the reviewer saw these tests fail.
    const baseline = await readReport(runner.store, tests.baseline);
    const reviewed = await runner.runTests(review.judged, tests.suites);
    for (const { id } of listBroken(baseline?.cases ?? [], reviewed)) known.add(id);
  }
  return changes.filter(({ test }) => known.has(test));
}

/** Whether QA means this test by a name: with or without its group and its parameters. */
export function isNameOf({ id }: TestCase, name: string): boolean {
  const bare = id.replace(/\[.*\]$/, '');
  return [id, bare].some(
    (full) =>
      full === name ||
      ['::', ' > ', '/', '.'].some(
        (separator) => full.endsWith(separator + name) || full.includes(`::${name}${separator}`),
      ),
  );
}

/** The commit's tree with the tests, helpers and runner settings of the start. Undefined if none of those changed. */
async function restoreTests(
  store: Store,
  { start, commit, tests }: RunState,
): Promise<{ tree: string; files: string[] } | undefined> {
  const changes = await store.listChanges(start, commit);
  const getRole = ({ path }: Change): string => getFileRole(path, tests.suites);
  const put: TreeEntry[] = [];
  for (const change of changes) {
    const { path, before, after } = change;
    if (!before) continue;
    if (getRole(change) !== 'code') put.push(before);
    else if (after && path.endsWith('.rs') && tests.files.includes(path)) {
      const [old, current] = [await store.readText(before.id), await store.readText(after.id)];
      const text = /#\[[\w:]*test\b/.test(old) ? keepInlineTests(old, current) : current;
      if (text !== current) put.push({ ...after, id: await store.writeBlob(text) });
    }
  }
  // A new setting, such as a conftest.py, can change what every old test does.
  const added = changes.filter(({ before }) => !before);
  const settings = added.filter((change) => getRole(change) === 'settings');
  if (put.length + settings.length === 0) return undefined;
  // In Go, a test that QA moved to a new file would be declared twice.
  const removed = [...settings, ...added.filter(({ path }) => path.endsWith('_test.go'))];
  const tree = await store.editTree(
    commit,
    removed.flatMap(({ after }) => after ?? []),
    put,
  );
  return { tree, files: [...put, ...settings].map(({ path }) => path) };
}

/** A test that is absent from a run which went well has only changed its name, as one with a date in it does. */
function listBroken(tests: TestCase[], report: TestReport): TestCase[] {
  const statuses = new Map(report.cases.map(({ id, status }) => [id, status]));
  const brokeOff = ['did-not-compile', 'timed-out'].includes(report.status);
  return tests.filter(({ id, file }) =>
    statuses.has(id)
      ? statuses.get(id) === 'failed'
      : brokeOff || report.loadErrors.some((error) => error.file === null || error.file === file),
  );
}

/** What QA said of the test, or else of its file, or else of the helper or setting that it changed. */
function findReason({ tests }: RunState, test: TestCase): string | undefined {
  const reasons = tests.reasons ?? [];
  const isSupport = (name: string): boolean =>
    ['test-support', 'settings'].includes(getFileRole(name, tests.suites));
  return (
    reasons.findLast(({ name }) => isNameOf(test, name)) ??
    reasons.findLast(({ name }) => name === test.file || test.file === null) ??
    reasons.findLast(({ name }) => isSupport(name))
  )?.reason;
}
