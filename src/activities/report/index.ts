import { counted, formatCount } from '../../figures.ts';
import type { Usage } from '../../models/model.ts';
import type { CheckResult, SmokeResult, SuiteResult } from '../../registry/context.ts';
import { isBlocking, type Review, type Ruling, type RunState } from '../../registry/state.ts';
import { paragraphs } from '../../text.ts';
import type { Change } from '../../workspace/store.ts';
import type { CommandStage, FinishResult } from '../contract.ts';
import { readReport } from '../green/clean-runs.ts';
import { isRunAtTheEnd } from '../green/commands.ts';
import type { Scope } from '../scope.ts';
import { describeChecks } from './checks.ts';
import { criteriaTable } from './criteria.ts';
import { bullets, code, inline, quoted } from './markdown.ts';
import { describeTestChanges } from './test-changes.ts';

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

const mostFilesNamed = 50;

/** The evidence for the outcome, in Markdown. Every figure in it was measured by the engine. */
export async function writeReport(scope: Scope, evidence: Evidence): Promise<string> {
  const { store } = scope;
  const { state, outcome, reasons, suite } = evidence;
  const read = async (artifact: string): Promise<string> =>
    state.documents[artifact] ? store.readText(state.documents[artifact]) : '';
  const changes = await store.changes(state.base, state.commit);
  const before = await readReport(
    scope,
    state.tests.red ?? (state.tests.failing === 'fix' ? state.tests.baseline : null),
  );

  const sections: [string, string][] = [
    ['Summary, as the summariser wrote it', quoted(await read('summary'))],
    ['Checks on the delivered commit', await describeChecks(scope, evidence)],
    ['Acceptance criteria', criteriaTable(await read('prd'), before, suite.report)],
    ['Tests changed or removed', await describeTestChanges(scope, evidence)],
    ['Disputes', bullets(state.rulings.map(describeRuling))],
    ['Reviews', await describeReviews(scope, state)],
    ['Files', bullets(changes.map(describeChange))],
    ['Cost', describeCost(evidence.usage)],
  ];
  const body = sections.filter(([, text]) => text).map(([title, text]) => `## ${title}\n\n${text}`);
  return `${paragraphs(`# ${inline(scope.run.id)}: ${outcome}`, bullets(reasons.map(inline)), ...body)}\n`;
}

function describeRuling({ test, upheld, explanation }: Ruling): string {
  return `${code(test)}, ${upheld ? 'upheld' : 'rejected'}: ${inline(explanation)}`;
}

async function describeReviews(scope: Scope, state: RunState): Promise<string> {
  const reviews = Object.entries(state.reviews).filter(
    ([check]) => !isRunAtTheEnd(scope.run, check),
  );
  const parts = await Promise.all(
    reviews.map(([check, review]) => describeReview(scope, state, check, review)),
  );
  const codeWasReviewed = reviews.some(([, review]) => review.subject === 'code');
  return paragraphs(...parts, !codeWasReviewed && 'The code was not reviewed.');
}

async function describeReview(
  { store }: Scope,
  { commit }: RunState,
  check: string,
  review: Review,
): Promise<string> {
  const { subject, round, findings, judged } = review;
  const lines = findings.map(
    ({ severity, text }) => `${severity === 'blocking' ? '**Open**' : 'Note'}: ${inline(text)}`,
  );
  const since = subject === 'code' ? await store.changes(judged, commit) : [];
  if (since.length > 0)
    lines.push(
      `Changed since this review: ${since
        .slice(0, mostFilesNamed)
        .map(({ path }) => code(path))
        .join(', ')}`,
    );
  const verdict = isBlocking(review) ? 'did not approve' : 'approved';
  const noun = subject === 'prd' ? 'PRD' : inline(subject);
  return paragraphs(`${code(check)} ${verdict} the ${noun} in round ${round}.`, bullets(lines));
}

function describeChange({ path, before, after }: Change): string {
  if (!before) return `${code(path)} added`;
  return `${code(path)} ${after ? 'changed' : 'removed'}`;
}

function describeCost({ calls, inputTokens, cachedTokens, outputTokens, usd }: Usage): string {
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map(formatCount);
  const price = usd === null ? 'price unknown' : `$${usd.toFixed(2)}`;
  return `${counted(calls, 'model call')}; ${input} tokens in (${cached} cached) and ${output} out; ${price}.`;
}
