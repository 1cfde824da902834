import { createInterface } from 'node:readline/promises';
import { isYes } from '../../core/replies.ts';
import type { Pause, RunStatus } from '../../core/run.ts';
import { mask } from '../../core/secrets.ts';
import type { Session } from '../../runs/follow.ts';
import { findRun } from '../../runs/records.ts';
import { printable } from '../view/index.ts';
import { readDocument } from './documents.ts';

type Decision = [signal: 'approve'] | [signal: 'reject' | 'answer', text: string];

export function canAskInPlace({ pause }: RunStatus): boolean {
  return (
    process.stdin.isTTY &&
    process.stderr.isTTY &&
    (pause?.kind === 'approval' || pause?.kind === 'question')
  );
}

/** Puts a paused run's approval or question to the user, until the run has `movedOn`. False if it stays paused. */
export async function askInPlace(
  session: Session,
  { id, pause }: RunStatus,
  movedOn: AbortSignal,
): Promise<boolean> {
  const { client } = session.access;
  const { kind, message, document = 'diff' } = pause as Pause;
  if (kind === 'approval')
    console.error(
      `${printable(await readDocument(session, await findRun(client, id), document))}\n`,
    );
  console.error(printable(message));

  const decision = await (kind === 'approval' ? askForApproval(movedOn) : askForAnswer(movedOn));
  console.error(movedOn.aborted ? 'That has been settled elsewhere.\n' : '');
  if (movedOn.aborted) return true;
  if (!decision) return false;
  const [signal, text] = decision;
  await client.workflow.getHandle(id).signal(signal, ...(text ? [mask(text)] : []));
  return true;
}

async function askForAnswer(movedOn: AbortSignal): Promise<Decision | undefined> {
  const answer = await ask('Your answer, or Enter to decide later: ', movedOn);
  return answer ? ['answer', answer] : undefined;
}

async function askForApproval(movedOn: AbortSignal): Promise<Decision | undefined> {
  const answer = await ask(
    'Type y to approve, what to change to send it back, or Enter to decide later: ',
    movedOn,
  );
  if (isYes(answer)) return ['approve'];
  const why = /^(no?|reject)[.!]?$/i.test(answer)
    ? await ask('What should change? ', movedOn)
    : answer;
  return why ? ['reject', why] : undefined;
}

/** Ctrl-C and Ctrl-D give no answer. */
async function ask(question: string, signal: AbortSignal): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([
    terminal.question(question, { signal }).catch(() => ''),
    closed,
  ]);
  terminal.close();
  return answer.trim();
}
