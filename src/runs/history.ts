import type { Client } from '@temporalio/client';
import { defaultPayloadConverter, type Payload } from '@temporalio/common';
import { UserError } from '../core/errors.ts';
import { setupStep, syncStep } from '../core/plan.ts';
import type { NewBase } from '../core/state.ts';
import type { FinishInput, StageInput } from '../engine/contract.ts';
import type { RetryRequest, RunInput, RunLog } from '../workflows/contract.ts';
import { startWorkflow } from './launch.ts';
import { isExecutionOfStep, listStepIds, readRequests } from './memo.ts';
import type { DescribedRun } from './records.ts';

export interface RunHistory {
  /** With the settings of the latest activity. */
  input: RunInput;
  /** What each stage was given, oldest first. */
  stages: StageInput[];
  /** What the last finish was given. */
  finish: FinishInput | undefined;
  /** The workflow before this one, if the run continued as new or was restarted from a step. */
  previous: string | undefined;
}

export async function readHistory(
  client: Client,
  id: string,
  workflowRunId?: string,
): Promise<RunHistory> {
  const events = (await client.workflow.getHandle(id, workflowRunId).fetchHistory()).events ?? [];
  const decode = <Value>(payloads: Payload[] | null | undefined): Value =>
    defaultPayloadConverter.fromPayload(payloads?.[0] as Payload);
  const started = events[0]?.workflowExecutionStartedEventAttributes;
  const input = decode<RunInput>(started?.input?.payloads);
  const scheduled = events
    .flatMap((event) => event.activityTaskScheduledEventAttributes ?? [])
    .map((activity) => decode<StageInput | FinishInput>(activity.input?.payloads));
  return {
    input: { ...input, run: scheduled.at(-1)?.run ?? input.run },
    stages: scheduled.filter((activity) => 'step' in activity),
    finish: scheduled.findLast((activity) => 'stopped' in activity),
    previous: started?.continuedExecutionRunId || input.sentBackFrom,
  };
}

/**
 * Starts the run again from the first time that it reached a step, with the state that it had then.
 */
export async function restartFromStep(
  client: Client,
  run: DescribedRun,
  step: string,
  { settings, failing }: RetryRequest,
): Promise<void> {
  const { status, description, queue } = run;
  const key = resolveStepId(step, run);
  const latest = await readHistory(client, status.id, run.workflowRunId);
  const first = await findFirstInput(client, latest, key);
  if (!first)
    throw new UserError(`${key} has never run in ${status.id}, so there is nothing to go back to.`);

  const { input } = latest;
  await startWorkflow(
    client,
    {
      ...input,
      run: {
        ...input.run,
        settings: settings ?? input.run.settings,
        generation: input.run.generation + 1,
      },
      state: {
        ...first.state,
        // What the user has said holds wherever the run goes back to.
        told: readRequests(description.memo).told,
        tests: { ...first.state.tests, failing: failing ?? first.state.tests.failing },
      },
      from: first.position,
      after: undefined,
      isPausing: false,
      sentBackFrom: description.runId,
      sync: undefined,
      past: toRunLog(run),
    },
    queue,
    await description.staticDetails(),
  );
}

/** Starts a finished run again, to carry its work over to a new base and to finish there. */
export async function restartAtSync(
  client: Client,
  run: DescribedRun,
  onto: NewBase,
): Promise<void> {
  const { status, description, queue } = run;
  const { input, finish } = await readHistory(client, status.id, run.workflowRunId);
  // A sync that was cancelled has no finish of its own.
  const ending = finish ?? (input.sync && { state: input.state, stopped: input.sync.stopped });
  if (!ending) {
    throw new UserError(
      `${status.id} did not reach its end. \`troupe retry ${status.id} --from STEP\` continues it.`,
    );
  }
  await startWorkflow(
    client,
    {
      ...input,
      state: ending.state,
      from: { key: syncStep.key, rounds: [] },
      sync: { onto, stopped: ending.stopped },
      after: undefined,
      isPausing: false,
      sentBackFrom: description.runId,
      past: toRunLog(run),
    },
    queue,
    await description.staticDetails(),
  );
}

function toRunLog({ summary, status }: DescribedRun): RunLog {
  const { revision, spent, forgotten } = summary;
  return { revision: revision + 1, spent, executions: status.stages, forgotten };
}

/**
 * Finds what a step was given when the run first reached it, looking back through the run's earlier
 * workflows.
 */
async function findFirstInput(
  client: Client,
  latest: RunHistory,
  key: string,
): Promise<StageInput | undefined> {
  let first: StageInput | undefined;
  let history = latest;
  for (;;) {
    const { stages, previous, input } = history;
    first = stages.find((stage) => stage.step.key === key) ?? first;
    // What came before an earlier `--from` counts only if this run has not reached the step since.
    if (previous === undefined || (first && previous === input.sentBackFrom)) return first;
    history = await readHistory(client, input.run.id, previous);
  }
}

/** Returns the step's id. A stage's name is enough if only one step runs that stage. */
function resolveStepId(step: string, { status }: DescribedRun): string {
  const stages = status.stages.filter(({ key }) => key !== syncStep.key && key !== setupStep.key);
  const matches = listStepIds(stages.filter((execution) => isExecutionOfStep(step, execution)));
  if (matches.length === 1) return matches[0] as string;
  const ids = matches.length > 0 ? matches : listStepIds(stages);
  throw new UserError(
    `--from takes the id of a step that ${status.id} has reached: ${ids.join(', ') || 'there is none yet'}.`,
  );
}
