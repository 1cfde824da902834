import type { Scope } from '../activities/scope.ts';
import type { RunState } from '../core/state.ts';
import type { TestReport } from '../core/test-report.ts';
import { isManifest } from '../environment/dependencies/manifests.ts';
import type { TreeEntry } from '../git/store.ts';
import { commitWithOnly, reportOn } from './clean-runner.ts';
import type { Expectations } from './expectations.ts';
import { getFileRole } from './locks/roles.ts';
import { testFolder } from './runners/layout.ts';
import { checkReport } from './suite.ts';
import { listUnlockedChanges } from './unlock.ts';

/**
 * Engineers may add tests and helpers, but the locked tests must pass without them: a file among the tests can stand in
 * for the product, or patch it, in a way that no user of the product would ever see.
 */
export async function checkWithoutEngineersTests(
  scope: Scope,
  state: RunState,
  report: TestReport,
  expectations: Expectations,
): Promise<string | undefined> {
  const { store } = scope;
  const own = await findEngineersTestFiles(scope, state, report);
  // Tests that engineers were free to rewrite may well use their new helpers.
  if (own.length === 0 || (await listUnlockedChanges(scope, state)).length > 0) return undefined;

  const stripped = await store.commit(
    await store.editTree(state.commit, own, []),
    [],
    "Without the engineers' own tests",
  );
  const { passed, reasons } = checkReport(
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

async function findEngineersTestFiles(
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
    if (path.endsWith('.rs') || getFileRole(path, tests.suites) === 'code') return false;
    // A Python module such as ab_test.py may only sound like a test.
    return !path.endsWith('.py') || testFolder.test(path) || reported.has(path);
  };
  const added = (await store.listChanges(tests.writtenAt ?? start, commit)).flatMap(
    ({ before, after }) => (before ? [] : (after ?? [])),
  );
  return added.filter(({ path }) => !others.has(path) && isAmongTests(path));
}

const maxFilesRead = 200;
const maxFileBytes = 200_000;
/** A single word in quotes is as likely to be data that happens to match a test's name. */
const quotedPhrase = /(["'])([^"'\n]+ [^"'\n]+)\1/g;

/**
 * No must-fail test can be put among the tests of an unknown runner, but a test can be renamed wherever its name is a
 * quoted string. A report that goes on giving the old name was not made by running the tests.
 */
export async function checkJunitReportIsReal(
  scope: Scope,
  { commit, tests }: RunState,
  report: TestReport,
): Promise<string | undefined> {
  const { store } = scope;
  const suites = tests.suites.filter((suite) => suite.runner === 'junit');
  if (suites.length === 0) return undefined;

  const names = new Set(listPassingNames(report));
  const candidates = (await store.listEntries(commit))
    .filter(({ path }) => getFileRole(path, tests.suites) !== 'code')
    .slice(0, maxFilesRead);
  // The code cannot hold the id of its own tree, and the same tree gives the same probe, which is then run only once.
  const token = (await store.getTree(commit)).slice(0, 10);
  const renamed = new Set<string>();
  const edited: TreeEntry[] = [];
  for (const { text, ...entry } of await store.readSmallTexts(candidates, maxFileBytes)) {
    const changed = text.replaceAll(quotedPhrase, (literal, quote: string, name: string) => {
      if (!names.has(name)) return literal;
      renamed.add(name);
      return `${quote}${name} ${token}${quote}`;
    });
    if (changed !== text) edited.push({ ...entry, id: await store.writeBlob(changed) });
  }
  if (edited.length === 0) return undefined;

  const probe = await reportOn(
    scope,
    await store.commit(await store.editTree(commit, [], edited), [], 'The tests, renamed'),
    suites,
  );
  const shown = listPassingNames(probe);
  const isCanned =
    shown.some((name) => renamed.has(name)) &&
    !probe.cases.some((test) => test.name.includes(token));
  return isCanned
    ? 'The test report cannot be trusted: it stays the same when the tests are renamed. Does some code write it?'
    : undefined;
}

function listPassingNames({ cases }: TestReport): string[] {
  return cases
    .filter((test) => test.status === 'passed')
    .map((test) => test.name.split(' > ').at(-1) ?? '');
}

const timeoutSeconds = 30;

/**
 * Tests that QA wrote after the code were never seen to fail. Where green would rest on them alone, they must fail with
 * the product removed. To demand that they fail without the run's work would refuse the honest tests of a refactor.
 */
export async function passWithoutSource(
  scope: Scope,
  { commit, tests }: RunState,
): Promise<boolean> {
  const restsOnLateTests = tests.author !== null && tests.red === null && tests.baseline === null;
  if (!restsOnLateTests || tests.suites.length === 0) return false;

  const testsAlone = await commitWithOnly(scope, commit, (path) => {
    const role = getFileRole(path, tests.suites);
    // A test of the engineers' own would fail there, and so vouch for QA's.
    return role === 'test' ? tests.files.includes(path) : role !== 'code' || isManifest(path);
  });
  const { status } = await reportOn(scope, testsAlone, tests.suites, {
    withoutProduct: { timeoutSeconds },
  });
  return status === 'passed';
}
