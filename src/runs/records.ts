import {
  type Client,
  type WorkflowExecutionDescription,
  type WorkflowExecutionInfo,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { UserError } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { Execution, RunStatus } from '../core/run.ts';
import { toUsage } from '../core/usage.ts';
import { findName } from '../pipeline/names.ts';
import type { RunMemo, RunSummary } from '../workflows/contract.ts';

// Reads runs from their workflows' memos, which needs no worker.

export const workflowType = 'troupeRun';
/** The same in `PendingActivityState` and `PendingWorkflowTaskState`. */
const scheduledState = 1;

export interface RunRecord {
  summary: RunSummary;
  status: RunStatus;
  queue: string;
  startedAt: Date;
  isOpen: boolean;
}

export interface DescribedRun extends RunRecord {
  description: WorkflowExecutionDescription;
}

export function localQueueOf(id: string): string {
  return `troupe-run-${id}`;
}

/** True of a run that the command which follows it works on, and not a worker. */
export function isLocal({ queue, status }: RunRecord): boolean {
  return queue === localQueueOf(status.id);
}

/** True of a pending activity or workflow task that no worker has taken. */
export function isWaiting(task: { state?: number | null }): boolean {
  return task.state === scheduledState;
}

/** Whether `place`, as a person typed it, is this execution's key or the name of its stage. */
export function isAt(place: string, { key, name }: Execution): boolean {
  return findName(place, [key, name]) !== undefined;
}

export function keysOf(executions: Execution[]): string[] {
  return [...new Set(executions.map(({ key }) => key))];
}

export function statusOf(summary: RunSummary, stages: Execution[]): RunStatus {
  const {
    id,
    title,
    revision,
    outcome,
    reasons,
    pause,
    repo,
    branch,
    commit,
    pullRequest,
    tests,
    spent,
  } = summary;
  return {
    id,
    outcome,
    reasons,
    repo,
    branch,
    commit,
    pullRequest,
    tests,
    usage: toUsage(spent),
    stages,
    title,
    pause,
    revision,
  };
}

export async function readRun(client: Client, id: string): Promise<DescribedRun | undefined> {
  try {
    const description = await client.workflow.getHandle(id).describe();
    return description.type === workflowType
      ? { ...recordOf(description), description }
      : undefined;
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    throw error;
  }
}

/** Newest first. */
export async function listRuns(client: Client): Promise<RunRecord[]> {
  // Temporal's list lags a little behind the runs that are changing.
  const runs = await Promise.all(
    (await listed(client)).map((run) => (run.isOpen ? readRun(client, run.status.id) : run)),
  );
  return runs.filter((run) => run !== undefined);
}

async function listed(client: Client): Promise<RunRecord[]> {
  const latest = new Map<string, WorkflowExecutionInfo>();
  for await (const info of client.workflow.list({
    query: `WorkflowType = '${workflowType}'`,
    pageSize: 1000,
  })) {
    // A run that continued as new, or was sent back, has had several workflows.
    if (info.startTime > (latest.get(info.workflowId)?.startTime ?? new Date(0)))
      latest.set(info.workflowId, info);
  }
  return [...latest.values()]
    .map(recordOf)
    .sort((a, b) => b.startedAt.getTime() - a.startedAt.getTime());
}

/** Takes an id, its start or its end. */
export async function findRun(client: Client, typed: string): Promise<DescribedRun> {
  const exact = await readRun(client, typed);
  if (exact) return exact;
  const matches = await idsMatching(client, typed);
  if (matches.length > 1) {
    throw new UserError(
      `'${typed}' could be any of these runs: ${matches.slice(0, 10).join(', ')}. Give more of the id.`,
    );
  }
  const run = matches[0] && (await readRun(client, matches[0]));
  if (!run) throw noSuchRun(typed);
  return run;
}

/** The latest run on a repository in this folder or, if there is none, the latest of all. */
export async function latestRun(client: Client, folder: string): Promise<DescribedRun> {
  const runs = await listed(client);
  const latest = runs.find(({ status }) => isWithin(status.repo, folder)) ?? runs[0];
  if (!latest) throw noSuchRun(undefined);
  return findRun(client, latest.status.id);
}

export async function idsMatching(client: Client, typed: string): Promise<string[]> {
  return (await listed(client))
    .map(({ status }) => status.id)
    .filter((id) => id.startsWith(typed) || id.endsWith(`-${typed}`));
}

export function noSuchRun(typed: string | undefined): UserError {
  if (!typed) return new UserError('There are no runs yet. Start one with `troupe run "…"`.');
  return new UserError(`There is no run '${typed}'. \`troupe list\` shows the runs.`);
}

function recordOf(info: Omit<WorkflowExecutionInfo, 'raw'>): RunRecord {
  const memo = info.memo as RunMemo;
  const executions = executionsIn(memo);
  const ending = info.status.name;
  const facts = {
    queue: info.taskQueue,
    startedAt: info.startTime,
    isOpen: ending === 'RUNNING' || ending === 'CONTINUED_AS_NEW',
  };
  if (facts.isOpen || !['running', 'paused'].includes(memo.troupe.outcome)) {
    return { ...facts, summary: memo.troupe, status: statusOf(memo.troupe, executions) };
  }

  // The workflow was ended from outside, and had no chance to record that.
  const reason =
    ending === 'TERMINATED'
      ? 'The run was cancelled'
      : `Its workflow ended as ${ending} in Temporal`;
  const summary: RunSummary = {
    ...memo.troupe,
    revision: memo.troupe.revision + 1,
    outcome: 'cancelled',
    pause: null,
    reasons: [reason],
  };
  const cutShort = {
    status: 'failed',
    note: 'cancelled',
    endedAt: info.closeTime?.getTime() ?? null,
  } as const;
  const ended = executions.map((execution) =>
    execution.status === 'running' ? { ...execution, ...cutShort } : execution,
  );
  return { ...facts, summary, status: statusOf(summary, ended) };
}

function executionsIn(memo: RunMemo): Execution[] {
  const pages = Object.keys(memo)
    .flatMap((key) => /^stages-(\d+)$/.exec(key)?.[1] ?? [])
    .map(Number);
  return pages.sort((a, b) => a - b).flatMap((page) => memo[`stages-${page}`] ?? []);
}
