import { listStages, type Plan, type Position, type StageStep } from '../core/plan.ts';
import type { PersonReply } from '../core/run.ts';
import type { StageInput, StageResult } from '../engine/contract.ts';
import { attempt, type Failure } from './activity.ts';
import type { Run } from './run-state.ts';

const longestNote = 160;

/** Runs a stage, and again after each time that it sends work back to an author. */
export async function decide(
  run: Run,
  step: StageStep,
  position: Position,
): Promise<StageResult | undefined> {
  for (;;) {
    const result = await execute(run, step, position);
    if (!result?.sendBackTo) return result;
    const author = run.input.past.executions.findLast(({ name }) => name === result.sendBackTo);
    await execute(
      run,
      { kind: 'stage', name: result.sendBackTo, key: author?.key ?? step.key },
      position,
    );
  }
}

/** The names of the stages that are sure to run after this place. */
export function stagesAfter(plan: Plan, key: string | undefined): string[] {
  const stages = plan.steps.flatMap(listStages);
  const later = stages.slice(stages.findIndex((stage) => stage.key === key) + 1);
  return [
    ...new Set(
      later.filter((stage) => !stage.skipped && !stage.revises).map((stage) => stage.name),
    ),
  ];
}

/** Runs a stage to its end, through any failures and questions. */
async function execute(
  run: Run,
  step: StageStep,
  position: Position,
): Promise<StageResult | undefined> {
  const { board, input } = run;
  const execution = board.begin(step, position.rounds.at(-1)?.iteration ?? 1);
  if (step.skipped) {
    board.end(execution, { status: 'skipped', note: 'turned off in the settings' });
    return undefined;
  }

  // A retry after a failure gets a new entry on the board, while its journals stay under the first one's number.
  let entry = execution;
  let reply: PersonReply | null = null;
  for (;;) {
    run.publish();
    const stageInput: StageInput = {
      ...briefingFor(run, step),
      execution,
      position,
      reply,
      spent: board.spentBesides(entry),
    };
    const outcome = await attempt<StageResult>(step.name, labelOf(step, position), stageInput);
    const { usage } = 'result' in outcome ? outcome.result : outcome.failure;
    board.setUsage(entry, usage ?? board.at(entry).usage);

    if ('failure' in outcome) {
      entry = await awaitRetry(run, step, entry, outcome.failure);
    } else if (outcome.result.ask) {
      const { ask } = outcome.result;
      reply = await run.pause({ ...ask, key: step.key });
      if (reply?.kind === 'answer')
        run.apply({
          answers: [...input.state.answers, { question: ask.message, answer: reply.text }],
        });
    } else {
      const { status, note, verdict = null, changes, stop = null } = outcome.result;
      board.end(entry, { status, note, verdict });
      run.apply(changes);
      run.stopped ??= stop;
      return outcome.result;
    }
  }
}

/** Returns the board's entry for the next attempt. A failure stays on the board, and so gets a new one. */
async function awaitRetry(
  run: Run,
  step: StageStep,
  entry: number,
  { kind, message, flags }: Failure,
): Promise<number> {
  const { board } = run;
  if (kind === 'failure')
    board.end(entry, { status: 'failed', note: message.slice(0, longestNote) });
  await run.pause({ kind, key: step.key, message, flags });
  return kind === 'failure' ? board.beginRetryOf(entry, step) : entry;
}

function briefingFor(
  { input, block }: Run,
  step: StageStep,
): Omit<StageInput, 'execution' | 'position' | 'reply' | 'spent'> {
  const { plan, run, state } = input;
  const custom = plan.customStages.find(({ name }) => name === step.name);
  return {
    step,
    later: stagesAfter(plan, step.key),
    custom,
    extraInstructions: plan.extraInstructions[step.name],
    block,
    run,
    state,
  };
}

function labelOf({ key }: StageStep, { rounds }: Position): string {
  return rounds.length > 0
    ? `${key}, round ${rounds.map((round) => round.iteration).join('.')}`
    : key;
}
