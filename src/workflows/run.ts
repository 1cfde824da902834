import { isCancellation, makeContinueAsNewFunc, patched, workflowInfo } from '@temporalio/workflow';
import type { PushInput, PushResult } from '../activities/contract.ts';
import type { CheckVerdict, Position, StageStep, Step } from '../core/plan.ts';
import type { RunState } from '../core/state.ts';
import type {
  BaseMoved,
  FinishInput,
  FinishResult,
  SetupNeeded,
  StartInput,
} from '../engine/contract.ts';
import { runActivity } from './activity.ts';
import type { RunInput, RunSummary } from './contract.ts';
import { interpret } from './interpret.ts';
import { needsRevision } from './revision.ts';
import { findReviewStop, listNeededSteps, toCheckResults, toSetupPause } from './rules.ts';
import { type Ending, Run } from './run-state.ts';
import { applyUsersWords, runSetupStep, runStageWithRevisions, runSync } from './stage.ts';
import { addVerdicts } from './web-ui.ts';

/** A resumed run replays its history within one workflow task, which has 3 seconds. */
const maxEvents = 800;

/** One run, from the repository's own tests through the plan to the delivered branch. */
export async function troupeRun(input: RunInput): Promise<RunSummary> {
  const run = new Run(input);
  try {
    await waitForEarlierRun(run);
    if (!input.from) await runStart(run);
    await interpret(
      input.plan.steps,
      {
        execute: (steps, position) => executeStages(run, steps, position),
        shouldStop: (after) => shouldStop(run, after),
      },
      input.from,
    );
    if (input.sync) await runSync(run, input.sync.onto);
    return await run.end(await runFinish(run));
  } catch (error) {
    if (!isCancellation(error)) throw error;
    const summary = await run.endAsCancelled();
    // Temporal shows a workflow as cancelled only if it ends with the cancellation.
    if (patched('end-as-cancelled')) throw error;
    return summary;
  }
}

async function executeStages(
  run: Run,
  steps: StageStep[],
  position: Position,
): Promise<CheckVerdict[]> {
  const { continueAsNewSuggested, historyLength, memo } = workflowInfo();
  if (continueAsNewSuggested || historyLength > maxEvents) {
    await makeContinueAsNewFunc<typeof troupeRun>({ memo })({ ...run.input, from: position });
  }

  await run.pauseIfAsked(position.key);
  await applyUsersWords(run);

  const needed = listNeededSteps(steps, run.input.state);
  run.block = needed.length > 1 ? run.log.describeNextBlock() : undefined;
  const results = await Promise.all(
    needed.map(async (step) => {
      const result = await runStageWithRevisions(run, step, position);
      // The others may take much longer, or be waiting for a person.
      if (steps.length > 1) run.publish();
      return result;
    }),
  );
  return results.flatMap(toCheckResults);
}

function shouldStop(run: Run, after?: { step: Step; results: CheckVerdict[] }): boolean {
  if (after) run.stopped ??= findReviewStop(run.input, after);
  return run.stopped !== null;
}

/** The labels, in the Web UI, of the activities that run before and after the plan. */
const labels = {
  start: "The repository's own tests",
  finish: 'Final checks and delivery',
  push: 'Push and pull request',
};

/** For `--after`: waits to be given the earlier run's branch as its base. */
async function waitForEarlierRun(run: Run): Promise<void> {
  const { input } = run;
  while (input.after !== undefined) {
    run.publish();
    const result = await run.signals.waitForEarlierRun();
    if (!result) await run.pauseIfAsked('start');
    else if ('error' in result)
      await run.pause({ kind: 'failure', key: 'start', message: result.error });
    else {
      run.apply({ base: result.base, start: result.base, commit: result.base });
      input.after = undefined;
    }
  }
}

/** Runs the repository's tests until they may be built on, with the setup agent's help if need be. */
async function runStart(run: Run): Promise<void> {
  const { input } = run;
  const createInput = (): StartInput => ({
    run: input.run,
    state: input.state,
    failing: input.failing,
  });
  for (;;) {
    const result = await runUntilDone<Partial<RunState> | SetupNeeded>(run, 'start', createInput);
    if (!('problem' in result)) return run.apply(result);
    run.apply({ warnings: result.warnings });
    const { failure } = (await runSetupStep(run, result.problem)) ?? {};
    if (failure !== undefined) await run.pause(toSetupPause(result.problem, failure));
  }
}

/**
 * Checks and delivers the result. If the base has been rewritten, or people have pushed to a GitHub
 * run's branch, it syncs and does so again.
 */
async function runFinish(run: Run): Promise<Ending> {
  const { input } = run;
  for (;;) {
    await applyUsersWords(run);
    const finished = await checkAndDeliver(run);
    if ('moved' in finished) {
      await runSync(run, finished.moved);
      continue;
    }
    if (needsRevision(run)) continue;
    const { outcome, reasons } = finished;
    if (!input.run.github) return { outcome, reasons };

    const createInput = (): PushInput => ({ run: input.run, state: input.state, outcome, reasons });
    const result = await runUntilDone<PushResult>(run, 'push', createInput);
    if ('closed' in result) return { outcome: 'cancelled', reasons: [result.closed] };
    if ('moved' in result) {
      await runSync(run, result.moved);
    } else if ('caughtUp' in result) {
      run.apply(result.caughtUp);
    } else {
      Object.assign(run.delivered, result);
      if (!needsRevision(run)) return { outcome, reasons };
    }
  }
}

async function checkAndDeliver(run: Run): Promise<FinishResult | BaseMoved> {
  const { input, stopped } = run;
  const time = Date.now();
  const createInput = (): FinishInput => ({
    run: input.run,
    state: input.state,
    stopped,
    spent: input.past.spent,
    time,
  });
  const result = await runUntilDone<FinishResult | BaseMoved>(run, 'finish', createInput);
  if ('moved' in result) return result;
  run.apply({
    documents: { report: result.report },
    counts: result.tests,
    warnings: result.warnings,
  });
  run.delivered = { ...result.delivery, finishedAt: time };
  return result;
}

/**
 * Runs an activity, pausing after each failure, until it succeeds. The input is created again for
 * each attempt, since a retry can change the settings.
 */
async function runUntilDone<Result>(
  run: Run,
  key: keyof typeof labels,
  input: () => unknown,
): Promise<Result> {
  for (;;) {
    await run.pauseIfAsked(key);
    run.publish();
    const label = addVerdicts(labels[key], key === 'finish' ? run.input.past.executions : []);
    const outcome = await runActivity<Result>(`troupe.${key}`, label, input());
    if ('result' in outcome) return outcome.result;
    const { kind, message, flags } = outcome.failure;
    await run.pause({ kind, key, message, flags });
  }
}
