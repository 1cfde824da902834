import type { SuiteResult } from '../../registry/context.ts';
import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { Suite } from '../../runners/report.ts';
import { paragraphs } from '../../text.ts';
import type { Scope } from '../scope.ts';
import { faultInJunitReport } from './canned-report.ts';
import { readReport, reportOn, suitesIn } from './clean-runs.ts';
import { checkCommand, passing } from './commands.ts';
import { type Expectations, expectationsOf } from './expectations.ts';
import { type Judged, judgeReport } from './judge-report.ts';
import { faultWithoutOwnTests } from './own-tests.ts';
import { undefinedNamesIn } from './undefined-names.ts';
import { unlockedChanges } from './unlock.ts';

/** Runs the tests and the `checks` commands on the state's commit, and holds the report to what the run expects. */
export async function checkSuite(scope: Scope, state: RunState): Promise<SuiteResult> {
  const commands = scope.run.settings.checks;
  const expectations = await expectationsOf(scope, state);
  const [tests, ...checks] = await Promise.all([
    checkTests(scope, state, expectations),
    ...commands.map((command) => checkCommand(scope, state.commit, command, 'The check')),
  ]);
  const all = [tests, ...checks];
  return {
    ...tests,
    // Not every test is in a file that is named like one.
    supplied:
      expectations.supplied ||
      (tests.report?.cases.some((test) => state.tests.files.includes(test.file ?? '')) ?? false),
    undefinedNames: await undefinedNamesIn(scope, state, tests.report),
    failedChecks: commands.filter((_, index) => !checks[index]?.passed),
    passed: all.every((result) => result.passed),
    reasons: all.flatMap((result) => result.reasons),
    details: paragraphs(...all.map((result) => result.details)),
  };
}

async function checkTests(
  scope: Scope,
  state: RunState,
  expectations: Expectations,
): Promise<Judged> {
  const suites = await suitesFor(scope, state);
  const report = suites.length > 0 ? await reportOn(scope, state.commit, suites) : null;
  if (!report || (report.status === 'no-tests' && !expectations.supplied)) {
    const nothing = { ...passing, report: null, counts: null, failing: [], gaps: [] };
    return expectations.supplied
      ? withGap(nothing, 'There are test files, but no runner was found for them')
      : nothing;
  }

  const judged = judgeReport(report, expectations);
  if (!judged.passed || !expectations.supplied) return judged;
  const gap =
    (await faultInRedCheck(scope, state)) ??
    (await faultWithoutOwnTests(scope, state, report, expectations)) ??
    (await faultInJunitReport(scope, state, report));
  return gap ? withGap(judged, gap) : judged;
}

/** The suites are fixed before the engineers start, unless there were none, or the user let them change the tests' set-up. */
async function suitesFor(scope: Scope, state: RunState): Promise<Suite[]> {
  const { suites } = state.tests;
  const isTest = (path: string): boolean => ['test', 'test-support'].includes(roleOf(path, suites));
  const setUpChanged = (await unlockedChanges(scope, state)).some((path) => !isTest(path));
  return suites.length === 0 || setUpChanged ? suitesIn(scope, state.commit) : suites;
}

async function faultInRedCheck(scope: Scope, { tests }: RunState): Promise<string | undefined> {
  // Where failing tests are the job, the fault may truly have been in them.
  const red = tests.failing === 'fix' ? null : await readReport(scope, tests.red);
  return red?.status === 'passed'
    ? 'Since QA last changed them, the tests pass without the work, so they prove nothing'
    : undefined;
}

function withGap(judged: Judged, gap: string): Judged {
  return { ...judged, passed: false, reasons: [gap], details: gap, gaps: [gap] };
}
