import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { UserError } from '../core/errors.ts';
import { maxReplyLength } from '../core/replies.ts';
import type { Pause, PersonReply, RunStatus } from '../core/run.ts';
import { mask } from '../core/secrets.ts';
import type { Choice, ProjectSettings } from '../core/settings.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import { readTarget, type Target } from '../git/run-folder.ts';
import { checkModels, chooseModel } from '../models/choose.ts';
import type { RunInput } from '../workflows/contract.ts';
import { writeMergeRequest } from './base.ts';
import { demoModel, withDemoProvider } from './demo-replies.ts';
import { readHistory } from './history.ts';
import { type DescribedRun, findRun, isLocal, readRun, type RunRecord } from './records.ts';
import { type ActiveRun, openSession, type Session, withSandboxMode } from './session.ts';
import { readFullStatus } from './status.ts';
import { isInterrupted, isUnattended, resetStickyQueue } from './takeover.ts';

// Resumes, approves, rejects, answers and cancels. A local run then needs a process that works on
// it: a `RunFollower` in this one, or one of `RunProcesses`.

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

/** Checks that an interrupted run can continue here. */
export async function resumeRun(
  session: Session,
  run: DescribedRun,
  options: ContinueOptions = {},
): Promise<ActiveRun> {
  const loaded = await loadRun(session, run, options);
  if (run.status.outcome === 'running') await checkCanWork(loaded);
  return loaded;
}

/** Approves or rejects what a run waits on, or answers its question. */
export async function replyToRun(
  session: Session,
  run: DescribedRun,
  reply: PersonReply,
  options: ContinueOptions = {},
): Promise<ActiveRun> {
  const texts = reply.kind === 'approve' ? [] : [reply.text];
  if (texts.some((text) => text.length > maxReplyLength))
    throw new UserError(`That is too long to pass on: the limit is ${maxReplyLength} characters.`);
  const loaded = await loadRun(session, run, options);
  if (reply.kind === 'answer') requirePause(run, ['question'], 'an answer');
  else requirePause(run, ['approval'], 'an approval');
  await checkCanWork(loaded);
  await signalRun(loaded, reply.kind, ...texts.map((text) => mask(text)));
  return loaded;
}

/** Cancels a run, and returns its status once it has ended. */
export async function cancelRun(session: Session, run: RunRecord): Promise<RunStatus> {
  const { client } = session.access;
  const { id, outcome } = run.status;
  if (!run.isOpen && outcome !== 'cancelled')
    throw new UserError(`${id} has already ended as ${outcome}.`);
  await writeMergeRequest(id, undefined);
  if (run.isOpen) await endWorkflow(client, run);
  const ended = await findRun(client, id);
  await session.publisher.reportCancellation(ended, session.notify);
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
  { session, run, id }: LoadedRun,
  signal: string,
  ...args: unknown[]
): Promise<void> {
  if (isUnattended(run)) await resetStickyQueue(session.access, id);
  await session.access.client.workflow.getHandle(id).signal(signal, ...args);
}
