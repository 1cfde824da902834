import { counted, formatCount } from '../../figures.ts';
import type { Usage } from '../../models/model.ts';
import type { SmokeResult, SuiteResult } from '../../registry/context.ts';
import { engineChecks, type Ruling, type RunState } from '../../registry/state.ts';
import { paragraphs } from '../../text.ts';
import type { FinishResult } from '../contract.ts';
import { readReport } from '../green/clean-runs.ts';
import type { Scope } from '../scope.ts';
import { describeChecks } from './checks.ts';
import { criteriaTable } from './criteria.ts';
import { bullets, code, inline, quoted } from './markdown.ts';
import { describeTestChanges } from './test-changes.ts';

export interface Evidence extends Pick<FinishResult, 'outcome' | 'reasons'> {
  state: RunState;
  suite: SuiteResult;
  smoke: SmokeResult;
  usage: Usage;
}

/** The evidence for the outcome, in Markdown. Every figure in it was measured by the engine. */
export async function writeReport(scope: Scope, evidence: Evidence): Promise<string> {
  const { store } = scope;
  const { state, outcome, reasons, suite } = evidence;
  const read = async (artifact: string): Promise<string> => (state.documents[artifact] ? store.readText(state.documents[artifact]) : '');
  const changes = await store.changes(state.base, state.commit);
  const before = await readReport(scope, state.tests.red ?? (state.tests.failing === 'fix' ? state.tests.baseline : null));

  const sections: [string, string][] = [
    ['Summary, as the summariser wrote it', quoted(await read('summary'))],
    ['Checks on the delivered commit', await describeChecks(scope, evidence)],
    ['Acceptance criteria', criteriaTable(await read('prd'), before, suite.report)],
    ['Tests changed or removed', await describeTestChanges(scope, evidence)],
    ['Disputes', bullets(state.rulings.map(describeRuling))],
    ['Reviews', await reviews(scope, state)],
    ['Files', bullets(changes.map(({ path, before: old, after }) => `${code(path)} ${old ? (after ? 'changed' : 'removed') : 'added'}`))],
    ['Cost', cost(evidence.usage)],
  ];
  const body = sections.filter(([, text]) => text).map(([title, text]) => `## ${title}\n\n${text}`);
  return `${paragraphs(`# ${inline(scope.run.id)}: ${outcome}`, bullets(reasons.map(inline)), ...body)}\n`;
}

function describeRuling({ test, upheld, explanation }: Ruling): string {
  return `${code(test)}, ${upheld ? 'upheld' : 'rejected'}: ${inline(explanation)}`;
}

async function reviews({ store }: Scope, state: RunState): Promise<string> {
  const judged = Object.entries(state.reviews).filter(([check]) => !engineChecks.includes(check));
  const parts = await Promise.all(judged.map(async ([check, { subject, round, findings, judged: commit }]) => {
    const since = subject === 'code' ? await store.changes(commit, state.commit) : [];
    const lines = findings.map(({ severity, text }) => `${severity === 'blocking' ? '**Open**' : 'Note'}: ${inline(text)}`);
    if (since.length > 0) lines.push(`Changed since this review: ${since.slice(0, 50).map(({ path }) => code(path)).join(', ')}`);
    const verdict = findings.some(({ severity }) => severity === 'blocking') ? 'did not approve' : 'approved';
    const noun = subject === 'prd' ? 'PRD' : inline(subject);
    return paragraphs(`${code(check)} ${verdict} the ${noun} in round ${round}.`, bullets(lines));
  }));
  const codeWasReviewed = judged.some(([, review]) => review.subject === 'code');
  return [...parts, ...(codeWasReviewed ? [] : ['The code was not reviewed.'])].join('\n\n');
}

function cost({ calls, inputTokens, cachedTokens, outputTokens, usd }: Usage): string {
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map(formatCount);
  const price = usd === null ? 'price unknown' : `$${usd.toFixed(2)}`;
  return `${counted(calls, 'model call')}; ${input} tokens in (${cached} cached) and ${output} out; ${price}.`;
}
