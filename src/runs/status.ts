import { existsSync } from 'node:fs';
import type { Execution, RunStatus } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { addSpending } from '../core/usage.ts';
import { readJournalledUsage } from '../engine/budget.ts';
import { findRewrittenBase, selectBase } from '../git/base-branch.ts';
import { deliver } from '../git/delivery.ts';
import { getStoreFolder, readTarget } from '../git/run-folder.ts';
import { listBackgroundProcesses } from './background.ts';
import { withBaseStatus } from './base.ts';
import { openRunStore } from './documents.ts';
import { toStatus } from './memo.ts';
import {
  type DescribedRun,
  hasOnlyScheduledWork,
  isLocal,
  isPaused,
  listRuns,
  type RunRecord,
} from './records.ts';
import { writeScreenshots } from './screenshots.ts';
import type { Session } from './session.ts';
import { isInterrupted, isUnattended } from './takeover.ts';
import { readWorkflowError, withWorkflowError } from './workflow-failure.ts';

// A run's status: its memo, completed with what only its store and its history can say.

export interface RunOverview {
  status: RunStatus;
  startedAt: Date;
  /** The run has work to do, and no process is doing it. */
  isInterrupted: boolean;
}

/** Reads where a run stands. */
export async function readOverview(session: Session, run: DescribedRun): Promise<RunOverview> {
  return toOverview(session, run, await readFullStatus(session.machine, run));
}

/** Lists the runs, newest first. Unlike `readOverview`, it delivers no branch. */
export async function listOverviews(session: Session): Promise<RunOverview[]> {
  const overviews: RunOverview[] = [];
  for (const run of await listRuns(session.access.client)) {
    const { status } = await withUnreportedSpending(session.machine, run);
    overviews.push(await toOverview(session, run, status));
  }
  return overviews;
}

/** Adds to a status whether the run is interrupted, or its workflow fails. */
export async function toOverview(
  { access }: Session,
  run: RunRecord | DescribedRun,
  recorded: RunStatus,
): Promise<RunOverview> {
  const status: RunStatus = isAboutToContinue(run)
    ? { ...recorded, outcome: 'running', pause: null, reasons: [] }
    : recorded;
  const { startedAt } = run;
  const error = 'description' in run ? await readWorkflowError(access.client, run) : undefined;
  return error === undefined
    ? {
        status: { ...status, waitingFor: findWait(run, status) },
        startedAt,
        isInterrupted: isInterrupted(run),
      }
    : { status: withWorkflowError(status, error), startedAt, isInterrupted: false };
}

/** Whether a paused run has its reply and a background process, which has yet to act on that. */
function isAboutToContinue(run: RunRecord | DescribedRun): boolean {
  const { id, outcome } = run.status;
  const hasSignal = outcome === 'paused' && 'description' in run && !isPaused(run);
  return hasSignal && listBackgroundProcesses().some((each) => each.id === id);
}

function findWait(
  run: RunRecord | DescribedRun,
  { id, outcome, after }: RunStatus,
): RunStatus['waitingFor'] {
  if (outcome !== 'running') return undefined;
  if (isInterrupted(run)) return 'worker';
  const isQueued = listBackgroundProcesses().some(
    (each) => each.id === id && each.state === 'queued',
  );
  if (isQueued && isUnattended(run)) return 'turn';
  if (after !== undefined) return 'run';
  return !isLocal(run) && 'description' in run && hasOnlyScheduledWork(run) ? 'worker' : undefined;
}

/** Reads the status with all that the run has spent, and with its branch. */
export async function readFullStatus(machine: MachineSettings, run: RunRecord): Promise<RunStatus> {
  const status = await ensureDelivered(machine, await withUnreportedSpending(machine, run));
  const screenshots = run.summary.stored.finishedAt ? await writeScreenshots(machine, run) : [];
  return withBaseStatus(screenshots.length > 0 ? { ...status, screenshots } : status);
}

/**
 * Adds, from their journals, the usage of the stages that have not ended and so have reported none.
 */
export async function withUnreportedSpending<Run extends RunRecord>(
  machine: MachineSettings,
  run: Run,
): Promise<Run> {
  const { id, stages } = run.status;
  const unfinished = [...stages.entries()].filter(
    ([index, { key, status }]) =>
      (status === 'running' || status === 'failed') &&
      !stages.slice(index + 1).some((later) => later.key === key),
  );
  if (unfinished.length === 0 || !existsSync(getStoreFolder(id))) return run;
  // With the remote out of reach, what has been reported is still worth showing.
  const store = await openRunStore(machine, run).catch(() => undefined);
  if (!store) return run;

  const executions = [...stages];
  let { spent } = run.summary;
  for (const [index, execution] of unfinished) {
    const numbers = listAttempts(stages, index).map((at) => run.summary.forgotten + at);
    const tips = await store.refs.list(...numbers.map((number) => `journals/${number}`));
    const { usage, unreported } = await readJournalledUsage(store, tips, execution.usage);
    executions[index] = { ...execution, usage };
    spent = addSpending(spent, unreported);
  }
  const summary = { ...run.summary, spent };
  return { ...run, summary, status: toStatus(summary, executions) };
}

/**
 * Lists the indexes of this execution and of the failed ones whose journals and usage it took over.
 */
function listAttempts(executions: Execution[], index: number): number[] {
  const earlier = executions
    .slice(0, index)
    .findLastIndex(({ key }) => key === executions[index]?.key);
  const isRetry = executions[earlier]?.status === 'failed' && executions[earlier].usage.calls === 0;
  return isRetry ? [...listAttempts(executions, earlier), index] : [index];
}

/**
 * Delivers the branch of a run that finished on another machine, which cannot reach the user's
 * repository.
 */
export async function ensureDelivered(
  machine: MachineSettings,
  run: RunRecord,
): Promise<RunStatus> {
  const { status } = run;
  const { base, commit, finishedAt } = run.summary.stored;
  const isCancelled = status.outcome === 'cancelled';
  if (status.branch !== null || (finishedAt === null && !isCancelled)) return status;
  const target = await readTarget(status.id);
  if (!target) return status;
  if (target.delivered?.tip === commit)
    return { ...status, branch: target.delivered.branch, commit: target.delivered.commit };
  if (finishedAt === null) return status;
  await selectBase(status.id, base);
  // The work has to be synced first.
  if (await findRewrittenBase(status.id)) return status;
  const store = await openRunStore(machine, run);
  return { ...status, ...(await deliver(store, status.id, commit, finishedAt)) };
}
