import { UserError } from '../../core/errors.ts';
import type { Pause } from '../../core/run.ts';
import type { ProjectSettings } from '../../core/settings.ts';
import { removeAbandonedWork } from '../../environment/checkout.ts';
import { readTarget, type Target } from '../../git/run-folder.ts';
import { checkModels } from '../../models/check.ts';
import { chooseModel } from '../../models/choose.ts';
import type { Session } from '../../runs/follow.ts';
import { readHistory } from '../../runs/history.ts';
import { type DescribedRun, isLocal } from '../../runs/records.ts';
import { fullStatus } from '../../runs/status.ts';
import { forgetWorker, isInterrupted, isUnattended } from '../../runs/takeover.ts';
import type { RunInput } from '../../workflows/contract.ts';
import { describeEnding } from '../view/index.ts';
import { demoModel, serveReplies } from './demo-replies.ts';
import type { FollowFlags } from './flags.ts';
import { conclude, follow } from './follow.ts';
import { openRun } from './session.ts';

/** A run that a command is about to make go on. */
export interface Steered {
  session: Session;
  run: DescribedRun;
  input: RunInput;
  target: Target | undefined;
}

export async function openSteered(typed: string | undefined, flags: FollowFlags): Promise<Steered> {
  const { session, run } = await openRun(typed);
  const { id } = run.status;
  const [{ input }, target] = await Promise.all([
    readHistory(session.access.client, id),
    readTarget(id),
  ]);
  if (isLocal(run) && !target)
    throw new UserError(
      `${id} was started without --queue from another TROUPE_HOME, and can only go on there.`,
    );
  // What the user allowed when they started this run on this machine still holds.
  session.machine.sandbox.mode =
    flags.sandbox ?? target?.project.choice.sandbox ?? session.machine.sandbox.mode;
  if (target?.project.choice.model === demoModel) await serveReplies(session.machine);
  return { session, run, input, target };
}

export async function goOn(steered: Steered, flags: FollowFlags): Promise<never> {
  const { session, run, input } = steered;
  if (!run.isOpen) return concludeEnded(session, run, flags);
  if (run.status.outcome === 'running') await checkReady(steered, input.run.settings);
  return follow(session, run.status.id, input.plan, flags);
}

export async function concludeEnded(
  { machine }: Session,
  run: DescribedRun,
  flags: FollowFlags,
): Promise<never> {
  const [status] = await Promise.all([
    fullStatus(machine, run),
    removeAbandonedWork(run.status.id),
  ]);
  return conclude(status, flags);
}

export async function signalAndFollow(
  steered: Steered,
  signal: string,
  argument: unknown,
  flags: FollowFlags,
): Promise<never> {
  const { session, run, input } = steered;
  const { id } = run.status;
  if (isUnattended(run)) await forgetWorker(session.access, id);
  await session.access.client.workflow
    .getHandle(id)
    .signal(signal, ...(argument === undefined ? [] : [argument]));
  return follow(session, id, input.plan, flags);
}

export function expectPause(run: DescribedRun, kinds: Pause['kind'][], what: string): void {
  const { status } = run;
  if (status.pause && kinds.includes(status.pause.kind)) return;
  throw new UserError(
    `${status.id} is not waiting for ${what}.\n\n${describeEnding(status, undefined, isInterrupted(run))}`,
  );
}

/** A missing key or sandbox is told now, and not as one more pause. Where another process does the work, its own count. */
export async function checkReady(
  { session, run }: Steered,
  { llm }: ProjectSettings,
): Promise<void> {
  if (!isUnattended(run)) return;
  chooseModel(llm, session.machine);
  await Promise.all([session.sandbox(), checkModels(llm, session.machine)]);
}
