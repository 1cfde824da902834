import { UserError } from '../../core/errors.ts';
import type { RunStatus } from '../../core/run.ts';
import { readRequirement } from '../../pipeline/files.ts';
import { readMergeRequest } from '../../runs/base.ts';
import {
  cancelRun,
  cleanUpEndedRun,
  NotWaitingError,
  pauseRun,
  replyToRun,
  resumeRun,
  tellRun,
} from '../../runs/control.ts';
import { isPaused } from '../../runs/records.ts';
import type { ActiveRun } from '../../runs/session.ts';
import { isInterrupted } from '../../runs/takeover.ts';
import { exit, printJson, printNotice } from '../output.ts';
import { describeEnding } from '../view/describe.ts';
import {
  type FollowFlags,
  type RunFlags,
  type SpendFlags,
  toChoice,
  toFailingPolicy,
  toRunOptions,
} from './flags.ts';
import { exitWithStatus, followAndExit, type FollowOptions } from './follow.ts';
import { openRun, openRunWithText } from './open-run.ts';

// The commands that continue a run, follow it up, or end it.

export async function resume(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  if (!run.isOpen && !(await readMergeRequest(run.status.id))?.isPending)
    return exitWithStatus(await cleanUpEndedRun(session, run), flags);
  await follow(resumeRun(session, run, toChoice(flags)), flags);
}

export async function approve(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  await follow(replyToRun(session, run, { kind: 'approve' }, toChoice(flags)), flags);
}

export async function reply(
  kind: 'reject' | 'answer',
  first: string | undefined,
  second: string | undefined,
  flags: FollowFlags,
): Promise<void> {
  const { session, run, text } = await openRunWithText(kind, first, second);
  await follow(replyToRun(session, run, { kind, text }, toChoice(flags)), flags);
}

export async function retry(
  name: string | undefined,
  flags: SpendFlags & { from?: string },
): Promise<void> {
  const options = { choice: toChoice(flags), failing: toFailingPolicy(flags), from: flags.from };
  const { session, run } = await openRun(name);
  const { retryRun } = await import('../../runs/retry.ts');
  await follow(retryRun(session, run, options), flags);
}

export async function revise(
  first: string | undefined,
  second: string | undefined,
  flags: RunFlags,
): Promise<void> {
  if (flags.file !== undefined && second !== undefined)
    throw new UserError('Say what to change either in quotes or with --file, not both.');
  const { session, run, text } = await (flags.file === undefined
    ? openRunWithText('revise', first, second)
    : openRunWithText('revise', first, await readRequirement(flags.file)));
  const { reviseRun } = await import('../../runs/revise.ts');
  await follow(reviseRun(session, run, text, toRunOptions(flags)), flags);
}

export async function sync(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  const { syncRun } = await import('../../runs/sync.ts');
  await follow(syncRun(session, run, toChoice(flags)), flags);
}

export async function merge(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  const { mergeRun } = await import('../../runs/sync.ts');
  await follow(mergeRun(session, run, toChoice(flags)), { ...flags, mustMerge: true });
}

export async function tell(
  first: string | undefined,
  second: string | undefined,
  flags: FollowFlags,
): Promise<void> {
  const { session, run, text } = await openRunWithText('tell', first, second);
  const { id, outcome } = run.status;
  await tellRun(session, run, text);
  const when =
    outcome === 'paused' || isInterrupted(run) ? 'when the run continues' : 'at their next turn';
  await exitAfterRequest(`The agents of ${id} will read that ${when}.`, run.status, flags);
}

export async function pause(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  const { id } = run.status;
  await pauseRun(session, run);
  const text = isPaused(run)
    ? `${id} is paused already.`
    : `${id} will pause after the calls in flight. \`troupe resume ${id}\` continues it.`;
  await exitAfterRequest(text, run.status, flags);
}

function exitAfterRequest(text: string, status: RunStatus, { json }: FollowFlags): Promise<never> {
  printNotice(text);
  if (json) printJson(status);
  return exit();
}

export async function cancel(name: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(name);
  await exitWithStatus(await cancelRun(session, run), flags);
}

/**
 * Follows the run after an action. If the run was not waiting for the action, the error says where
 * it stands.
 */
async function follow(action: Promise<ActiveRun>, flags: FollowOptions): Promise<never> {
  const active = await action.catch((error: unknown) => {
    if (!(error instanceof NotWaitingError)) throw error;
    const { message, status, isInterrupted } = error;
    throw new UserError(`${message}\n\n${describeEnding(status, undefined, isInterrupted)}`);
  });
  return followAndExit(active, flags);
}
