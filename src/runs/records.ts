import {
  type Client,
  type WorkflowExecutionDescription,
  type WorkflowExecutionInfo,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { UserError } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { Execution, RunStatus } from '../core/run.ts';
import { isRunId } from '../git/run-folder.ts';
import type { RunSummary } from '../workflows/contract.ts';
import { parseMemo, toStatus } from './memo.ts';

// Finds runs on the Temporal server, which needs no worker. Anyone can start a workflow of our
// type, for example from the Web UI. Such a workflow is not a run, and nothing here returns it.

export const workflowType = 'troupeRun';
/** The same in `PendingActivityState` and `PendingWorkflowTaskState`. */
const scheduledState = 1;
const maxListedIds = 10;

export interface RunRecord {
  summary: RunSummary;
  status: RunStatus;
  queue: string;
  startedAt: Date;
  isOpen: boolean;
  /** Temporal's id of the run's latest workflow. */
  workflowRunId: string;
}

export interface DescribedRun extends RunRecord {
  description: WorkflowExecutionDescription;
}

export function getLocalQueue(id: string): string {
  return `troupe-run-${id}`;
}

/** Whether the process that follows the run also works on it, in place of `troupe worker`. */
export function isLocal({ queue, status }: RunRecord): boolean {
  return queue === getLocalQueue(status.id);
}

/** Whether a pending activity or workflow task still waits for a worker. */
export function isScheduled(task: { state?: number | null }): boolean {
  return task.state === scheduledState;
}

/** A pending task means that a signal has come which the memo does not show yet. */
export function isPaused({ status, description }: DescribedRun): boolean {
  return status.outcome === 'paused' && !description.raw.pendingWorkflowTask;
}

/** Whether the run has work to do, and no worker has taken any of it. */
export function hasOnlyScheduledWork({ description: { raw } }: DescribedRun): boolean {
  const tasks = [
    ...(raw.pendingActivities ?? []),
    ...(raw.pendingWorkflowTask ? [raw.pendingWorkflowTask] : []),
  ];
  return tasks.length > 0 && tasks.every(isScheduled);
}

/** Whether any workflow has this id, be it a run or not. */
export async function isIdTaken(client: Client, id: string): Promise<boolean> {
  return (await describeWorkflow(client, id)) !== undefined;
}

/** Reads the run that has exactly this id. */
export async function readRun(client: Client, id: string): Promise<DescribedRun | undefined> {
  const latest = isRunId(id) ? await describeWorkflow(client, id) : undefined;
  if (!latest) return undefined;
  const record = toRecord(latest);
  if (record) return { ...record, description: latest };

  // Another workflow may have taken the id after the run ended.
  const [earlier] = await queryRuns(client, { id });
  const description = earlier && (await describeWorkflow(client, id, earlier.workflowRunId));
  return earlier && description && { ...earlier, description };
}

/** Lists the runs, newest first. */
export async function listRuns(client: Client): Promise<RunRecord[]> {
  // Temporal's list lags a little behind the runs that are changing.
  const runs = await Promise.all(
    (await queryRuns(client)).map((run) => (run.isOpen ? readRun(client, run.status.id) : run)),
  );
  return runs.filter((run) => run !== undefined);
}

/** Finds a run by its id, or by the start or the end of its id. */
export async function findRun(client: Client, name: string): Promise<DescribedRun> {
  const exact = await readRun(client, name);
  if (exact) return exact;
  // The id of a copy must not be taken for a short form of its original's id.
  if (await isIdTaken(client, name)) {
    throw new UserError(
      `'${name}' is a workflow that troupe did not start. Use Temporal's Web UI to end or delete it; \`troupe list\` shows the runs.`,
    );
  }
  const matches = await listMatchingIds(client, name);
  if (matches.length > 1) {
    throw new UserError(
      `'${name}' could be any of these runs: ${matches.slice(0, maxListedIds).join(', ')}. Give more of the id.`,
    );
  }
  const run = matches[0] && (await readRun(client, matches[0]));
  if (!run) throw new NoSuchRunError(name);
  return run;
}

/** Finds the latest run on a repository in this folder or, if there is none, the latest of all. */
export async function findLatestRun(client: Client, folder: string): Promise<DescribedRun> {
  const runs = await queryRuns(client);
  const latest = runs.find(({ status }) => isWithin(status.repo, folder)) ?? runs[0];
  if (!latest) throw new NoSuchRunError();
  return findRun(client, latest.status.id);
}

export async function listMatchingIds(client: Client, name: string): Promise<string[]> {
  return (await queryRuns(client))
    .map(({ status }) => status.id)
    .filter((id) => id.startsWith(name) || id.endsWith(`-${name}`));
}

interface WorkflowFilter {
  id?: string;
  /** Only those that are open, or closed after this time. */
  openSince?: Date;
}

/** Lists the workflows of our type. */
export function listWorkflows(
  client: Client,
  { id, openSince }: WorkflowFilter = {},
): AsyncIterable<WorkflowExecutionInfo> {
  const conditions = [
    `WorkflowType = '${workflowType}'`,
    id && `WorkflowId = '${id}'`,
    openSince && `(ExecutionStatus = 'Running' OR CloseTime > '${openSince.toISOString()}')`,
  ];
  return client.workflow.list({ query: conditions.filter(Boolean).join(' AND '), pageSize: 1000 });
}

export async function countWorkflows(client: Client): Promise<number> {
  return (await client.workflow.count(`WorkflowType = '${workflowType}'`)).count;
}

export class NoSuchRunError extends UserError {
  constructor(name?: string) {
    super(
      name
        ? `There is no run '${name}'. \`troupe list\` shows the runs.`
        : 'There are no runs yet. Start one with `troupe run "…"`.',
    );
  }
}

async function describeWorkflow(
  client: Client,
  id: string,
  workflowRunId?: string,
): Promise<WorkflowExecutionDescription | undefined> {
  try {
    return await client.workflow.getHandle(id, workflowRunId).describe();
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    throw error;
  }
}

/** Lists the runs as Temporal's list has them, newest first. */
export async function queryRuns(client: Client, filter?: WorkflowFilter): Promise<RunRecord[]> {
  const latest = new Map<string, RunRecord>();
  for await (const info of listWorkflows(client, filter)) {
    // A run that continued as new, or was restarted with `--from`, has had several workflows.
    if (info.startTime <= (latest.get(info.workflowId)?.startedAt ?? new Date(0))) continue;
    const record = toRecord(info);
    if (record) latest.set(info.workflowId, record);
  }
  return [...latest.values()].sort((a, b) => b.startedAt.getTime() - a.startedAt.getTime());
}

function toRecord(info: Omit<WorkflowExecutionInfo, 'raw'>): RunRecord | undefined {
  const memo = info.type === workflowType ? parseMemo(info.memo, info.workflowId) : undefined;
  if (!memo) return undefined;
  const state = info.status.name;
  const facts = {
    queue: info.taskQueue,
    startedAt: info.startTime,
    isOpen: state === 'RUNNING' || state === 'CONTINUED_AS_NEW',
    workflowRunId: info.runId,
  };
  if (facts.isOpen || !['running', 'paused'].includes(memo.summary.outcome))
    return { ...facts, summary: memo.summary, status: toStatus(memo.summary, memo.executions) };

  // The workflow was ended from outside, and had no chance to record that.
  const reason =
    state === 'TERMINATED' ? 'The run was cancelled' : `Its workflow ended as ${state} in Temporal`;
  const summary: RunSummary = {
    ...memo.summary,
    revision: memo.summary.revision + 1,
    outcome: 'cancelled',
    pause: null,
    reasons: [reason],
  };
  const endedAt = info.closeTime?.getTime() ?? null;
  const executions = memo.executions.map((execution): Execution =>
    execution.status === 'running'
      ? { ...execution, status: 'failed', note: 'cancelled', endedAt }
      : execution,
  );
  return { ...facts, summary, status: toStatus(summary, executions) };
}
