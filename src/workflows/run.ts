import { isCancellation, makeContinueAsNewFunc, workflowInfo } from '@temporalio/workflow';
import {
  type CheckVerdict,
  listStages,
  type Position,
  type StageStep,
  type Step,
} from '../core/plan.ts';
import type { StageResult } from '../engine/contract.ts';
import { finish, start } from './bookends.ts';
import type { RunInput, RunSummary } from './contract.ts';
import { decide, stagesAfter } from './execute.ts';
import { interpret } from './interpret.ts';
import { Run } from './run-state.ts';

/** A resumed run replays its history within one workflow task, which has 3 seconds. */
const maxEvents = 800;

/** One run, from the repository's own tests through the plan to the delivered branch. */
export async function troupeRun(input: RunInput): Promise<RunSummary> {
  const run = new Run(input);
  try {
    if (!input.from) await start(run);
    await interpret(
      input.plan.steps,
      {
        perform: (steps, position) => perform(run, steps, position),
        shouldStop: (after) => shouldStop(run, after),
      },
      input.from,
    );
    return await run.end(await finish(run));
  } catch (error) {
    if (isCancellation(error)) return run.endAsCancelled();
    throw error;
  }
}

async function perform(run: Run, steps: StageStep[], position: Position): Promise<CheckVerdict[]> {
  const { continueAsNewSuggested, historyLength, memo } = workflowInfo();
  if (continueAsNewSuggested || historyLength > maxEvents) {
    await makeContinueAsNewFunc<typeof troupeRun>({ memo })({ ...run.input, from: position });
  }

  const awaitingAuthor = Object.values(run.input.state.unanswered);
  const needed = steps.filter(({ revises }) => !revises || awaitingAuthor.includes(revises));
  run.block = needed.length > 1 ? run.board.nextBlock() : undefined;
  const results = await Promise.all(
    needed.map(async (step) => {
      const result = await decide(run, step, position);
      // The others may take much longer, or be waiting for a person.
      if (steps.length > 1) run.publish();
      return result;
    }),
  );
  return results.flatMap(judgementsIn);
}

function judgementsIn(result: StageResult | undefined): CheckVerdict[] {
  if (!result?.verdict || !result.check) return [];
  return [{ check: result.check.name, isReview: result.check.isReview, verdict: result.verdict }];
}

function shouldStop(run: Run, after?: { step: Step; judgements: CheckVerdict[] }): boolean {
  if (after && run.input.run.settings.pipeline.stop_on_review_issues) {
    const later = stagesAfter(run.input.plan, listStages(after.step).at(-1)?.key);
    const open = after.judgements.find(
      ({ check, isReview, verdict }) =>
        isReview && verdict !== 'APPROVED' && !later.includes(check),
    );
    if (open)
      run.stopped ??= `${open.check} left blocking findings open, and stop_on_review_issues is set`;
  }
  return run.stopped !== null;
}
