import type { Scope } from '../activities/scope.ts';
import { findOpenReviews, type RunState } from '../core/state.ts';
import { collapseWhitespace, getFirstLine } from '../core/text.ts';
import { toUsage } from '../core/usage.ts';
import type { FinishInput, FinishResult } from '../engine/contract.ts';
import { type FinalChecks, writeReport } from '../engine/report/report.ts';
import { deliver } from '../git/delivery.ts';
import { checkCommandStages, checkSmoke, isRunAtTheEnd } from './commands.ts';
import { passWithoutSource } from './false-passes.ts';
import { checkSuite } from './suite.ts';

type Ending = Pick<FinishResult, 'outcome' | 'reasons'>;

const maxFindings = 30;
const longestFinding = 300;

/** The step that ends every run: it checks the final commit, decides the outcome, and delivers the branch. */
export async function finishRun(scope: Scope, input: FinishInput): Promise<FinishResult> {
  const { state, spent, time } = input;
  const [suite, smoke, commandStages] = await Promise.all([
    checkSuite(scope, state),
    checkSmoke(scope, state),
    checkCommandStages(scope, state.commit),
  ]);
  const checks = { suite, smoke, commandStages };
  const ending = await endingOf(scope, input, checks);

  const [report, delivery] = await Promise.all([
    writeReport(scope, { state, ...ending, ...checks, usage: toUsage(spent) }).then((text) =>
      scope.store.saveText(text),
    ),
    deliver(scope.store, scope.run.id, state.commit, time),
  ]);
  return { ...ending, tests: suite.counts, report, delivery: delivery ?? null };
}

async function endingOf(
  scope: Scope,
  { state, stopped }: FinishInput,
  { suite, smoke, commandStages }: FinalChecks,
): Promise<Ending> {
  if (stopped) return { outcome: 'stopped', reasons: [stopped, ...openFindings(scope, state)] };

  const reasons = [
    ...((await changesNothing(scope, state)) ? ['The run changed nothing'] : []),
    ...[suite, smoke, ...commandStages].flatMap((check) => check.reasons),
    ...openFindings(scope, state, 'code'),
  ];
  if (reasons.length > 0) return { outcome: 'red', reasons };
  if (!suite.supplied)
    return {
      outcome: 'untested',
      reasons: ['Neither the repository nor a QA stage supplied a test'],
    };
  if (await passWithoutSource(scope, state)) {
    return {
      outcome: 'untested',
      reasons: ["QA's tests pass with the product removed, so they prove nothing"],
    };
  }
  return { outcome: 'green', reasons: [] };
}

async function changesNothing(
  { store }: Scope,
  { start, commit, smoke }: RunState,
): Promise<boolean> {
  return (await store.listChanges(start, commit)).every((change) =>
    smoke?.files.includes(change.path),
  );
}

function openFindings({ run }: Scope, state: RunState, subject?: string): string[] {
  const reviews = findOpenReviews(state, subject).filter(([check]) => !isRunAtTheEnd(run, check));
  const lines = reviews.flatMap(([check, { findings }]) =>
    findings
      .filter(({ severity }) => severity === 'blocking')
      .map(
        ({ text }) =>
          `Left open by ${check}: ${getFirstLine(collapseWhitespace(text), longestFinding)}`,
      ),
  );
  return lines.slice(0, maxFindings);
}
