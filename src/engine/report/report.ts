import type { Scope } from '../../activities/scope.ts';
import type { CommandStage } from '../../core/run.ts';
import { type DisputeDecision, isBlocking, type Review, type RunState } from '../../core/state.ts';
import { countTests, type TestCounts, type TestReport } from '../../core/test-report.ts';
import { formatCount, joinParagraphs, pluralize } from '../../core/text.ts';
import type { Usage } from '../../core/usage.ts';
import type { Change } from '../../git/store.ts';
import { readReport } from '../../verify/clean-runner.ts';
import { isRunAtTheEnd } from '../../verify/commands.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import { createUnlockMatcher } from '../../verify/unlock.ts';
import type { FinishResult } from '../contract.ts';
import type { CheckResult, SmokeResult, SuiteResult } from '../stage.ts';
import { formatCriteriaTable } from './criteria.ts';
import { escapeInline, formatCode, formatList, formatQuote } from './markdown.ts';

/** What the engine ran on the final commit. */
export interface FinalChecks {
  suite: SuiteResult;
  smoke: SmokeResult;
  commandStages: (CommandStage & CheckResult)[];
}

export interface Evidence extends FinalChecks, Pick<FinishResult, 'outcome' | 'reasons'> {
  state: RunState;
  usage: Usage;
}

const maxFilesNamed = 50;

/** The evidence for the outcome, in Markdown. Every figure in it was measured by the engine. */
export async function writeReport(scope: Scope, evidence: Evidence): Promise<string> {
  const { store } = scope;
  const { state, outcome, reasons, suite } = evidence;
  const read = async (artifact: string): Promise<string> =>
    state.documents[artifact] ? store.readText(state.documents[artifact]) : '';
  const changes = await store.listChanges(state.base, state.commit);
  const before = await readReport(
    scope,
    state.tests.red ?? (state.tests.failing === 'fix' ? state.tests.baseline : null),
  );

  const sections: [string, string][] = [
    ['Summary, as the summariser wrote it', formatQuote(await read('summary'))],
    ['Checks on the delivered commit', await describeChecks(scope, evidence)],
    ['Acceptance criteria', formatCriteriaTable(await read('prd'), before, suite.report)],
    ['Tests changed or removed', await describeTestChanges(scope, evidence)],
    ['Disputes', formatList(state.rulings.map(describeRuling))],
    ['Reviews', await describeReviews(scope, state)],
    ['Files', formatList(changes.map(describeChange))],
    ['Cost', describeCost(evidence.usage)],
  ];
  const body = sections.filter(([, text]) => text).map(([title, text]) => `## ${title}\n\n${text}`);
  return `${joinParagraphs(`# ${escapeInline(scope.run.id)}: ${outcome}`, formatList(reasons.map(escapeInline)), ...body)}\n`;
}

function describeRuling({ test, upheld, explanation }: DisputeDecision): string {
  return `${formatCode(test)}, ${upheld ? 'upheld' : 'rejected'}: ${escapeInline(explanation)}`;
}

async function describeReviews(scope: Scope, state: RunState): Promise<string> {
  const reviews = Object.entries(state.reviews).filter(
    ([check]) => !isRunAtTheEnd(scope.run, check),
  );
  const parts = await Promise.all(
    reviews.map(([check, review]) => describeReview(scope, state, check, review)),
  );
  const codeWasReviewed = reviews.some(([, review]) => review.subject === 'code');
  return joinParagraphs(...parts, !codeWasReviewed && 'The code was not reviewed.');
}

async function describeReview(
  { store }: Scope,
  { commit }: RunState,
  check: string,
  review: Review,
): Promise<string> {
  const { subject, round, findings, judged } = review;
  const lines = findings.map(
    ({ severity, text }) =>
      `${severity === 'blocking' ? '**Open**' : 'Note'}: ${escapeInline(text)}`,
  );
  const since = subject === 'code' ? await store.listChanges(judged, commit) : [];
  if (since.length > 0)
    lines.push(
      `Changed since this review: ${since
        .slice(0, maxFilesNamed)
        .map(({ path }) => formatCode(path))
        .join(', ')}`,
    );
  const verdict = isBlocking(review) ? 'did not approve' : 'approved';
  const noun = subject === 'prd' ? 'PRD' : escapeInline(subject);
  return joinParagraphs(
    `${formatCode(check)} ${verdict} the ${noun} in round ${round}.`,
    formatList(lines),
  );
}

function describeChange({ path, before, after }: Change): string {
  if (!before) return `${formatCode(path)} added`;
  return `${formatCode(path)} ${after ? 'changed' : 'removed'}`;
}

function describeCost({ calls, inputTokens, cachedTokens, outputTokens, usd }: Usage): string {
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map(formatCount);
  const price = usd === null ? 'price unknown' : `$${usd.toFixed(2)}`;
  return `${pluralize(calls, 'model call')}; ${input} tokens in (${cached} cached) and ${output} out; ${price}.`;
}

/** What the engine ran, and what came of it. */
async function describeChecks(
  scope: Scope,
  { state, suite, smoke, commandStages }: Evidence,
): Promise<string> {
  const { tests } = state;
  const [baseline, red] = await Promise.all([
    readReport(scope, tests.baseline),
    readReport(scope, tests.red),
  ]);
  const commands = tests.suites.map(({ command }) => formatCode(command)).join(', ');
  const excused = (suite.counts?.failed ?? 0) - suite.failing.length;
  const lines = [
    suite.counts
      ? `Tests${commands && ` (${commands})`}: ${figures(suite.counts)}`
      : 'No tests ran',
    suite.counts && !suite.supplied && 'The engineers wrote all of those tests themselves',
    excused > 0 && `Excused, since they failed before the run began: ${excused}`,
    baseline && `On the commit that the run started from: ${figures(countTests(baseline))}`,
    red && `With QA's tests and without the work, ${describeRed(red)}`,
    ...scope.run.settings.checks.map(
      (command) =>
        `Check ${formatCode(command)}: ${suite.failedChecks.includes(command) ? 'failed' : 'passed'}`,
    ),
    ...commandStages.map(
      ({ name, command, passed }) =>
        `Stage ${formatCode(name)} (${formatCode(command)}): ${passed ? 'passed' : 'failed'}`,
    ),
    state.smoke &&
      `Smoke check ${formatCode(state.smoke.command)}: ${smoke.passed ? 'passed, and fails with the product removed' : 'failed'}`,
  ];
  return formatList(lines.filter((line) => typeof line === 'string'));
}

function figures({ passed, failed, skipped }: TestCounts): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

function describeRed({ status, cases, loadErrors }: TestReport): string {
  const failed = cases.filter((test) => test.status === 'failed').length;
  const faults = [
    ...(failed > 0 ? [`${pluralize(failed, 'test')} failed`] : []),
    ...(loadErrors.length > 0 ? [`${pluralize(loadErrors.length, 'file')} did not load`] : []),
  ];
  if (faults.length > 0) return `the suite was red: ${faults.join(' and ')}`;
  return status === 'passed' ? 'the suite passed' : 'the suite gave no result';
}

/** Whatever a reader should check was not weakened: files of tests that changed once they existed, and tests that are gone. */
async function describeTestChanges(scope: Scope, { state, suite }: Evidence): Promise<string> {
  const { start, commit, tests } = state;
  const isUnlocked = createUnlockMatcher(scope.run);
  const users = (await scope.store.listChanges(start, commit)).filter(
    ({ path, before }) => before && getFileRole(path, tests.suites) !== 'code',
  );
  const qas = tests.rewritten.filter((path) => !users.some((change) => change.path === path));

  const earlier = await Promise.all(
    [tests.baseline, ...tests.held].map((id) => readReport(scope, id)),
  );
  const present = new Set(suite.report?.cases.map((test) => test.id));
  // In a suite that did not get as far as its tests, all of them would seem gone.
  const isComplete =
    suite.report?.loadErrors.length === 0 && ['passed', 'failed'].includes(suite.report.status);
  const earlierIds = earlier.flatMap((report) => report?.cases ?? []).map(({ id }) => id);
  const gone = new Set(isComplete ? earlierIds.filter((id) => !present.has(id)) : []);

  return (
    formatList([
      ...users.map(
        ({ path, after }) =>
          `${formatCode(path)}, which the repository had, was ${after ? 'changed' : 'removed'}${isUnlocked(path) ? ' under `--unlock`' : ''}`,
      ),
      ...qas.map((path) => `${formatCode(path)} was rewritten by QA`),
      ...[...gone].map((id) => `The test ${formatCode(id)} was removed or renamed`),
    ]) || 'None.'
  );
}
