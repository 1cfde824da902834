import { existsSync } from 'node:fs';
import { UserError } from '../../errors.ts';
import { checkModels, chooseModel } from '../../models/index.ts';
import { type Choice, loadProject, normaliseModelOverrides } from '../../pipeline/project.ts';
import type { ProjectSettings } from '../../pipeline/settings.ts';
import { stagesWith } from '../../registry/index.ts';
import { mask } from '../../secrets.ts';
import { type Session, withDelivery } from '../../temporal/drive.ts';
import { readHistory, sendBack } from '../../temporal/history.ts';
import { type DescribedRun, localQueueOf } from '../../temporal/runs.ts';
import { isRunClaimed } from '../../temporal/takeover.ts';
import type { RetryRequest, RunInput } from '../../workflows/contract.ts';
import type { Pause } from '../../workflows/status.ts';
import { readTarget, type Target, writeTarget } from '../../workspace/run-folder.ts';
import { describeEnding } from '../view/index.ts';
import { demoModel, serveReplies } from './demo-replies.ts';
import { choiceOf, failingOf, type FollowFlags, runAndText, type SpendFlags } from './flags.ts';
import { conclude, follow } from './follow.ts';
import { openRun } from './session.ts';

const longestReply = 20_000;

interface Steered {
  session: Session;
  run: DescribedRun;
  input: RunInput;
  target: Target | undefined;
}

export async function resume(typed: string | undefined, flags: FollowFlags): Promise<void> {
  const steered = await open(typed, flags);
  if (steered.run.status.outcome === 'running') await checkReady(steered, steered.input.run.settings);
  await followOn(steered, flags);
}

export async function retry(typed: string | undefined, flags: SpendFlags & { from?: string }): Promise<void> {
  const steered = await open(typed, flags);
  const { session, run } = steered;
  const { id, outcome, pause } = run.status;
  if (flags.from === undefined && !run.isOpen) {
    throw new UserError(`${id} has ended as ${outcome}. To run part of it again: \`troupe retry ${id} --from KEY\`; \`troupe status ${id}\` lists the keys.`);
  }
  if (flags.from === undefined) expectPause(run, ['failure', 'budget', 'failing-tests'], 'a retry');
  else if (!pause && run.isOpen && (run.queue !== localQueueOf(id) || isRunClaimed(id))) {
    throw new UserError(`${id} is being worked on. Let it end or pause first, or use \`troupe cancel ${id}\`.`);
  }

  const request: RetryRequest = { settings: await settingsForRetry(steered, flags), failing: failingOf(flags) };
  if (flags.from === undefined) await session.access.client.workflow.getHandle(id).signal('retry', request);
  else await sendBack(session.access.client, run, flags.from, request);
  await followOn(steered, flags);
}

export function approve(typed: string | undefined, flags: FollowFlags): Promise<void> {
  return decide(typed, 'approval', ['approve'], flags);
}

export function reply(signal: 'reject' | 'answer', first: string | undefined, second: string | undefined, flags: FollowFlags): Promise<void> {
  const [typed, text] = runAndText(signal, first, second);
  if (text.length > longestReply) throw new UserError(`That is too long to pass on: the limit is ${longestReply} characters.`);
  return decide(typed, signal === 'reject' ? 'approval' : 'question', [signal, text], flags);
}

export async function cancel(typed: string | undefined, flags: FollowFlags): Promise<void> {
  const steered = await open(typed, flags);
  const { id, outcome } = steered.run.status;
  if (!steered.run.isOpen && outcome !== 'cancelled') throw new UserError(`${id} has already ended as ${outcome}.`);
  if (steered.run.isOpen) await steered.session.access.client.workflow.getHandle(id).cancel();
  await followOn(steered, flags);
}

async function decide(typed: string | undefined, kind: Pause['kind'], [signal, text]: [string, string?], flags: FollowFlags): Promise<void> {
  const steered = await open(typed, flags);
  const { session, run, input } = steered;
  if (typed === undefined && text === run.status.id) throw new UserError(`Say what you mean in quotes: \`troupe ${signal} ${text} "…"\``);
  expectPause(run, [kind], kind === 'approval' ? 'an approval' : 'an answer');
  await checkReady(steered, input.run.settings);
  await session.access.client.workflow.getHandle(run.status.id).signal(signal, ...(text ? [mask(text)] : []));
  await followOn(steered, flags);
}

async function open(typed: string | undefined, flags: FollowFlags): Promise<Steered> {
  const { session, run } = await openRun(typed);
  const { id } = run.status;
  const [{ input }, target] = await Promise.all([readHistory(session.access.client, id), readTarget(id)]);
  if (run.queue === localQueueOf(id) && !target) {
    throw new UserError(`${id} was started without --queue from another TROUPE_HOME, and can only go on there.`);
  }
  // What the user allowed when they started this run on this machine still holds.
  session.machine.sandbox.mode = flags.sandbox ?? target?.project.choice.sandbox ?? session.machine.sandbox.mode;
  if (target?.project.choice.model === demoModel) await serveReplies(session.machine);
  return { session, run, input, target };
}

async function followOn({ session, run, input }: Steered, flags: FollowFlags & { from?: string }): Promise<never> {
  if (!run.isOpen && flags.from === undefined) return conclude(await withDelivery(session.machine, run), flags);
  return follow(session, run.status.id, input.plan, flags);
}

function expectPause({ status }: DescribedRun, kinds: Pause['kind'][], what: string): void {
  if (!status.pause || !kinds.includes(status.pause.kind)) throw new UserError(`${status.id} is not waiting for ${what}.\n\n${describeEnding(status)}`);
}

/** A missing key or sandbox is told now, and not as one more pause. */
async function checkReady({ session, run }: Steered, { llm }: ProjectSettings): Promise<void> {
  if (run.queue !== localQueueOf(run.status.id)) return;
  chooseModel(llm, session.machine);
  await Promise.all([session.sandbox(), checkModels(llm, session.machine)]);
}

/** The settings files as they are now, since the user may have mended them, under the run's flags and then these. */
async function settingsForRetry(steered: Steered, flags: SpendFlags): Promise<ProjectSettings> {
  const { run, input, target } = steered;
  const current = input.run.settings;
  const given = choiceOf(flags);
  const named = normaliseModelOverrides(given.modelOverrides ?? {}, stagesWith(input.plan.customStages).map(({ name }) => name));
  // `--model` is meant for the stage that failed, even if that has an override.
  const failed = run.status.stages.findLast(({ key }) => key === run.status.pause?.key)?.name;
  const overrides = { ...(given.model && failed && failed in current.llm.overrides && { [failed]: given.model }), ...named };

  let settings: ProjectSettings = {
    ...current,
    llm: { ...current.llm, model: given.model ?? current.llm.model, overrides: { ...current.llm.overrides, ...overrides } },
    budget: { usd: given.budgetUsd ?? current.budget.usd, tokens: given.maxTokens ?? current.budget.tokens },
  };
  if (!target || !existsSync(target.project.root) || target.project.choice.model === demoModel) {
    await checkReady(steered, settings);
    return settings;
  }

  const { root, choice: earlier } = target.project;
  const choice: Choice = { ...earlier, ...given, modelOverrides: { ...earlier.modelOverrides, ...overrides } };
  // The run keeps its plan, so any pipeline will do here.
  ({ settings } = await loadProject(root, { ...choice, pipeline: undefined, mode: 'quick' }));
  settings.pipeline.mode = current.pipeline.mode;
  await checkReady(steered, settings);
  await writeTarget(run.status.id, { ...target, project: { root, choice } });
  return settings;
}
