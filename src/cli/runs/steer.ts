import { UserError } from '../../core/errors.ts';
import { maxReplyLength } from '../../core/replies.ts';
import { mask } from '../../core/secrets.ts';
import { cancelRun } from '../../runs/cancel.ts';
import { findRun } from '../../runs/records.ts';
import { tellGithubOfCancel } from '../github/cancelled.ts';
import { type FollowFlags, runAndText } from './flags.ts';
import { expectText, openRun } from './session.ts';
import {
  checkReady,
  concludeEnded,
  expectPause,
  goOn,
  openSteered,
  signalAndFollow,
} from './steered.ts';

export async function resume(typed: string | undefined, flags: FollowFlags): Promise<void> {
  await goOn(await openSteered(typed, flags), flags);
}

export async function approve(typed: string | undefined, flags: FollowFlags): Promise<void> {
  const steered = await openSteered(typed, flags);
  expectPause(steered.run, ['approval'], 'an approval');
  await checkReady(steered, steered.input.run.settings);
  await signalAndFollow(steered, 'approve', undefined, flags);
}

export async function reply(
  signal: 'reject' | 'answer',
  first: string | undefined,
  second: string | undefined,
  flags: FollowFlags,
): Promise<void> {
  const [typed, text] = runAndText(signal, first, second);
  if (text.length > maxReplyLength)
    throw new UserError(`That is too long to pass on: the limit is ${maxReplyLength} characters.`);
  const steered = await openSteered(typed, flags);
  if (typed === undefined) await expectText(steered.session, signal, text);
  if (signal === 'reject') expectPause(steered.run, ['approval'], 'an approval');
  else expectPause(steered.run, ['question'], 'an answer');
  await checkReady(steered, steered.input.run.settings);
  await signalAndFollow(steered, signal, mask(text), flags);
}

export async function cancel(typed: string | undefined, flags: FollowFlags): Promise<void> {
  const { session, run } = await openRun(typed);
  const { client } = session.access;
  const { id, outcome } = run.status;
  if (!run.isOpen && outcome !== 'cancelled')
    throw new UserError(`${id} has already ended as ${outcome}.`);
  if (run.isOpen) await cancelRun(client, run);
  const ended = await findRun(client, id);
  await tellGithubOfCancel(ended);
  await concludeEnded(session, ended, flags);
}
