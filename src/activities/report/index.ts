import type { Usage } from '../../models/model.ts';
import type { SmokeResult, SuiteResult } from '../../registry/context.ts';
import { counted } from '../../registry/shared/wording.ts';
import { engineChecks, type RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { Change } from '../../workspace/store.ts';
import type { FinishResult } from '../contract.ts';
import { readReport } from '../green/expectations.ts';
import type { Scope } from '../scope.ts';
import { criteriaTable } from './criteria.ts';
import { bullets, code, inline, quoted } from './markdown.ts';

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
  const before = await readReport(scope, state.tests.red);

  const sections: [string, string][] = [
    ['Summary, as the summariser wrote it', quoted(await read('summary'))],
    ['Checks on the delivered commit', await checks(scope, evidence)],
    ['Acceptance criteria', criteriaTable(await read('prd'), before, suite.report)],
    ['Tests changed or removed', changedTests(state, changes)],
    ['Disputes', bullets(state.rulings.map(({ test, upheld, explanation }) => `${code(test)}, ${upheld ? 'upheld' : 'rejected'}: ${inline(explanation)}`))],
    ['Reviews', await reviews(scope, state)],
    ['Files', bullets(changes.map(({ path, before: old, after }) => `${code(path)} ${old ? (after ? 'changed' : 'removed') : 'added'}`))],
    ['Cost', cost(evidence.usage)],
  ];
  const body = sections.filter(([, text]) => text).map(([title, text]) => `## ${title}\n\n${text}`);
  return `${[`# ${inline(scope.run.id)}: ${outcome}`, bullets(reasons.map(inline)), ...body].filter(Boolean).join('\n\n')}\n`;
}

async function checks(scope: Scope, { state, suite, smoke }: Evidence): Promise<string> {
  const { counts } = suite;
  const commands = state.tests.suites.map(({ command }) => code(command)).join(', ');
  const lines = [counts ? `Tests${commands && ` (${commands})`}: ${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped` : 'No tests ran'];

  const red = await readReport(scope, state.tests.red);
  const failedBefore = red?.cases.filter((test) => test.status === 'failed').length ?? 0;
  if (red) lines.push(`Before the code was written, the suite was red: ${counted(failedBefore, 'test')} failed and ${counted(red.loadErrors.length, 'file')} did not load`);
  const excused = (counts?.failed ?? 0) - suite.failing.length;
  if (excused > 0) lines.push(`Excused, since they failed before the run began: ${excused}`);

  for (const command of scope.run.settings.checks) lines.push(`Check ${code(command)}: ${suite.failedChecks.includes(command) ? 'failed' : 'passed'}`);
  if (state.smoke) lines.push(`Smoke check ${code(state.smoke.command)}: ${smoke.passed ? 'passed, and fails with the product removed' : 'failed'}`);
  return bullets(lines);
}

function changedTests({ tests }: RunState, changes: Change[]): string {
  const existing = changes.filter(({ path, before }) => before && roleOf(path, tests.suites) !== 'code');
  const lines = [
    ...existing.map(({ path, after }) => `${code(path)}, which the repository had, was ${after ? 'changed' : 'removed'}`),
    ...tests.rewritten.filter((path) => !existing.some((change) => change.path === path)).map((path) => `${code(path)} was rewritten by QA`),
    ...tests.retired.map((name) => `${code(name)} was retired by QA`),
  ];
  return bullets(lines) || 'None.';
}

async function reviews({ store }: Scope, state: RunState): Promise<string> {
  const judged = Object.entries(state.reviews).filter(([check]) => !engineChecks.includes(check));
  const parts = await Promise.all(judged.map(async ([check, { subject, round, findings, judged: commit }]) => {
    const since = subject === 'code' ? await store.changes(commit, state.commit) : [];
    const lines = findings.map(({ severity, text }) => `${severity === 'blocking' ? '**Open**' : 'Note'}: ${inline(text)}`);
    if (since.length > 0) lines.push(`Changed since this review: ${since.slice(0, 50).map(({ path }) => code(path)).join(', ')}`);
    const verdict = findings.some(({ severity }) => severity === 'blocking') ? 'did not approve' : 'approved';
    return [`${code(check)} ${verdict} the ${inline(subject)} in round ${round}.`, bullets(lines)].filter(Boolean).join('\n\n');
  }));
  const codeWasReviewed = judged.some(([, review]) => review.subject === 'code');
  return [...parts, ...(codeWasReviewed ? [] : ['The code was not reviewed.'])].join('\n\n');
}

function cost({ calls, inputTokens, cachedTokens, outputTokens, usd }: Usage): string {
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map((tokens) => tokens.toLocaleString('en-US'));
  return `${counted(calls, 'model call')}; ${input} tokens in (${cached} cached) and ${output} out; ${usd === null ? 'price unknown' : `$${usd.toFixed(2)}`}.`;
}
