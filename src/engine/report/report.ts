import type { RunSpec } from '../../core/run.ts';
import { type DisputeDecision, isBlocking, type Review, type RunState } from '../../core/state.ts';
import { countTests, type TestCounts, type TestReport } from '../../core/test-report.ts';
import {
  formatCodeBlock,
  formatCount,
  joinParagraphs,
  pluralize,
  truncate,
} from '../../core/text.ts';
import type { Usage } from '../../core/usage.ts';
import { withoutFiles } from '../../environment/ci/linters.ts';
import type { Change, Store } from '../../git/store.ts';
import { readReport } from '../../verify/clean-runner.ts';
import { getFileRole } from '../../verify/locks/roles.ts';
import { toScreenshotName } from '../../verify/pages.ts';
import type { CommandCheck, Verification } from '../../verify/results.ts';
import { createUnlockMatcher } from '../../verify/unlock.ts';
import { isRunAtTheEnd } from '../../verify/verdict.ts';
import { type Criterion, formatCriteriaTable, linkCriteria } from './criteria.ts';
import { escapeInline, formatCode, formatList, formatQuote, formatSentence } from './markdown.ts';

interface ReportInput extends Verification {
  state: RunState;
  usage: Usage;
}

const maxFilesNamed = 50;
const maxFilesInAccount = 5;
const aboutUnchecked = /^Not checked|\b(was|were) not (run|required|checked)\b/;
const checkStatuses: Record<CommandCheck['status'], string> = {
  passed: 'passed',
  failed: 'failed',
  'failed-before': 'fails, as it did before the change',
  'cannot-run': 'cannot run here',
};
const maxFailuresShown = 10;

/** The evidence for the outcome, in Markdown. Every figure in it was measured by the engine. */
export async function writeReport(store: Store, run: RunSpec, input: ReportInput): Promise<string> {
  const { state, outcome, reasons, suite } = input;
  const read = async (artifact: string): Promise<string> =>
    state.documents[artifact] ? store.readText(state.documents[artifact]) : '';
  const changes = await store.listChanges(state.base, state.commit);
  const before = await readReport(
    store,
    state.tests.red ?? (state.tests.failing === 'fix' ? state.tests.baseline : null),
  );

  const criteria = linkCriteria((await read('prd')) || (await read('brief')), suite.report, {
    links: state.tests.criteria,
    baseline: await readReport(store, state.tests.baseline),
    changed: changes.map(({ path }) => path),
  });
  const warnings = state.warnings ?? [];
  const unchecked = warnings.filter((text) => aboutUnchecked.test(text));

  const sections: [string, string][] = [
    ['The change', describeWork(state, changes, await read('summary'))],
    [
      'What was not checked',
      formatList([...unchecked.map(formatSentence), ...listGaps(run, input, criteria)]) ||
        'Nothing that troupe knows of.',
    ],
    [
      'Warnings',
      formatList(warnings.filter((text) => !unchecked.includes(text)).map(formatSentence)),
    ],
    [
      'What the requester said during the run',
      joinParagraphs(...(state.told ?? []).map(formatQuote)),
    ],
    ['Failing tests', describeFailures(suite)],
    ['Checks on the delivered commit', await describeChecks(store, run, input)],
    ['Starting the product', describeProduct(input)],
    ['Acceptance criteria', formatCriteriaTable(criteria, before)],
    ['Mutants', describeMutants(state)],
    ['Tests changed or removed', await describeTestChanges(store, run, input)],
    [
      'Checks silenced',
      formatList(
        input.suppressions.map(
          ({ path, line, text }) => `${formatCode(`${path}:${line}`)}: ${formatCode(text)}`,
        ),
      ),
    ],
    ['Disputes', formatList(state.rulings.map(describeDecision))],
    ['Reviews', await describeReviews(store, run, state)],
    ['Files', formatList(changes.map(describeChange))],
    ['Cost', describeCost(input.usage)],
  ];
  const body = sections.filter(([, text]) => text).map(([title, text]) => `## ${title}\n\n${text}`);
  return `${joinParagraphs(`# ${escapeInline(run.id)}: ${outcome}`, formatList(reasons.map(formatSentence)), ...body)}\n`;
}

function describeProduct({ state, smoke }: ReportInput): string {
  const start = state.smoke?.start;
  if (!start) return '';
  const pages = (smoke.pages ?? []).map(({ url, errors, blocked, screenshot }, index) =>
    [
      `${formatCode(url)} opened in Chromium with ${errors.length > 0 ? pluralize(errors.length, 'error') : 'no error'}`,
      screenshot &&
        `Screenshot: ${formatCode(`screenshots/${toScreenshotName(url, index)}`)} in the run's folder`,
      blocked.length > 0 &&
        `Not loaded, for want of a network: ${blocked.map(formatCode).join(', ')}`,
    ]
      .filter(Boolean)
      .join('. '),
  );
  return joinParagraphs(
    `Install its dependencies, then run ${formatCode(start)}.`,
    formatList(pages),
  );
}

function describeMutants({ mutants }: RunState): string {
  if (!mutants?.tried) return '';
  const { tried, caught, survivors, passUndone } = mutants;
  const lines = survivors.map(
    ({ path, line, before, after }) =>
      `${formatCode(`${path}:${line}`)}: no test fails if ${formatCode(before)} becomes ${formatCode(after)}`,
  );
  if (passUndone) lines.push('No test fails if the change is undone and left as comments');
  return joinParagraphs(
    `The tests caught ${caught} of ${pluralize(tried, 'deliberate error')} in the changed lines.`,
    formatList(lines),
  );
}

/** The summariser's account, or else those of the engineers, and the size of the change. */
function describeWork(
  { summaries = [], tests }: RunState,
  changes: Change[],
  summary: string,
): string {
  const accounts = summaries
    .filter(({ text, changed }) => changed > 0 && text.includes(' '))
    .map(({ text }) => text);
  const author = summary ? 'summariser' : 'engineers';
  const quotes = (summary ? [summary] : [...new Set(accounts)]).map(formatQuote);
  const isTest = ({ path }: Change): boolean => getFileRole(path, tests.suites) !== 'code';
  const others = changes.filter((change) => !isTest(change));
  const named = others.slice(0, maxFilesInAccount).map(describeChange);
  const more = others.length > named.length ? [`${others.length - named.length} more`] : [];
  const ofTests =
    changes.length > others.length
      ? [`${pluralize(changes.length - others.length, 'file')} of tests`]
      : [];
  const files = [...named, ...more, ...ofTests].join(', ');
  return joinParagraphs(
    quotes.length > 0 && `In the words of the ${author}:`,
    ...quotes,
    changes.length > 0
      ? `${pluralize(changes.length, 'file')} in all: ${files}.`
      : 'No file changed.',
  );
}

/** What the run's evidence leaves open. */
function listGaps(run: RunSpec, { state, suite }: ReportInput, criteria: Criterion[]): string[] {
  const { counts, checks } = suite;
  const untested = criteria
    .filter(({ tests }) => tests.length === 0)
    .map(({ number }) => `AC-${number}`);
  const reviews = Object.entries(state.reviews).filter(
    ([check, { subject }]) => subject === 'code' && !isRunAtTheEnd(run, check),
  );
  const allowed = (counts?.failed ?? 0) - suite.failing.length;
  const survivors = state.mutants ? state.mutants.tried - state.mutants.caught : 0;
  return [
    !counts && 'No test ran.',
    counts && state.tests.files.length === 0 && 'QA wrote no test for this change.',
    untested.length > 0 && `No test of this run is linked to ${untested.join(', ')}.`,
    allowed > 0 && `Tests that fail, as they did before the change: ${allowed}.`,
    counts && counts.skipped > 0 && `Tests that were skipped: ${counts.skipped}.`,
    checks.length === 0 &&
      `No linter or type checker ran: ${run.settings.detectChecks ? 'none was found' : 'the settings name none'}.`,
    survivors > 0 && `Deliberate errors that no test noticed: ${survivors}. See Mutants.`,
    state.mutants?.tried === 0 && 'No mutant could be tried, so the tests may be weak.',
    reviews.length === 0 && 'The code was not reviewed.',
  ].filter((line) => typeof line === 'string');
}

/** The tests that make the run red, each with its message. */
function describeFailures({ report, failing }: Verification['suite']): string {
  const failures = [
    ...(report?.loadErrors ?? []).map(({ file, message }) => ({ id: file, message })),
    ...(report?.cases ?? []).filter(({ status }) => status === 'failed'),
  ].filter(({ id }) => failing.some((reason) => reason.includes(id ?? 'The suite')));
  const more = failures.length - maxFailuresShown;
  return joinParagraphs(
    ...failures.slice(0, maxFailuresShown).map(({ id, message = '' }) => {
      const quoted = formatQuote(formatCodeBlock(truncate(message.replaceAll('```', "'''"), 1000)));
      return joinParagraphs(formatCode(id ?? 'The suite'), message.trim() && quoted);
    }),
    more > 0 && `… and ${more} more`,
  );
}

function describeDecision({ test, upheld, explanation }: DisputeDecision): string {
  return `${formatCode(test)}, ${upheld ? 'accepted' : 'rejected'}: ${escapeInline(explanation)}`;
}

async function describeReviews(store: Store, run: RunSpec, state: RunState): Promise<string> {
  const reviews = Object.entries(state.reviews).filter(([check]) => !isRunAtTheEnd(run, check));
  const parts = await Promise.all(
    reviews.map(([check, review]) => describeReview(store, state, check, review)),
  );
  return joinParagraphs(...parts);
}

async function describeReview(
  store: Store,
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
  store: Store,
  run: RunSpec,
  { state, suite, smoke, commandStages }: ReportInput,
): Promise<string> {
  const { tests } = state;
  const [baseline, red] = await Promise.all([
    readReport(store, tests.baseline),
    readReport(store, tests.red),
  ]);
  const commands = [...new Set(tests.suites.map(({ command }) => formatCode(command)))].join(', ');
  const allowed = (suite.counts?.failed ?? 0) - suite.failing.length;
  const lines = [
    suite.counts
      ? `Tests${commands && ` (${commands})`}: ${formatCounts(suite.counts)}`
      : 'No tests ran',
    ...(suite.report?.exitCodeOnly ?? []).map(
      (command) =>
        `Only the exit code of ${formatCode(command)} was read, and it counts as one test${suite.passed && suite.supplied ? '. It fails when a test is broken' : ''}`,
    ),
    suite.counts && !suite.supplied && 'The engineers wrote all of those tests themselves',
    allowed > 0 && `Allowed to fail, since they failed before the run began: ${allowed}`,
    baseline && `On the commit that the run started from: ${formatCounts(countTests(baseline))}`,
    red && `With QA's tests and without the work, ${describeRed(red)}`,
    ...suite.checks.map(
      ({ command, status }) =>
        `Check ${formatCode(withoutFiles(command))}: ${checkStatuses[status]}`,
    ),
    ...commandStages.map(
      ({ name, command, passed }) =>
        `Stage ${formatCode(name)} (${formatCode(command)}): ${passed ? 'passed' : 'failed'}`,
    ),
    state.smoke &&
      `Smoke check ${formatCode(state.smoke.command)}: ${smoke.passed ? 'passed, and fails with the source code removed' : 'failed'}`,
  ];
  return formatList(lines.filter((line) => typeof line === 'string'));
}

function formatCounts({ passed, failed, skipped }: TestCounts): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

function describeRed({ status, cases, loadErrors }: TestReport): string {
  const failed = cases.filter((test) => test.status === 'failed').length;
  const failures = [
    ...(failed > 0 ? [`${pluralize(failed, 'test')} failed`] : []),
    ...(loadErrors.length > 0 ? [`${pluralize(loadErrors.length, 'file')} did not load`] : []),
  ];
  if (failures.length > 0) return `the suite was red: ${failures.join(' and ')}`;
  return status === 'passed' ? 'the suite passed' : 'the suite gave no result';
}

/** Whatever a reader should check was not weakened: files of tests that changed once they existed, and tests that are gone. */
async function describeTestChanges(
  store: Store,
  run: RunSpec,
  { state, suite, behaviourChanges }: ReportInput,
): Promise<string> {
  const { start, commit, tests } = state;
  const isUnlocked = createUnlockMatcher(run);
  const users = (await store.listChanges(start, commit)).filter(
    ({ path, before }) => before && getFileRole(path, tests.suites) !== 'code',
  );
  const extended = await listExtendedFiles(store, start, commit);
  const rewrittenByQa = tests.rewritten.filter(
    (path) => !users.some((change) => change.path === path),
  );

  const earlier = await Promise.all(
    [tests.baseline, ...tests.held].map((id) => readReport(store, id)),
  );
  const present = new Set(suite.report?.cases.map((test) => test.id));
  // In a suite that did not get as far as its tests, all of them would seem gone.
  const isComplete =
    suite.report?.loadErrors.length === 0 && ['passed', 'failed'].includes(suite.report.status);
  const earlierIds = earlier.flatMap((report) => report?.cases ?? []).map(({ id }) => id);
  const gone = new Set(isComplete ? earlierIds.filter((id) => !present.has(id)) : []);

  return (
    formatList([
      ...behaviourChanges.map(
        ({ test, reason, isApproved }) =>
          `**Behaviour changed:** ${formatCode(test)}, as it was, now fails. ${isApproved ? 'The reviewer approved' : 'No reviewer approved that'}. ${reason ? `The reason given: ${escapeInline(reason)}` : 'No reason was given.'}`,
      ),
      ...users.map(
        ({ path, after }) =>
          `${formatCode(path)}, which the repository had, ${extended.has(path) ? 'gained lines and lost none' : `was ${after ? 'changed' : 'removed'}`}${isUnlocked(path) ? ' under `--unlock`' : ''}`,
      ),
      ...rewrittenByQa.map((path) => `${formatCode(path)} was rewritten by QA`),
      ...[...gone].map((id) => `The test ${formatCode(id)} was removed or renamed`),
    ]) || 'None.'
  );
}

/** The files to which lines were added, and from which none was taken. */
async function listExtendedFiles(store: Store, from: string, to: string): Promise<Set<string>> {
  const counts = await store.git(['diff-tree', '-r', '-z', '--numstat', from, to]);
  return new Set(counts.split('\0').flatMap((line) => /^[1-9]\d*\t0\t(.*)/s.exec(line)?.[1] ?? []));
}
