import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { getErrorMessage, UserError } from '../core/errors.ts';
import { fitsInHistory, maxReplyLength, maxToldLength } from '../core/replies.ts';
import type { Pause, PersonReply, RunStatus } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { Choice, ProjectSettings } from '../core/settings.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import { readTarget, type Target } from '../git/run-folder.ts';
import { checkModels, chooseModel } from '../models/choose.ts';
import type { RunInput } from '../workflows/contract.ts';
import { continueInBackground, listBackgroundProcesses } from './background.ts';
import { writeMergeRequest } from './base.ts';
import { demoModel, withDemoProvider } from './demo-replies.ts';
import { readHistory } from './history.ts';
import { readRequests } from './memo.ts';
import {
  type DescribedRun,
  findRun,
  isLocal,
  isPaused,
  readRun,
  type RunRecord,
} from './records.ts';
import { type ActiveRun, openSession, type Session, withSandboxMode } from './session.ts';
import { readFullStatus } from './status.ts';
import { isInterrupted, isUnattended, resetStickyQueue } from './takeover.ts';
import { deliverAcceptedWork } from './unfinished.ts';

// Tells, pauses, resumes, replies and cancels. After an action that returns an `ActiveRun`, a local
// run needs a process to work on it: a `RunFollower` in this one, or `continueInBackground`.

export type ContinueOptions = Pick<Choice, 'sandbox'>;

/** A run that is about to continue, in a session with the run's own sandbox mode. */
export interface LoadedRun extends ActiveRun {
  run: DescribedRun;
  input: RunInput;
  target: Target | undefined;
}

/** The run is not paused in the way that the action needs. */
export class NotWaitingError extends UserError {
  readonly status: RunStatus;
  readonly isInterrupted: boolean;

  constructor(run: RunRecord, action: string) {
    super(`${run.status.id} is not waiting for ${action}.`);
    this.status = run.status;
    this.isInterrupted = isInterrupted(run);
  }
}

const cancelTimeoutMilliseconds = 10_000;
const pollMilliseconds = 100;

/** Ends a pause that the user asked for, and checks that the run can continue here. */
export async function resumeRun(
  session: Session,
  run: DescribedRun,
  options: ContinueOptions = {},
): Promise<ActiveRun> {
  const loaded = await loadRun(session, run, options);
  // A request that only a background process has yet to record is not in the memo.
  const mayBePausing = listBackgroundProcesses().some(({ id }) => id === run.status.id);
  const isPausing = run.isOpen && (mayBePausing || readRequests(run.description.memo).isPausing);
  if (run.status.outcome === 'running' || isPausing) await checkCanWork(loaded);
  if (isPausing) await signalRun(loaded, 'resume');
  return loaded;
}

/**
 * Adds to the requirement of a run that is working or paused. The agents at work read it at their
 * next turn. A paused run stays paused.
 */
export async function tellRun(session: Session, run: DescribedRun, text: string): Promise<void> {
  const { id, outcome } = run.status;
  const ended = `To change its result: \`troupe revise ${id} "…"\``;
  if (!run.isOpen) throw new UserError(`${id} has ended as ${outcome}. ${ended}`);
  checkText(text);
  if (!fitsInHistory([...readRequests(run.description.memo).told, text]))
    throw new UserError(`A run can be told ${maxToldLength} characters in all, and that is more.`);
  await signalRun({ session, run, id }, 'tell', mask(text));
}

/** Asks a run to pause once the model calls in flight have returned. It does not wait for that. */
export async function pauseRun(session: Session, run: DescribedRun): Promise<void> {
  const { id, outcome } = run.status;
  if (!run.isOpen) throw new UserError(`${id} has already ended as ${outcome}.`);
  if (isPaused(run)) return;
  const loaded = await loadRun(session, run, {});
  await signalRun(loaded, 'pause');
  // Only a worker can record the pause.
  if (isUnattended(run)) continueInBackground(loaded, { now: true });
}

/**
 * Approves or rejects what a run waits on, or answers its question. `pause` is the id of the pause
 * that the person saw; the reply is refused if the run has moved on from it.
 */
export async function replyToRun(
  session: Session,
  run: DescribedRun,
  reply: PersonReply,
  options: ContinueOptions & { pause?: number } = {},
): Promise<ActiveRun> {
  const texts = reply.kind === 'approve' ? [] : [reply.text];
  texts.forEach(checkText);
  const loaded = await loadRun(session, run, options);
  if (reply.kind === 'answer') requirePause(run, ['question'], 'an answer');
  else requirePause(run, ['approval'], 'an approval');
  const { id } = run.status.pause as Pause;
  if (options.pause !== undefined && options.pause !== id)
    throw new NotWaitingError(run, 'that reply any longer');
  await checkCanWork(loaded);
  await signalRun(loaded, reply.kind, ...texts.map((text) => mask(text)), id);
  return loaded;
}

function checkText(text: unknown): void {
  if (typeof text !== 'string' || text.trim() === '')
    throw new UserError('There is no text to pass on.');
  if (text.length > maxReplyLength)
    throw new UserError(`That is too long to pass on: the limit is ${maxReplyLength} characters.`);
}

/** Cancels a run, puts its accepted work on a branch, and returns its final status. */
export async function cancelRun(session: Session, run: RunRecord): Promise<RunStatus> {
  const { client } = session.access;
  const { id, outcome } = run.status;
  if (!run.isOpen && outcome !== 'cancelled')
    throw new UserError(`${id} has already ended as ${outcome}.`);
  await writeMergeRequest(id, undefined);
  if (run.isOpen) await endWorkflow(client, run);
  const ended = await findRun(client, id);
  await session.publisher.reportCancellation(ended, session.notify);
  const { input } = await readHistory(client, id, ended.workflowRunId);
  if (ended.status.outcome === 'cancelled' && !input.run.github) {
    await deliverAcceptedWork(session.machine, ended).catch((error: unknown) =>
      session.notify(`The work could not be put on a branch: ${getErrorMessage(error)}`),
    );
  }
  return cleanUpEndedRun(session, ended);
}

/** Removes the checkouts that killed workers left, and returns the run's final status. */
export async function cleanUpEndedRun({ machine }: Session, run: RunRecord): Promise<RunStatus> {
  const [status] = await Promise.all([
    readFullStatus(machine, run),
    removeAbandonedWork(run.status.id),
  ]);
  return status;
}

/**
 * Cancels the workflow, or terminates it if no worker does so in time. A worker that was started
 * only to carry out the cancellation would also take up the interrupted stage.
 */
async function endWorkflow(client: Client, run: RunRecord): Promise<void> {
  const { id } = run.status;
  const workflow = client.workflow.getHandle(id);
  try {
    if (!isUnattended(run)) {
      await workflow.cancel();
      const deadline = performance.now() + cancelTimeoutMilliseconds;
      while (performance.now() < deadline && (await readRun(client, id))?.isOpen)
        await sleep(pollMilliseconds);
    }
    await workflow.terminate('troupe cancel');
  } catch (error) {
    const hasEnded = error instanceof WorkflowNotFoundError;
    if (!hasEnded) throw error;
  }
}

export async function loadRun(
  session: Session,
  run: DescribedRun,
  { sandbox }: ContinueOptions,
): Promise<LoadedRun> {
  const { id } = run.status;
  const [{ input }, target] = await Promise.all([
    readHistory(session.access.client, id, run.workflowRunId),
    readTarget(id),
  ]);
  if (isLocal(run) && !target) {
    throw new UserError(
      `${id} was started without --queue from another TROUPE_HOME, and can only continue there.`,
    );
  }
  // What the user allowed when they started this run on this machine still holds.
  const choice = target?.project.choice;
  let machine = withSandboxMode(session.machine, sandbox ?? choice?.sandbox);
  if (choice?.model === demoModel)
    machine = await withDemoProvider(machine, session.demoDelayMilliseconds);
  return { session: await openSession(session, machine), id, plan: input.plan, run, input, target };
}

export function requirePause(run: RunRecord, kinds: Pause['kind'][], action: string): void {
  const { pause } = run.status;
  if (!pause || !kinds.includes(pause.kind)) throw new NotWaitingError(run, action);
}

/**
 * Throws now for a missing key or sandbox, which would pause the run again. A worker elsewhere has
 * its own.
 */
export async function checkCanWork(
  { session, run, input }: LoadedRun,
  { llm }: ProjectSettings = input.run.settings,
): Promise<void> {
  if (!isUnattended(run)) return;
  chooseModel(llm, session.machine);
  await Promise.all([session.sandbox(), checkModels(llm, session.machine)]);
}

export async function signalRun(
  { session, run, id }: Pick<LoadedRun, 'session' | 'run' | 'id'>,
  signal: string,
  ...args: unknown[]
): Promise<void> {
  if (isUnattended(run)) await resetStickyQueue(session.access, id);
  await session.access.client.workflow
    .getHandle(id)
    .signal(signal, ...args)
    .catch((error: unknown) => {
      throw error instanceof WorkflowNotFoundError ? new UserError(`${id} has just ended.`) : error;
    });
}
