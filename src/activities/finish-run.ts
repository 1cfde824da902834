import { engineChecks, openReviews, type RunState } from '../registry/state.ts';
import { headline, oneLine } from '../text.ts';
import { deliver } from '../workspace/delivery.ts';
import type { FinishInput, FinishResult } from './contract.ts';
import { checkSmoke } from './green/commands.ts';
import { checkSuite } from './green/suite.ts';
import { writeReport } from './report/index.ts';
import type { Scope } from './scope.ts';
import { usageOf } from './spending.ts';

const mostFindings = 30;

/** The step that ends every run: it checks the final commit, decides the outcome, and delivers the branch. */
export async function finishRun(scope: Scope, { state, stopped, spent, time }: FinishInput): Promise<FinishResult> {
  const [suite, smoke, isEmpty] = await Promise.all([checkSuite(scope, state), checkSmoke(scope, state), changesNothing(scope, state)]);
  const faults = [...(isEmpty ? ['The run changed nothing'] : []), ...suite.reasons, ...smoke.reasons];

  let verdict: Pick<FinishResult, 'outcome' | 'reasons'>;
  const reasons = [...faults, ...openFindings(state, 'code')];
  if (stopped) verdict = { outcome: 'stopped', reasons: [stopped, ...openFindings(state)] };
  else if (reasons.length > 0) verdict = { outcome: 'red', reasons };
  else if (suite.supplied) verdict = { outcome: 'green', reasons };
  else verdict = { outcome: 'untested', reasons: ['Neither the repository nor a QA stage supplied a test'] };

  const [report, delivery] = await Promise.all([
    writeReport(scope, { state, ...verdict, suite, smoke, usage: usageOf(spent) }).then((text) => scope.store.saveText(text)),
    deliver(scope.store, scope.run.id, state.commit, time),
  ]);
  return { ...verdict, tests: suite.counts, report, delivery: delivery ?? null };
}

async function changesNothing({ store }: Scope, { start, commit, smoke }: RunState): Promise<boolean> {
  return (await store.changes(start, commit)).every((change) => smoke?.files.includes(change.path));
}

/** The engine's own checks are left out, since they have just been run again. */
function openFindings(state: RunState, subject?: string): string[] {
  const reviews = openReviews(state, subject).filter(([check]) => !engineChecks.includes(check));
  const lines = reviews.flatMap(([check, { findings }]) => findings
    .filter(({ severity }) => severity === 'blocking')
    .map(({ text }) => `Left open by ${check}: ${headline(oneLine(text), 300)}`));
  return lines.slice(0, mostFindings);
}
