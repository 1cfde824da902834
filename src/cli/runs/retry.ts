import { existsSync } from 'node:fs';
import { UserError } from '../../core/errors.ts';
import type { Choice, ProjectSettings } from '../../core/settings.ts';
import { writeTarget } from '../../git/run-folder.ts';
import { normaliseModelOverrides } from '../../pipeline/config/choice.ts';
import { loadProject } from '../../pipeline/project.ts';
import { listAllStages } from '../../registry/index.ts';
import { sendBack } from '../../runs/history.ts';
import { isAt } from '../../runs/records.ts';
import { withUnreportedSpending } from '../../runs/status.ts';
import { isUnattended } from '../../runs/takeover.ts';
import type { RetryRequest } from '../../workflows/contract.ts';
import { demoModel } from './demo-replies.ts';
import { choiceOf, failingOf, type SpendFlags } from './flags.ts';
import { follow } from './follow.ts';
import {
  checkReady,
  expectPause,
  goOn,
  openSteered,
  signalAndFollow,
  type Steered,
} from './steered.ts';

type RetryFlags = SpendFlags & { from?: string };

export async function retry(typed: string | undefined, flags: RetryFlags): Promise<void> {
  const steered = await openSteered(typed, flags);
  if (flags.from !== undefined) return retryFrom(steered, flags.from, flags);

  const { run } = steered;
  const { id, outcome } = run.status;
  if (!run.isOpen) {
    const advice = `To run part of it again: \`troupe retry ${id} --from KEY\`; \`troupe status ${id}\` lists the keys.`;
    throw new UserError(`${id} has ended as ${outcome}. ${advice}`);
  }
  const changesSettings =
    failingOf(flags) !== null ||
    Object.keys(choiceOf(flags)).some((setting) => setting !== 'sandbox');
  if (outcome === 'running' && !changesSettings) return goOn(steered, flags);
  expectPause(run, ['failure', 'budget', 'failing-tests'], 'a retry');
  await signalAndFollow(steered, 'retry', await requestOf(steered, flags), flags);
}

async function retryFrom(steered: Steered, place: string, flags: RetryFlags): Promise<void> {
  const { session, run, input } = steered;
  const { id, outcome } = run.status;
  if (outcome === 'running' && !isUnattended(run)) {
    throw new UserError(
      `${id} is being worked on. Let it end or pause first, or use \`troupe cancel ${id}\`.`,
    );
  }
  const request = await requestOf(steered, flags);
  await sendBack(
    session.access.client,
    await withUnreportedSpending(session.machine, run),
    place,
    request,
  );
  await follow(session, id, input.plan, flags);
}

async function requestOf(steered: Steered, flags: RetryFlags): Promise<RetryRequest> {
  return { settings: await settingsForRetry(steered, flags), failing: failingOf(flags) };
}

/** The settings files as they are now, since the user may have fixed them, under the run's flags and then these. */
async function settingsForRetry(steered: Steered, flags: RetryFlags): Promise<ProjectSettings> {
  const { run, input, target } = steered;
  const given = { ...choiceOf(flags), modelOverrides: overridesFor(steered, flags) };
  const hasSettingsFiles =
    target && existsSync(target.project.root) && target.project.choice.model !== demoModel;
  if (!hasSettingsFiles) {
    const settings = withChoice(input.run.settings, given);
    await checkReady(steered, settings);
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
  await checkReady(steered, settings);
  await writeTarget(run.status.id, { ...target, project: { root, choice } });
  return settings;
}

/** `--model` is meant for the stage that is retried, even if that has an override. */
function overridesFor({ run, input }: Steered, flags: RetryFlags): Record<string, string> {
  const { model, modelOverrides = {} } = choiceOf(flags);
  const named = normaliseModelOverrides(
    modelOverrides,
    listAllStages(input.plan.customStages).map(({ name }) => name),
  );
  const place = flags.from ?? run.status.pause?.key ?? '';
  const retried = run.status.stages.findLast((execution) => isAt(place, execution))?.name;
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
