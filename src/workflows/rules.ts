import {
  type CheckVerdict,
  listStages,
  type Plan,
  type StageStep,
  type Step,
} from '../core/plan.ts';
import type { Pause } from '../core/run.ts';
import type { RunState } from '../core/state.ts';
import type { SetupProblem, StageInput, StageResult } from '../engine/contract.ts';
import type { RunInput } from './contract.ts';

// What a run decides between the engine's steps, as pure functions that need no Temporal.

const maxWarnings = 20;

/** Lays a step's changes over the state. Tables are merged by key, so parallel stages keep each other's. */
export function applyChanges(state: RunState, changes: Partial<RunState>): RunState {
  return {
    ...state,
    ...changes,
    documents: { ...state.documents, ...changes.documents },
    reviews: { ...state.reviews, ...changes.reviews },
    unanswered: { ...state.unanswered, ...changes.unanswered },
    warnings: [...new Set([...(state.warnings ?? []), ...(changes.warnings ?? [])])].slice(
      -maxWarnings,
    ),
  };
}

/** Leaves out the steps that revise work on which no findings are open. */
export function listNeededSteps(steps: StageStep[], state: RunState): StageStep[] {
  const awaitingAuthor = Object.values(state.unanswered);
  return steps.filter(({ revises }) => !revises || awaitingAuthor.includes(revises));
}

/** The part of a stage's input that follows from the plan and the state. */
export function createBaseInput(
  { plan, run, state }: RunInput,
  step: StageStep,
): Omit<StageInput, 'execution' | 'position' | 'reply' | 'spent' | 'block'> {
  return {
    step,
    later: listStagesAfter(plan, step.key),
    custom: plan.customStages.find(({ name }) => name === step.name),
    extraInstructions: plan.extraInstructions[step.name],
    juniorInstructions:
      step.name === 'senior_engineer' ? plan.extraInstructions.junior_engineer : undefined,
    run,
    state,
  };
}

/** Records the step as the author of what it wrote. `before` is the state that it was given. */
export function noteAuthor(
  before: RunState,
  { authors }: RunState,
  { key, name }: StageStep,
  { changes, heard, wrote }: StageResult,
): Partial<RunState> {
  // Results of 0.1.0 have no `wrote`.
  const artifact = wrote ?? changes.lastAuthor?.artifact;
  if (artifact === undefined) return {};
  const earlier = authors?.[artifact];
  // A stage that ran no agent has written nothing.
  if (heard === undefined && earlier) return {};
  const step: StageStep = { kind: 'stage', key, name };
  return {
    authors: { ...authors, [artifact]: { step, heard: heard ?? before.told?.length ?? 0 } },
  };
}

/** The pause for tests that the setup agent could not get to pass. It leads with their own error. */
export function toSetupPause({ pause, message }: SetupProblem, failure: string): Pause {
  return { ...pause, key: 'start', message: `${message}\n\n${failure}` };
}

export function toCheckResults(result: StageResult | undefined): CheckVerdict[] {
  if (!result?.verdict || !result.check) return [];
  return [{ check: result.check.name, isReview: result.check.isReview, verdict: result.verdict }];
}

/** Why `stop_on_review_issues` ends the run after this top-level step, if it does. */
export function findReviewStop(
  { plan, run }: RunInput,
  { step, results }: { step: Step; results: CheckVerdict[] },
): string | null {
  if (!run.settings.pipeline.stop_on_review_issues) return null;
  const later = listStagesAfter(plan, listStages(step).at(-1)?.key);
  const open = results.find(
    ({ check, isReview, verdict }) => isReview && verdict !== 'APPROVED' && !later.includes(check),
  );
  return open
    ? `${open.check} left blocking findings open, and stop_on_review_issues is set`
    : null;
}

/** The names of the stages that are sure to run after the step with this key. */
function listStagesAfter(plan: Plan, key: string | undefined): string[] {
  const stages = plan.steps.flatMap(listStages);
  const later = stages.slice(stages.findIndex((stage) => stage.key === key) + 1);
  return [
    ...new Set(
      later.filter((stage) => !stage.skipped && !stage.revises).map((stage) => stage.name),
    ),
  ];
}
