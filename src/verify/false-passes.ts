import type { RunState } from '../core/state.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { isManifest } from '../environment/install/manifests.ts';
import type { Store, TreeEntry } from '../git/store.ts';
import { checkBrokenTestsFail } from './broken-tests.ts';
import { type CleanRunner, commitOnly, readReport } from './clean-runner.ts';
import { checkReport, type Expectations } from './expectations.ts';
import { getFileRole } from './locks/roles.ts';
import { testFolder } from './runners/layout.ts';
import { listUnlockedChanges } from './unlock.ts';

// The ways in which a suite can pass without proving anything.

const maxFilesRead = 200;
const maxFileBytes = 200_000;
const timeoutWithoutSourceSeconds = 30;
/** Several words in quotes. A single word is as likely to be data that happens to match a test's name. */
const quotedPhrase = /(["'])([^"'\n]+ [^"'\n]+)\1/g;

/** Why a report in which all is well cannot be believed, if so. */
export async function findFalsePass(
  runner: CleanRunner,
  state: RunState,
  suites: Suite[],
  report: TestReport,
  expectations: Expectations,
): Promise<string | undefined> {
  return (
    (await checkTestsWereRed(runner.store, state)) ??
    (await checkWithoutEngineersTests(runner, state, report, expectations)) ??
    (await checkJunitReportIsReal(runner, state, report)) ??
    (await checkBrokenTestsFail(runner, state, suites, report))
  );
}

/**
 * True if green would rest only on tests that QA wrote after the code, and they pass with the source
 * code removed. To demand that they fail without the run's work would refuse a refactor's honest tests.
 */
export async function passWithoutSource(
  runner: CleanRunner,
  { commit, tests }: RunState,
): Promise<boolean> {
  const restsOnLateTests = tests.author !== null && tests.red === null && tests.baseline === null;
  if (!restsOnLateTests || tests.suites.length === 0) return false;

  const testsAlone = await commitOnly(runner.store, commit, (path) => {
    const role = getFileRole(path, tests.suites);
    // An engineer's own test would fail there, and hide that QA's do not.
    return role === 'test' ? tests.files.includes(path) : role !== 'code' || isManifest(path);
  });
  const withoutSource = { timeoutSeconds: timeoutWithoutSourceSeconds };
  const { status } = await runner.runTests(testsAlone, tests.suites, { withoutSource });
  return status === 'passed';
}

async function checkTestsWereRed(store: Store, { tests }: RunState): Promise<string | undefined> {
  // With --fix-failing, the error may truly have been in the tests.
  const red = tests.failing === 'fix' ? null : await readReport(store, tests.red);
  return red?.status === 'passed'
    ? 'Since QA last changed them, the tests pass without the work, so they prove nothing'
    : undefined;
}

/**
 * Runs the locked tests without the tests and helpers that engineers added. A file among the tests
 * can stand in for the source code, or patch it, in a way that no user would ever see.
 */
async function checkWithoutEngineersTests(
  runner: CleanRunner,
  state: RunState,
  report: TestReport,
  expectations: Expectations,
): Promise<string | undefined> {
  const { store, run } = runner;
  const own = await findEngineersTestFiles(store, state, report);
  // Tests that engineers were free to rewrite may well use their new helpers.
  if (own.length === 0 || (await listUnlockedChanges(store, run, state)).length > 0)
    return undefined;

  const tree = await store.editTree(state.commit, own, []);
  const stripped = await store.commit(tree, [], "Without the engineers' own tests");
  const { passed, reasons } = checkReport(
    await runner.runTests(stripped, state.tests.suites),
    expectations,
  );
  if (passed) return undefined;
  const paths = own.slice(0, 5).map((entry) => entry.path);
  return `The locked tests pass only beside files that engineers added among them (${paths.join(', ')}). Without those: ${reasons[0]}`;
}

async function findEngineersTestFiles(
  store: Store,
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
    // Rust's source code declares its test files, and would not compile without them.
    if (path.endsWith('.rs') || getFileRole(path, tests.suites) === 'code') return false;
    // A Python module such as ab_test.py may only sound like a test.
    return !path.endsWith('.py') || testFolder.test(path) || reported.has(path);
  };
  const changes = await store.listChanges(tests.writtenAt ?? start, commit);
  const added = changes.flatMap(({ before, after }) => (before ? [] : (after ?? [])));
  return added.filter(({ path }) => !others.has(path) && isAmongTests(path));
}

/**
 * Renames the tests of an unknown runner, wherever a name is a quoted string, and runs them again. No
 * canary can be injected there, but a report that keeps the old names was not made by running them.
 */
async function checkJunitReportIsReal(
  runner: CleanRunner,
  { commit, tests }: RunState,
  report: TestReport,
): Promise<string | undefined> {
  const { store } = runner;
  const suites = tests.suites.filter((suite) => suite.runner === 'junit');
  if (suites.length === 0) return undefined;

  const names = new Set(listPassingNames(report));
  const candidates = (await store.listEntries(commit))
    .filter(({ path }) => getFileRole(path, tests.suites) !== 'code')
    .slice(0, maxFilesRead);
  // The code cannot hold the id of its own tree, and one tree gives one probe, whose result is cached.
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

  const tree = await store.editTree(commit, [], edited);
  const probe = await runner.runTests(await store.commit(tree, [], 'The tests, renamed'), suites);
  const isCanned =
    listPassingNames(probe).some((name) => renamed.has(name)) &&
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
