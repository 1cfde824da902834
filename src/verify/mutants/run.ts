import { isUtf8 } from 'node:buffer';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { MutationResult, RunState, Survivor, TestPolicy } from '../../core/state.ts';
import type { TestCase, TestReport } from '../../core/test-report.ts';
import { getFirstLine } from '../../core/text.ts';
import { type Store, symlinkMode, type TreeEntry } from '../../git/store.ts';
import { listAffectedTests } from '../affected.ts';
import { type CleanRunner, readReport } from '../clean-runner.ts';
import { checkReport, readExpectations } from '../expectations.ts';
import { getFileRole } from '../locks/roles.ts';
import type { Shortcuts } from '../runners/runner.ts';
import { canMutate, findMutations, type Mutation } from './generate.ts';
import { undoChange } from './undo.ts';

interface Mutant extends Mutation {
  entry: TreeEntry;
  text: string;
}

const maxMutants = 10;
const maxFiles = 50;
const maxFileBytes = 500_000;
const maxParallel = Math.min(Math.max(availableParallelism(), 2), 4);
/** No mutant is begun once the others have taken this long in all. */
const timeLimitSeconds = 120;
const spareSeconds = 5;
/** Where the test files take less, starting the runner is most of it. */
const worthNarrowingSeconds = 0.7;
const assertion = /\b(assert|expect\()|Assertion/;
const crash = /^\s*(E +)?[\w.]+(Error|Exception)\b.*|^\s*panic: .*/m;
/** What a test meets before a feature exists. Meeting it again shows only that the test calls the feature. */
const missingName =
  /is not (a function|a constructor|defined)|module '.*' has no attribute|cannot import name|unexpected keyword argument/;
/** Code that tests are not expected to reach. */
const auxiliaryFile =
  /(^|\/)(docs?|examples?|scripts|bench(marks?|es)?|migrations|vendor|dist|build)\/|(^|\/)(setup\.py|build\.rs|\.[^/]*)$|\.(config|min)\.\w+$/;

/**
 * Makes small changes to the source lines that the run changed, and runs the tests concerned on each.
 * Returns undefined if there is nothing to change, or those tests do not pass as it is.
 * `suiteEnded` settles once the whole suite is no longer running beside them.
 */
export async function runMutants(
  runner: CleanRunner,
  state: RunState,
  suiteEnded: Promise<unknown>,
): Promise<MutationResult | undefined> {
  const { store } = runner;
  const { commit, tests } = state;
  const sources = tests.suites.length > 0 ? await listChangedSources(store, state) : [];
  if (sources.length === 0) return undefined;
  const mutants = await chooseMutants(store, state, sources, 'best');

  const expectations = await readExpectations(store, runner.run, state);
  const only =
    (await listAffectedTests(store, state, expectations)) ??
    tests.files.filter((path) => getFileRole(path, tests.suites) === 'test');
  const original = await runner.runTests(commit, tests.suites, { only });
  if (!original.cases.some((test) => test.status === 'passed') && original.status !== 'passed')
    return undefined;
  const { own, showsChecking } = await readOwnTests(store, tests, original);
  const limit = pLimit(maxParallel);
  // The whole suite is what the run waits for, so it keeps a core to itself.
  if (maxParallel >= availableParallelism()) void limit(() => suiteEnded);
  const names = chooseFirstTests(tests, original, own);
  const alone = names && limit(() => runner.runTests(commit, tests.suites, { only, names }));
  // A mutant may well loop for ever.
  const timeoutSeconds = Math.ceil(4 * (original.seconds ?? 0)) + spareSeconds;
  let spentSeconds = 0;

  async function runOn(changed: string, shortcuts?: Shortcuts): Promise<TestReport> {
    // A linter's objection would keep the tests from running, and says nothing about them.
    const options = { only, timeoutSeconds, skipsLinters: true, isMutant: true } as const;
    const report = await runner.runTests(changed, tests.suites, { ...options, ...shortcuts });
    spentSeconds += report.seconds ?? 0;
    return report;
  }

  function judge(before: TestReport, mutated: TestReport): Fate {
    const fate = compareReports(before, mutated);
    return fate === 'caught' && showsChecking(mutated) ? 'checked' : fate;
  }

  async function tryMutant({ entry, text, start, end, replacement }: Mutant): Promise<Fate> {
    if (spentSeconds > timeLimitSeconds) return 'untried';
    const id = await store.writeBlob(text.slice(0, start) + replacement + text.slice(end));
    const mutated = await store.commit(
      await store.editTree(commit, [], [{ ...entry, id }]),
      [],
      'A mutant',
    );
    const [before, first] = alone ? await Promise.all([alone, runOn(mutated, { names })]) : [];
    // The run's own tests may need the others before them.
    if (!first || before?.status !== 'passed') return judge(original, await runOn(mutated));
    const fate = judge(before, first);
    if (fate !== 'survived') return fate;
    // A test that fails anyway would stop the run before those that count.
    return judge(original, await runOn(mutated, { stopsAtFailure: original.status === 'passed' }));
  }

  const tryAll = (some: Mutant[]): Promise<Fate[]> =>
    Promise.all(some.map((mutant) => limit(tryMutant, mutant)));
  const [fates] = await Promise.all([tryAll(mutants), alone]);
  // The few mutants of a short change may all be harmless, which must not count against its tests.
  if (fates.includes('survived') && !fates.includes('checked')) {
    const others = await chooseMutants(store, state, sources, 'others');
    mutants.push(...others.slice(0, maxMutants - mutants.length));
    fates.push(...(await tryAll(mutants.slice(fates.length))));
  }
  const survivors = mutants.filter((_, index) => fates[index] === 'survived').map(toSurvivor);
  const checked = fates.filter((fate) => fate === 'checked').length;
  const caught = checked + fates.filter((fate) => fate === 'caught').length;
  const result = { tried: caught + survivors.length, caught, checked, survivors };
  if (checked > 0 || survivors.length > 0) return result;

  // No mutant has said anything of the new tests.
  const undone = await undoChange(store, state);
  const report = undone && (await runOn(undone));
  if (!report || compareReports(original, report) !== 'survived') return result;
  // A test that awaits a repair fails both ways.
  if (checkReport(report, expectations).failing.length > 0) return result;
  return { ...result, tried: result.tried + 1, passUndone: true };
}

type Fate = 'checked' | 'caught' | 'survived' | 'untried';

/** Returns the names of the run's own tests, if it saves time to try each mutant on those first. */
function chooseFirstTests(
  { suites }: TestPolicy,
  { cases, seconds = 0 }: TestReport,
  own: Set<string>,
): string[] | undefined {
  const names = cases.filter(({ id }) => own.has(id)).map(({ name }) => name);
  const isWorthIt =
    seconds > worthNarrowingSeconds &&
    suites.every((suite) => suite.runner === 'pytest') &&
    names.length > 0 &&
    names.length < cases.length / 2;
  return isWorthIt ? names : undefined;
}

/**
 * Returns the ids of this run's tests, and a test for whether a mutant's report shows that they check
 * a result. An old test's failure does not, and nor does a crash, unless it is the one that the work
 * was to end.
 */
async function readOwnTests(
  store: Store,
  tests: TestPolicy,
  original: TestReport,
): Promise<{ own: Set<string>; showsChecking(mutated: TestReport): boolean }> {
  const [baseline, red] = await Promise.all([
    readReport(store, tests.baseline),
    readReport(store, tests.red),
  ]);
  const listFailed = (report: TestReport | null): TestCase[] =>
    report?.cases.filter(({ status }) => status === 'failed') ?? [];
  const crashesBefore = new Map(
    listFailed(red)
      .filter((test) => !missingName.test(findCrash(test) ?? ''))
      .map((test) => [test.id, findCrash(test)]),
  );
  const old = new Set(baseline?.cases.map(({ id }) => id));
  for (const { id } of [...listFailed(baseline), ...listFailed(red)]) old.delete(id);
  const own = new Set(
    original.cases
      .filter(({ id, status }) => status === 'passed' && !old.has(id))
      .map(({ id }) => id),
  );
  const showsChecking = (mutated: TestReport): boolean => {
    if (own.size === 0 || (mutated.status === 'failed' && listFailed(mutated).length === 0))
      return true;
    // Go reports a subtest's panic under its parent, and fails the subtest with no message.
    const explained = listFailed(mutated).filter(({ message }) => message);
    return (explained.length > 0 ? explained : listFailed(mutated)).some(
      (test) =>
        own.has(test.id) && [undefined, crashesBefore.get(test.id)].includes(findCrash(test)),
    );
  };
  return { own, showsChecking };
}

/** The error that ended a test, unless an assertion had a part in it. */
function findCrash({ message = '' }: TestCase): string | undefined {
  return assertion.test(message) ? undefined : crash.exec(message)?.[0];
}

/** A mutant that does not compile or load says nothing about the tests. */
function compareReports(original: TestReport, mutated: TestReport): Fate {
  const passed = new Set(
    original.cases.filter((test) => test.status === 'passed').map(({ id }) => id),
  );
  if (
    mutated.status === 'timed-out' ||
    mutated.cases.some(({ id, status }) => status === 'failed' && passed.has(id))
  )
    return 'caught';
  if (
    mutated.status === original.status &&
    mutated.loadErrors.length === original.loadErrors.length
  )
    return 'survived';
  return mutated.status === 'failed' && mutated.loadErrors.length === 0 ? 'caught' : 'untried';
}

async function listChangedSources(
  store: Store,
  { start, commit, tests, smoke }: RunState,
): Promise<TreeEntry[]> {
  const isSource = ({ path, mode }: TreeEntry): boolean =>
    mode !== symlinkMode &&
    canMutate(path) &&
    getFileRole(path, tests.suites) === 'code' &&
    !auxiliaryFile.test(path) &&
    !smoke?.files.includes(path) &&
    !(tests.files.includes(path) && !path.endsWith('.rs'));
  return (await store.listChanges(start, commit))
    .flatMap(({ after }) => after ?? [])
    .filter(isSource)
    .slice(0, maxFiles);
}

/** The most telling mutations first and, among equals, ones that are spread over the change. */
async function chooseMutants(
  store: Store,
  { start, commit }: RunState,
  entries: TreeEntry[],
  which: 'best' | 'others',
): Promise<Mutant[]> {
  const blobs = await store.readBlobs(entries.map(({ id }) => id));

  const all: Mutant[] = [];
  for (const [index, entry] of entries.entries()) {
    const blob = blobs[index];
    if (!blob || blob.length > maxFileBytes || !isUtf8(blob)) continue;
    const text = blob.toString();
    const mutations = await findMutations(
      entry.path,
      text,
      await listChangedLines(store, start, commit, entry.path),
      which,
    );
    all.push(...mutations.map((mutation) => ({ ...mutation, entry, text })));
  }
  const best = all.toSorted((a, b) => a.rank - b.rank).slice(0, 3 * maxMutants);
  const step = Math.max(best.length / maxMutants, 1);
  const spread = best.filter((_, index) => index % step < 1).slice(0, maxMutants);
  return all.filter((mutant) => spread.includes(mutant));
}

async function listChangedLines(
  store: Store,
  from: string,
  to: string,
  path: string,
): Promise<Set<number>> {
  const diff = await store.git([
    '--literal-pathspecs',
    'diff-tree',
    '-p',
    '-U0',
    '-w',
    from,
    to,
    '--',
    path,
  ]);
  const hunks = [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)];
  return new Set(
    hunks.flatMap(([, first, count = '1']) =>
      Array.from({ length: Number(count) }, (_, index) => Number(first) + index),
    ),
  );
}

function toSurvivor({ entry, text, line, start, end, replacement }: Mutant): Survivor {
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const show = (rest: string): string => getFirstLine(text.slice(lineStart, start) + rest, 160);
  return {
    path: entry.path,
    line,
    before: show(text.slice(start)),
    after: show(replacement + text.slice(end)),
  };
}
