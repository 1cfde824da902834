import { openReviews, type RunState } from '../registry/state.ts';
import { headline, oneLine } from '../text.ts';
import { deliver } from '../workspace/delivery.ts';
import type { FinishInput, FinishResult } from './contract.ts';
import { checkCommandStages, checkSmoke, isRunAtTheEnd } from './green/commands.ts';
import { checkSuite } from './green/suite.ts';
import { areTestsVacuous } from './green/vacuous-tests.ts';
import { type FinalChecks, writeReport } from './report/index.ts';
import type { Scope } from './scope.ts';
import { usageOf } from './spending.ts';

type Ending = Pick<FinishResult, 'outcome' | 'reasons'>;

const mostFindings = 30;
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
    writeReport(scope, { state, ...ending, ...checks, usage: usageOf(spent) }).then((text) =>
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
  if (await areTestsVacuous(scope, state)) {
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
  return (await store.changes(start, commit)).every((change) => smoke?.files.includes(change.path));
}

function openFindings({ run }: Scope, state: RunState, subject?: string): string[] {
  const reviews = openReviews(state, subject).filter(([check]) => !isRunAtTheEnd(run, check));
  const lines = reviews.flatMap(([check, { findings }]) =>
    findings
      .filter(({ severity }) => severity === 'blocking')
      .map(({ text }) => `Left open by ${check}: ${headline(oneLine(text), longestFinding)}`),
  );
  return lines.slice(0, mostFindings);
}
