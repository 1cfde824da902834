import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PauseError } from '../core/errors.ts';
import type { RunState, TestPolicy } from '../core/state.ts';
import {
  countTests,
  hasUnknownLayout,
  type Suite,
  type TestCounts,
  type TestReport,
} from '../core/test-report.ts';
import { joinParagraphs } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { type CleanRunner, readReport, saveReport } from './clean-runner.ts';
import { allowedFailuresDocument, listFailureNames, shortenList } from './expectations.ts';
import { settleBaseline } from './flaky.ts';
import type { KnownBases } from './known-bases.ts';
import { getFileRole } from './locks/roles.ts';
import { getLastLines } from './runners/failure-messages.ts';
import { listOwnLoadErrors } from './runners/report.ts';
import { dropLeftOut, findBrokenSideProjects } from './side-projects.ts';
import { findTestFile } from './test-files.ts';
import { lockIncludedTests } from './test-policy.ts';

interface BaselineProgress {
  notify(text: string): void;
  count(counts: TestCounts): void;
}

const withoutResult: TestReport['status'][] = ['timed-out', 'could-not-start', 'untrusted'];
/** The files in which a repository says how it is set up. */
export const guideFile: RegExp =
  /^(docs?\/|\.github\/)?(readme|contributing|develop(ing|ment)|hacking|install|testing)(\.(md|rst|txt))?$/i;
/** What a test says when a program, a package or a variable is missing. */
const lacksSomething =
  /(command|\d:\s\S+:) not found|No module named|Cannot find package|os\.environ|process\.env|environment variable|is not set|ImproperlyConfigured/i;
const lacksFile = /ENOENT|No such file/i;

/** The repository's tests did not pass before any change. */
export class FirstRunError extends PauseError {
  constructor(
    pause: PauseError['pause'],
    message: string,
    readonly report: TestReport | null,
    /** The cause may be how troupe installed or ran them, rather than the tests. */
    readonly mayBeSetup: boolean,
  ) {
    super(pause, message);
  }
}

/** Runs the repository's suite as it stands, before any model is paid, and returns what the run must keep passing. */
export async function runBaseline(
  runner: CleanRunner,
  state: RunState,
  failing: TestPolicy['failing'],
  show: BaselineProgress,
  known?: Pick<KnownBases, 'recall' | 'remember'>,
): Promise<TestPolicy> {
  const { store } = runner;
  const { base, start } = state;
  const suites = dropLeftOut(await runner.detectSuites(base), state.tests);
  let report = (await known?.recall(base, suites)) ?? null;
  if (report) show.notify("The repository's tests have already passed on these files");
  else if (suites.length > 0) {
    show.notify("Running the repository's tests before any change");
    report = await runner.runTests(base, suites, { skipCache: true });
    await known?.remember(base, suites, report);
    const mayLeaveOut = report.status !== 'passed' && failing !== 'fix' && !state.tests.leftOut;
    const leftOut = mayLeaveOut ? await findBrokenSideProjects(runner, base, suites) : [];
    if (leftOut.length > 0) {
      const narrowed = { ...state, tests: { ...state.tests, leftOut } };
      return runBaseline(runner, narrowed, failing, show, known);
    }
    if (failing === null) report = await settleBaseline(runner, { commit: base, suites }, report);
  }
  if (
    report?.status === 'could-not-start' &&
    start === base &&
    report.detail.includes('did not install')
  ) {
    const headline = `The repository's tests cannot run here.\n${report.detail}`;
    const message = joinParagraphs(headline, await saveOutput(store, report));
    throw new FirstRunError({ kind: 'failure' }, message, report, true);
  }
  const baseline = report && (await hasTests(store, base, suites, report)) ? report : null;
  if (baseline) show.count(countTests(baseline));
  else if (!report?.cases.length && start === base && failing !== 'fix')
    await assertNoTests(store, base, report);

  let tests: TestPolicy = {
    ...state.tests,
    suites,
    failing,
    baseline: baseline && (await saveReport(store, baseline)),
  };
  if (start !== base) tests = await lockIncludedTests(runner, { ...state, tests });
  if (baseline && baseline.status !== 'passed' && failing !== 'fix') {
    const withIncluded = start === base ? null : await readReport(store, tests.held[0] ?? null);
    const current = withIncluded ?? baseline;
    const obstacle = findObstacle(baseline, current, tests);
    if (obstacle) {
      // With nothing that passes, allowing the failures would leave nothing to judge the work.
      const flags = countTests(current).passed === 0 ? { flags: '--fix-failing' } : {};
      const message = joinParagraphs(obstacle, await saveOutput(store, current));
      const mayBeSetup = suspectsSetup(baseline, await store.listFiles(base));
      throw new FirstRunError({ kind: 'failing-tests', ...flags }, message, baseline, mayBeSetup);
    }
  }
  return tests;
}

/** The document that lists what `--allow-failing` allows, unless the run has inherited one. */
export async function recordAllowedFailures(
  store: Store,
  { tests, documents }: RunState,
): Promise<RunState['documents']> {
  if (tests.failing !== 'allow' || allowedFailuresDocument in documents) return {};
  const baseline = await readReport(store, tests.baseline);
  const names = baseline ? listFailureNames(baseline) : [];
  return { [allowedFailuresDocument]: await store.saveText(names.join('\n')) };
}

/** Whether the repository has tests at all. A command in the settings may name a script that QA has yet to write. */
async function hasTests(
  store: Store,
  commit: string,
  suites: Suite[],
  report: TestReport,
): Promise<boolean> {
  if (countTests(report).passed > 0) return true;
  if (report.status === 'no-tests') return false;
  if (!suites.every(hasUnknownLayout)) return true;
  return (await store.listFiles(commit)).some(
    (path) => /test|spec/i.test(path) || getFileRole(path, suites) !== 'code',
  );
}

/** Throws if the repository has tests of which none ran, since its work must not pass for untested. */
async function assertNoTests(
  store: Store,
  commit: string,
  report: TestReport | null,
): Promise<void> {
  const test = await findTestFile(store, commit);
  if (!test) return;
  const message =
    `The repository has tests, such as ${test}, but ${report?.detail ?? 'troupe found no command that runs them.'}\n` +
    'Set `tests.command` in config.yaml to the command that runs them.';
  const output = report ? await saveOutput(store, report) : '';
  throw new FirstRunError({ kind: 'failure' }, joinParagraphs(message, output), report, true);
}

/**
 * Whether a failed run points at the set-up: its errors say that something is missing, or it got
 * nowhere and the repository has a guide that may say why.
 */
function suspectsSetup(report: TestReport, files: string[]): boolean {
  const { status, cases } = report;
  const loadErrors = listOwnLoadErrors(report);
  if (withoutResult.includes(status)) return status === 'could-not-start';
  const errors = [...loadErrors, ...cases].map(({ message = '' }) => message).join('\n');
  if (lacksSomething.test(errors)) return true;
  const gotNowhere = countTests(report).passed === 0 || loadErrors.length > 0;
  return (gotNowhere || lacksFile.test(errors)) && files.some((path) => guideFile.test(path));
}

/** Writes a failed run's output beside the store, and says where it is. */
async function saveOutput(store: Store, { output }: TestReport): Promise<string> {
  if (!output) return '';
  const path = join(dirname(store.dir), 'first-test-run.log');
  await writeFile(path, output);
  return `The whole output is in ${path}`;
}

/** Returns a first run's error for a reader who cannot open that file. */
export function removeLogPath(message: string): string {
  return message.replace(/\n+The whole output is in .*$/, '');
}

/** Why the run cannot start on this suite. What the included work fixes, or requires to pass, is no reason. */
function findObstacle(
  baseline: TestReport,
  current: TestReport,
  { failing, files, suites }: TestPolicy,
): string | undefined {
  if (withoutResult.includes(current.status) && withoutResult.includes(baseline.status)) {
    const advice = failing === 'allow' ? ', so there is no list of failures to allow' : '';
    return `The repository's tests give no result here, before any change${advice}:\n${current.detail}`;
  }
  const nothingPassed = countTests(current).passed === 0;
  if (failing === 'allow' || current.status === 'passed') return undefined;

  const isRequired = (file: string | null): boolean =>
    file !== null && files.includes(file) && getFileRole(file, suites) === 'test';
  const passingNow = new Set(
    current.cases.filter((test) => test.status === 'passed').map((test) => test.id),
  );
  const loadErrors = listOwnLoadErrors(baseline).filter(({ file }) =>
    current.loadErrors.some((error) => error.file === file),
  );
  const cases = baseline.cases.filter(
    (test) => test.status === 'failed' && !passingNow.has(test.id),
  );
  const failures = [
    ...loadErrors
      .filter(({ file }) => !isRequired(file))
      .map(({ file, message }) => ({ title: `${file ?? 'the suite'} does not load`, message })),
    ...cases
      .filter(({ file }) => !isRequired(file))
      .map(({ id, message = '' }) => ({ title: id, message })),
  ];
  if (failures.length === 0 && current !== baseline) return undefined;
  const commands = [...new Set(suites.map(({ command }) => `\`${command}\``))].join(', ');
  const lacksPart = ({ message }: { message: string }): boolean =>
    lacksSomething.test(message) || lacksFile.test(message);
  // What does not load at all is as likely to lack something of troupe's set-up.
  const headline =
    nothingPassed || loadErrors.length > 0 || failures.length === 0 || failures.some(lacksPart)
      ? `${commands} fails in troupe's sandbox, before any change. If it passes on your machine, the sandbox lacks something that it needs:`
      : "The repository's tests already fail in troupe's sandbox, before any change:";
  const [first] = failures;
  if (!first) return `${headline}\n${baseline.detail}`;
  const list = shortenList(failures.map(({ title }) => title)).map((line) => `  ${line}`);
  return joinParagraphs(
    [headline, ...list].join('\n'),
    first.message && `The first error:\n${getLastLines(first.message)}`,
  );
}
