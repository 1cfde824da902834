import type { RunSpec } from '../core/run.ts';
import { engineChecks, feedbackAnswers, findOpenReviews, type RunState } from '../core/state.ts';
import { collapseWhitespace, getFirstLine, pluralize } from '../core/text.ts';
import type { Store } from '../git/store.ts';
import { findSuppressions } from './checks/suppressions.ts';
import type { CleanRunner } from './clean-runner.ts';
import { checkCommand, checkSmoke } from './commands.ts';
import { shortenList } from './expectations.ts';
import { passWithoutSource } from './false-passes.ts';
import { findBehaviourChanges, listApprovedChanges } from './old-tests.ts';
import type { Verification } from './results.ts';
import { findChangedLeftOut } from './side-projects.ts';
import { checkSuite } from './suite.ts';

const maxFindings = 30;
const maxFindingLength = 300;

/**
 * Runs every check on the final commit, and decides the run's outcome. Nothing else says green.
 * `stopped` is why the pipeline ended early, if it did.
 */
export async function verifyRun(
  runner: CleanRunner,
  state: RunState,
  stopped: string | null,
): Promise<Verification> {
  const { store, run } = runner;
  const [suite, smoke, commandStages, behaviourChanges, suppressions] = await Promise.all([
    checkSuite(runner, state),
    checkSmoke(runner, state),
    checkCommandStages(runner, state.commit),
    checkOldTests(runner, state),
    findSuppressions(store, state.start, state.commit),
  ]);
  const end = (outcome: Verification['outcome'], reasons: string[]): Verification => ({
    outcome,
    reasons,
    suite,
    smoke,
    commandStages,
    behaviourChanges,
    suppressions,
  });

  if (stopped) return end('stopped', [stopped, ...listOpenFindings(run, state)]);
  const failures = [
    ...((await changesNothing(store, state)) && !(await isAnsweredInWords(store, state))
      ? ['The run changed nothing']
      : []),
    ...[suite, smoke, ...commandStages].flatMap((check) => check.reasons),
    ...shortenList(listUnacceptedChanges(state, behaviourChanges)),
    ...listOpenFindings(run, state, 'code'),
  ];
  if (failures.length > 0) return end('red', failures);
  if (!suite.supplied)
    return end('untested', ['Neither the repository nor a QA stage supplied a test']);
  const leftOut = await findChangedLeftOut(store, state);
  if (leftOut) return end('untested', [`The run changed ${leftOut}, whose tests were not run`]);
  if (await passWithoutSource(runner, state)) {
    return end('untested', ["QA's tests pass with the source code removed, so they prove nothing"]);
  }
  if (state.mutants?.passUndone)
    return end('untested', ['The new tests pass with the change undone, so they prove nothing']);
  if (state.mutants && state.mutants.tried > 0 && state.mutants.caught === 0) {
    return end('untested', [
      `No test noticed any of ${pluralize(state.mutants.tried, 'deliberate error')} in the changed lines`,
    ]);
  }
  if (state.mutants?.checked === 0 && state.mutants.survivors.length > 0) {
    return end('untested', [
      'No assertion of the new tests noticed a deliberate error in the changed lines, and some errors passed every test',
    ]);
  }
  return end('green', []);
}

/** True of a check that is run again on the final commit, so that its earlier result no longer counts. */
export function isRunAtTheEnd({ commandStages = [] }: RunSpec, check: string): boolean {
  return engineChecks.includes(check) || commandStages.some(({ name }) => name === check);
}

async function checkOldTests(
  runner: CleanRunner,
  state: RunState,
): Promise<Verification['behaviourChanges']> {
  const changes = await findBehaviourChanges(runner, state);
  const approved = await listApprovedChanges(runner, state, changes);
  return changes.map((change) => ({ ...change, isApproved: approved.includes(change) }));
}

/** A change of behaviour needs QA's reason and, where the pipeline has a reviewer, its approval. */
function listUnacceptedChanges(
  { reviews }: RunState,
  changes: Verification['behaviourChanges'],
): string[] {
  return changes
    .filter(({ reason, isApproved }) => !reason || (reviews.reviewer && !isApproved))
    .map(
      ({ test, reason }) =>
        `The test '${test}' was changed ${reason ? "without the reviewer's approval" : 'with no reason given'}, and as it was it now fails`,
    );
}

function checkCommandStages(
  runner: CleanRunner,
  commit: string,
): Promise<Verification['commandStages']> {
  return Promise.all(
    (runner.run.commandStages ?? []).map(async (stage) => {
      const label = `The ${stage.name} stage's command`;
      return { ...stage, ...(await checkCommand(runner, commit, stage.command, label)) };
    }),
  );
}

async function changesNothing(store: Store, { start, commit, smoke }: RunState): Promise<boolean> {
  const changes = await store.listChanges(start, commit);
  return changes.every((change) => smoke?.files.includes(change.path));
}

/** Whether the run is on feedback that needs no change, and an engineer has answered a point. */
async function isAnsweredInWords(
  store: Store,
  { feedback, documents }: RunState,
): Promise<boolean> {
  const answers = documents[feedbackAnswers];
  if (!feedback || feedback.needsChange || !answers) return false;
  return /\bF\d+[*:.)]/.test(await store.readText(answers));
}

function listOpenFindings(run: RunSpec, state: RunState, subject?: string): string[] {
  const reviews = findOpenReviews(state, subject).filter(([check]) => !isRunAtTheEnd(run, check));
  const lines = reviews.flatMap(([check, { findings }]) =>
    findings
      .filter(({ severity }) => severity === 'blocking')
      .map(
        ({ text }) =>
          `Left open by ${check}: ${getFirstLine(collapseWhitespace(text), maxFindingLength)}`,
      ),
  );
  return lines.slice(0, maxFindings);
}
