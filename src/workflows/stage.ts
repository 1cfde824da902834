import { patched } from '@temporalio/workflow';
import { type Position, setupStep, type StageStep, syncStep } from '../core/plan.ts';
import type { PersonReply } from '../core/run.ts';
import type { NewBase } from '../core/state.ts';
import type { SetupProblem, StageInput, StageResult } from '../engine/contract.ts';
import { type Failure, runActivity } from './activity.ts';
import { needsRevision, reviseForUser } from './revision.ts';
import { createBaseInput, noteAuthor } from './rules.ts';
import type { Run } from './run-state.ts';
import { addVerdicts } from './web-ui.ts';

const maxNoteLength = 160;

/** Runs a stage, and again after each time that it sends work back to an author. */
export async function runStageWithRevisions(
  run: Run,
  step: StageStep,
  position: Position,
): Promise<StageResult | undefined> {
  for (;;) {
    const result = await runStage(run, step, position);
    if (!result?.sendBackTo) return result;
    const isKnownAuthor = Object.values(run.input.state.authors ?? {}).some(
      ({ step, heard }) => step.name === result.sendBackTo && heard < run.told.length,
    );
    if (isKnownAuthor && needsRevision(run)) {
      await applyUsersWords(run);
      continue;
    }
    const author = run.input.past.executions.findLast(({ name }) => name === result.sendBackTo);
    await runStage(
      run,
      { kind: 'stage', name: result.sendBackTo, key: author?.key ?? step.key },
      position,
    );
  }
}

/** Has the work so far revised, if the user has said something that its authors have not read. */
export function applyUsersWords(run: Run): Promise<void> {
  return reviseForUser(run, async (step) => {
    await run.pauseIfAsked(step.key);
    return runStage(run, step, { key: step.key, rounds: [] });
  });
}

/** Carries the work over to a new base. It shows as a stage, though no pipeline names it. */
export async function runSync(run: Run, onto: NewBase): Promise<void> {
  run.block = undefined;
  await runStage(run, syncStep, { key: syncStep.key, rounds: [] }, { onto });
}

/** Has an agent find the commands that install and test. It too shows as a stage. */
export function runSetupStep(run: Run, problem: SetupProblem): Promise<StageResult | undefined> {
  return runStage(run, setupStep, { key: setupStep.key, rounds: [] }, { problem });
}

/** Runs a stage to its end, through any failures and questions. The engine's own steps have `more` input. */
async function runStage(
  run: Run,
  step: StageStep,
  position: Position,
  more?: { onto: NewBase } | { problem: SetupProblem },
): Promise<StageResult | undefined> {
  const { log, input } = run;
  const execution = log.begin(step, position.rounds.at(-1)?.iteration ?? 1);
  if (step.skipped) {
    log.end(execution, { status: 'skipped', note: 'turned off in the settings' });
    return undefined;
  }

  // A retry after a failure gets a new log entry, but keeps the first entry's journals.
  let entry = execution;
  let reply: PersonReply | null = null;
  for (;;) {
    run.publish();
    const stageInput: StageInput = {
      ...createBaseInput(input, step),
      block: run.block,
      execution,
      position,
      reply,
      spent: log.getOtherSpending(entry),
    };
    const outcome = await runActivity<StageResult>(
      more ? `troupe.${step.name}` : step.name,
      addVerdicts(formatLabel(step, position), input.past.executions),
      { ...stageInput, ...more },
    );
    const { usage } = 'result' in outcome ? outcome.result : outcome.failure;
    log.setUsage(entry, usage ?? log.get(entry).usage);

    if ('failure' in outcome) {
      entry = await waitForRetry(run, step, entry, outcome.failure);
    } else if (outcome.result.ask) {
      const { ask } = outcome.result;
      reply = await run.pause({ ...ask, key: step.key });
      if (reply?.kind === 'reject' && patched('rejection-outranks')) run.onTell(reply.text);
      if (reply?.kind === 'answer')
        run.apply({
          answers: [...input.state.answers, { question: ask.message, answer: reply.text }],
        });
    } else {
      const { status, note, verdict = null, changes, stop = null } = outcome.result;
      log.end(entry, { status, note, verdict });
      run.apply(changes);
      run.apply(noteAuthor(stageInput.state, input.state, step, outcome.result));
      run.stopped ??= stop;
      return outcome.result;
    }
  }
}

/**
 * Pauses until a retry, and returns the next attempt's log entry. A failed entry stays in the log,
 * so its retry gets a new one.
 */
async function waitForRetry(
  run: Run,
  step: StageStep,
  entry: number,
  { kind, message, flags }: Failure,
): Promise<number> {
  const { log } = run;
  if (kind === 'failure')
    log.end(entry, { status: 'failed', note: message.slice(0, maxNoteLength) });
  await run.pause({ kind, key: step.key, message, flags });
  return kind === 'failure' ? log.beginRetry(entry, step) : entry;
}

function formatLabel({ key }: StageStep, { rounds }: Position): string {
  return rounds.length > 0
    ? `${key}, round ${rounds.map((round) => round.iteration).join('.')}`
    : key;
}
