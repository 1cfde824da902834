import { createInterface } from 'node:readline/promises';
import { toPrintable } from '../../core/printable.ts';
import { isYes } from '../../core/replies.ts';
import type { Outcome, Pause, PersonReply, RunStatus } from '../../core/run.ts';
import { continueInBackground } from '../../runs/background.ts';
import { readDocument } from '../../runs/documents.ts';
import { RunFollower, type RunListener } from '../../runs/follow.ts';
import { announce } from '../../runs/notifications.ts';
import { findRun, isPaused } from '../../runs/records.ts';
import type { ActiveRun, Session } from '../../runs/session.ts';
import { isWorkflowFailure } from '../../runs/workflow-failure.ts';
import { exit, exitCodes, exitOnInterrupt, printJson, printNotice } from '../output.ts';
import { getCommandName, insertCommandName } from '../view/command-name.ts';
import { describeEnding } from '../view/describe.ts';
import { openRunView } from '../view/run-view.ts';
import type { FollowFlags } from './flags.ts';

export interface FollowOptions extends FollowFlags {
  /** The command fails unless the run ends up merged. */
  mustMerge?: true;
}

const exitCodeByOutcome: Record<Outcome, number> = {
  green: exitCodes.success,
  untested: exitCodes.success,
  red: exitCodes.failure,
  stopped: exitCodes.failure,
  cancelled: exitCodes.failure,
  paused: exitCodes.paused,
  running: exitCodes.interrupted,
};

/** Shows a run until it ends or needs a person who is not here, and exits with its outcome. */
export async function followAndExit(active: ActiveRun, flags: FollowOptions): Promise<never> {
  if (flags.detach) await detachAndExit(active, flags);
  const { session, id, plan } = active;
  const view = openRunView({ stream: process.stderr, plan, uiUrl: session.access.getUiUrl(id) });
  let latest: RunStatus | undefined;
  let changed = new AbortController();
  const listener: RunListener = {
    onStatus(status) {
      changed.abort();
      latest = status;
      view.status(status);
    },
    onProgress: view.progress,
    onNotice: (text) =>
      view.progress({ kind: 'notice', key: 'start', run: id, text: insertCommandName(text) }),
  };
  const follower = new RunFollower(session, id, listener, active.worker);

  exitOnInterrupt(() => {
    view.close();
    if (flags.json && latest) printJson(latest);
    console.error(
      `\nInterrupted, and nothing is lost. To continue:\n${getCommandName()} resume ${id}`,
    );
  });

  let status: RunStatus;
  const announceIfInCharge = async (): Promise<void> => {
    const settings = { ...session.machine.notify, desktop: false };
    if (follower.isInCharge) await announce(settings, status, printNotice);
  };
  try {
    status = await follower.waitForPauseOrEnd();
    await announceIfInCharge();
    while (canAskOnTerminal(status) || (flags.wait && canBeAnsweredElsewhere(status))) {
      view.pause();
      if (status.pause?.kind === 'failure') await follower.stopWorking();
      changed = new AbortController();
      // The run is followed meanwhile, since the answer may come from another terminal or the Web
      // UI.
      const next = follower.waitForPauseOrEnd(status.revision);
      if (!canAskOnTerminal(status)) {
        const ending = describeEnding(status, process.stderr);
        console.error(`${ending}\n\nWaiting for that, or for a signal from the Web UI.`);
      } else if (!(await askOnTerminal(session, status, changed.signal))) break;
      status = await next;
      await announceIfInCharge();
    }
  } finally {
    view.close();
    await follower.close();
  }
  return exitWithStatus(status, flags);
}

/** Leaves the run to a background process. Returns if the run has no work to do. */
async function detachAndExit(active: ActiveRun, { json }: FollowFlags): Promise<void> {
  const { session, id } = active;
  const run = await findRun(session.access.client, id);
  if (!run.isOpen || isPaused(run)) return;
  continueInBackground(active);
  printNotice(
    `Run ${id} continues in the background. \`troupe status ${id}\` shows where it stands.`,
  );
  // No worker has seen the signal that ends its pause yet.
  if (json) printJson({ ...run.status, outcome: 'running', pause: null, reasons: [] });
  await exit();
}

export function exitWithStatus(
  status: RunStatus,
  { json, mustMerge }: FollowOptions,
): Promise<never> {
  console.error(`\n${describeEnding(status, process.stderr)}`);
  if (json) printJson(status);
  const code = exitCodeByOutcome[status.outcome];
  const isUnmerged = mustMerge && code === exitCodes.success && status.base?.state !== 'merged';
  return exit(isUnmerged ? exitCodes.failure : code);
}

/**
 * A failing workflow needs another version of troupe, so this process must not stay and hold the
 * run.
 */
function canBeAnsweredElsewhere(status: RunStatus): boolean {
  return status.outcome === 'paused' && !isWorkflowFailure(status);
}

function canAskOnTerminal({ pause }: RunStatus): boolean {
  const needsReply = pause?.kind === 'approval' || pause?.kind === 'question';
  return needsReply && process.stdin.isTTY && process.stderr.isTTY;
}

/**
 * Asks the user for the approval or the answer, until the run has `changed`. False if it stays
 * paused.
 */
async function askOnTerminal(
  session: Session,
  { id, pause }: RunStatus,
  changed: AbortSignal,
): Promise<boolean> {
  const { kind, message, document = 'diff' } = pause as Pause;
  const run = await findRun(session.access.client, id);
  if (kind === 'approval')
    console.error(`${toPrintable(await readDocument(session.machine, run, document))}\n`);
  console.error(toPrintable(message));

  const reply = await (kind === 'approval' ? askForApproval(changed) : askForAnswer(changed));
  console.error(changed.aborted ? 'That has been answered elsewhere.\n' : '');
  if (changed.aborted) return true;
  if (!reply) return false;
  const { replyToRun } = await import('../../runs/control.ts');
  await replyToRun(session, run, reply, {
    sandbox: session.machine.sandbox.mode,
    pause: pause?.id,
  });
  return true;
}

async function askForAnswer(signal: AbortSignal): Promise<PersonReply | undefined> {
  const text = await ask('Your answer, or Enter to decide later: ', signal);
  return text ? { kind: 'answer', text } : undefined;
}

async function askForApproval(signal: AbortSignal): Promise<PersonReply | undefined> {
  const answer = await ask(
    'Type y to approve, what to change to reject it, or Enter to decide later: ',
    signal,
  );
  if (isYes(answer)) return { kind: 'approve' };
  const isBareNo = /^(no?|reject)[.!]?$/i.test(answer);
  const text = isBareNo ? await ask('What should change? ', signal) : answer;
  return text ? { kind: 'reject', text } : undefined;
}

/** Reads one line. Ctrl-C and Ctrl-D give an empty one. */
async function ask(question: string, signal: AbortSignal): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([lines.question(question, { signal }).catch(() => ''), closed]);
  lines.close();
  return answer.trim();
}
