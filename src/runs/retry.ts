import { existsSync } from 'node:fs';
import { UserError } from '../core/errors.ts';
import type { Choice, ProjectSettings } from '../core/settings.ts';
import type { TestPolicy } from '../core/state.ts';
import { writeTarget } from '../git/run-folder.ts';
import { normaliseModelOverrides } from '../pipeline/config/layers.ts';
import { loadProject } from '../pipeline/project.ts';
import { listAllStages } from '../registry/index.ts';
import type { RetryRequest } from '../workflows/contract.ts';
import { writeMergeRequest } from './base.ts';
import { checkCanWork, type LoadedRun, loadRun, requirePause, signalRun } from './control.ts';
import { demoModel } from './demo-replies.ts';
import { restartFromStep } from './history.ts';
import { isExecutionOfStep } from './memo.ts';
import type { DescribedRun } from './records.ts';
import type { ActiveRun, Session } from './session.ts';
import { withUnreportedSpending } from './status.ts';
import { isUnattended } from './takeover.ts';
import { readWorkflowError } from './workflow-failure.ts';

export interface RetryOptions {
  /** The settings to change. It has no key for the others. */
  choice?: Choice;
  /** What to do about tests that failed before any change. */
  failing?: TestPolicy['failing'];
  /** An earlier step to go back to: its id, or the name of its stage. */
  from?: string;
}

/** Continues a run after a failure or a spent budget, or runs it again from an earlier step. */
export async function retryRun(
  session: Session,
  run: DescribedRun,
  options: RetryOptions = {},
): Promise<ActiveRun> {
  const { choice = {}, failing = null, from } = options;
  const { client } = session.access;
  const { id, outcome } = run.status;
  const loaded = await loadRun(session, run, choice);
  const createRequest = async (): Promise<RetryRequest> => ({
    settings: await updateSettings(loaded, choice, from),
    failing,
  });

  if (from !== undefined) {
    if (outcome === 'running' && !isUnattended(run)) {
      throw new UserError(
        `${id} is being worked on. Let it end or pause first, or use \`troupe cancel ${id}\`.`,
      );
    }
    const request = await createRequest();
    await writeMergeRequest(id, undefined);
    await restartFromStep(
      client,
      await withUnreportedSpending(session.machine, run),
      from,
      request,
    );
    return loaded;
  }

  if (!run.isOpen) {
    const advice = `To run part of it again: \`troupe retry ${id} --from STEP\`; \`troupe status ${id}\` lists the steps.`;
    throw new UserError(`${id} has ended as ${outcome}. ${advice}`);
  }
  const hasChanges = failing !== null || Object.keys(choice).some((name) => name !== 'sandbox');
  const onlyNeedsWorker =
    outcome === 'running' || (await readWorkflowError(client, run)) !== undefined;
  if (onlyNeedsWorker && !hasChanges) {
    await checkCanWork(loaded);
    return loaded;
  }
  requirePause(run, ['failure', 'budget', 'failing-tests', 'requested'], 'a retry');
  await signalRun(loaded, 'retry', await createRequest());
  return loaded;
}

/**
 * Reads the settings files again, since the user may have fixed them. The run's choice applies on
 * top, then the new one.
 */
async function updateSettings(
  loaded: LoadedRun,
  changes: Choice,
  from: string | undefined,
): Promise<ProjectSettings> {
  const { id, input, target } = loaded;
  const given = { ...changes, modelOverrides: resolveOverrides(loaded, changes, from) };
  const hasSettingsFiles =
    target && existsSync(target.project.root) && target.project.choice.model !== demoModel;
  if (!hasSettingsFiles) {
    const settings = withChoice(input.run.settings, given);
    await checkCanWork(loaded, settings);
    return settings;
  }

  const { root, choice: earlier } = target.project;
  const choice: Choice = {
    ...earlier,
    ...given,
    modelOverrides: { ...earlier.modelOverrides, ...given.modelOverrides },
  };
  // The run keeps its plan, so any pipeline will do here.
  const { settings } = await loadProject(root, { ...choice, pipeline: undefined, mode: 'quick' });
  settings.pipeline.mode = input.run.settings.pipeline.mode;
  await checkCanWork(loaded, settings);
  await writeTarget(id, { ...target, project: { root, choice } });
  return settings;
}

/**
 * Returns the new overrides. A new model also applies to the retried stage if that has an override.
 */
function resolveOverrides(
  { run, input }: LoadedRun,
  { model, modelOverrides = {} }: Choice,
  from: string | undefined,
): Record<string, string> {
  const named = normaliseModelOverrides(
    modelOverrides,
    listAllStages(input.plan.customStages).map(({ name }) => name),
  );
  const step = from ?? run.status.pause?.key ?? '';
  const retried = run.status.stages.findLast((each) => isExecutionOfStep(step, each))?.name;
  return model && retried && retried in input.run.settings.llm.overrides
    ? { [retried]: model, ...named }
    : named;
}

function withChoice(
  settings: ProjectSettings,
  { model, modelOverrides, budgetUsd, maxTokens }: Choice,
): ProjectSettings {
  const { llm, budget } = settings;
  return {
    ...settings,
    llm: { ...llm, model: model ?? llm.model, overrides: { ...llm.overrides, ...modelOverrides } },
    budget: { usd: budgetUsd ?? budget.usd, tokens: maxTokens ?? budget.tokens },
  };
}
