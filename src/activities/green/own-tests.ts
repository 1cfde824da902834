import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import { testFolder } from '../../runners/layout.ts';
import type { TestReport } from '../../runners/report.ts';
import type { TreeEntry } from '../../workspace/store.ts';
import type { Scope } from '../scope.ts';
import { reportOn } from './clean-runs.ts';
import type { Expectations } from './expectations.ts';
import { judgeReport } from './judge-report.ts';
import { unlockedChanges } from './unlock.ts';

/**
 * Engineers may add tests and helpers, but the locked tests must pass without them: a file among the tests can stand in
 * for the product, or patch it, in a way that no user of the product would ever see.
 */
export async function faultWithoutOwnTests(
  scope: Scope,
  state: RunState,
  report: TestReport,
  expectations: Expectations,
): Promise<string | undefined> {
  const { store } = scope;
  const own = await engineersTestFiles(scope, state, report);
  // Tests that engineers were free to rewrite may well use their new helpers.
  if (own.length === 0 || (await unlockedChanges(scope, state)).length > 0) return undefined;

  const stripped = await store.commit(
    await store.editTree(state.commit, own, []),
    [],
    "Without the engineers' own tests",
  );
  const { passed, reasons } = judgeReport(
    await reportOn(scope, stripped, state.tests.suites),
    expectations,
  );
  if (passed) return undefined;
  const names = own
    .slice(0, 5)
    .map((entry) => entry.path)
    .join(', ');
  return `The locked tests pass only beside files that engineers added among them (${names}). Without those: ${reasons[0]}`;
}

async function engineersTestFiles(
  { store }: Scope,
  { start, commit, tests, smoke, modules }: RunState,
  report: TestReport,
): Promise<TreeEntry[]> {
  const others = new Set([
    ...tests.files,
    ...(smoke?.files ?? []),
    ...modules.flatMap((module) => module.files),
  ]);
  const reported = new Set(report.cases.map((test) => test.file));
  const isAmongTests = (path: string): boolean => {
    // Rust's test files are declared by the product, which would not compile without them.
    if (path.endsWith('.rs') || roleOf(path, tests.suites) === 'code') return false;
    // A Python module such as ab_test.py may only sound like a test.
    return !path.endsWith('.py') || testFolder.test(path) || reported.has(path);
  };
  const added = (await store.changes(tests.writtenAt ?? start, commit)).flatMap(
    ({ before, after }) => (before ? [] : (after ?? [])),
  );
  return added.filter(({ path }) => !others.has(path) && isAmongTests(path));
}
