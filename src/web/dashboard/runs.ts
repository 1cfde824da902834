import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Plan } from '../../core/plan.ts';
import type { RunStatus } from '../../core/run.ts';
import { getRunFolder } from '../../git/run-folder.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import { builtInStages, listAllStages } from '../../registry/index.ts';
import { readHistory } from '../../runs/history.ts';
import { readRequests } from '../../runs/memo.ts';
import {
  countWorkflows,
  type DescribedRun,
  queryRuns,
  type RunRecord,
} from '../../runs/records.ts';
import type { Session } from '../../runs/session.ts';
import { readFullStatus, type RunOverview, toOverview } from '../../runs/status.ts';
import type { RunDetail, RunRow } from './api.ts';

/** The list compares only this many of the latest finished runs with their base branches. */
const maxCompared = 100;
const maxListWaitMilliseconds = 150;
const sweepMilliseconds = 60_000;
/** How long a full status is reused if nothing is seen to change. */
const maxAgeMilliseconds = { working: 1000, idle: 60_000 };
/** Temporal's list lags a little, and its clock may differ from this machine's. */
const overlapMilliseconds = 10_000;

interface Reading {
  stamp: string;
  status: Promise<RunStatus>;
  /** The result of this reading or, until that is there, of the one before. */
  latest: RunStatus | undefined;
}

/** Reads runs for a page that asks several times a second, so it repeats only cheap work. */
export class RunReader {
  private readonly runs = new Map<string, RunRecord>();
  private workflowCount = 0;
  private sweptAt = Date.now();
  private updatedAt = 0;
  private listing: Promise<RunRow[]> | undefined;
  private readonly readings = new LRUCache<string, Reading>({ max: 1000 });
  private readonly plans = new LRUCache<string, Plan>({ max: 100 });
  private readonly inBackground = pLimit(2);

  constructor(private readonly session: Session) {}

  /** Lists the runs, newest first. */
  list(): Promise<RunRow[]> {
    return (this.listing ??= this.readRows().finally(() => (this.listing = undefined)));
  }

  async readDetail(run: DescribedRun): Promise<RunDetail> {
    const [status, plan] = await Promise.all([this.readStatus(run).status, this.readPlan(run)]);
    const { base, commit, documents } = run.summary.stored;
    const labels = listAllStages(plan.customStages).map(({ name, label, category }) => [
      name,
      { label, category },
    ]);
    return {
      ...toRow(await toOverview(this.session, run, status)),
      ...readRequests(run.description.memo),
      stages: status.stages.map((each) => ({ ...each, result: formatVerdict(each) })),
      plan: { source: plan.source, steps: plan.steps },
      stageLabels: Object.fromEntries(labels),
      documents,
      diffVersion: [base, commit, status.outcome === 'cancelled'].join('-'),
      isOpen: run.isOpen,
      historyUrl: this.session.access.getUiUrl(status.id),
    };
  }

  private async readRows(): Promise<RunRow[]> {
    const runs = await this.updateRuns();
    const compared = runs.filter(({ isOpen }) => !isOpen).slice(0, maxCompared);
    const readings = [...runs.filter(({ isOpen }) => isOpen), ...compared].map(
      (run) => this.readStatus(run, this.inBackground).status,
    );
    await Promise.race([Promise.all(readings), sleep(maxListWaitMilliseconds)]);
    const rows = await Promise.all(
      runs.map(async (run) => {
        const latest = this.readings.get(run.status.id)?.latest;
        const status = latest?.revision === run.status.revision ? latest : run.status;
        return toRow(await toOverview(this.session, run, status));
      }),
    );
    return rows.sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
  }

  /** After the first time, asks only for the runs that are open or have just closed. */
  private async updateRuns(): Promise<RunRecord[]> {
    const { client } = this.session.access;
    const now = Date.now();
    const openSince = this.updatedAt ? new Date(this.updatedAt - overlapMilliseconds) : undefined;
    const [count, found] = await Promise.all([
      countWorkflows(client),
      queryRuns(client, { openSince }),
    ]);
    for (const run of found) this.runs.set(run.status.id, run);
    // A deletion lowers the count, unless another run started at the same time.
    if (count < this.workflowCount || now - this.sweptAt > sweepMilliseconds) {
      this.sweptAt = now;
      this.dropDeletedRuns().catch(() => undefined);
    }
    [this.workflowCount, this.updatedAt] = [count, now];
    return [...this.runs.values()].sort((a, b) => b.startedAt.getTime() - a.startedAt.getTime());
  }

  /** This needs the whole list, so no request waits for it. */
  private async dropDeletedRuns(): Promise<void> {
    const missing = new Map(this.runs);
    for (const { status } of await queryRuns(this.session.access.client)) missing.delete(status.id);
    for (const [id, run] of missing) if (this.runs.get(id) === run) this.runs.delete(id);
  }

  /** Reads the full status, which takes several calls of git, only if it may have changed. */
  private readStatus(
    run: RunRecord,
    schedule = (read: () => Promise<RunStatus>): Promise<RunStatus> => read(),
  ): Reading {
    const { id, revision, repo, outcome } = run.status;
    const known = this.readings.get(id);
    const maxAge = maxAgeMilliseconds[outcome === 'running' ? 'working' : 'idle'];
    const folders = run.isOpen ? [] : [getRunFolder(id), join(repo, '.git', 'refs', 'heads')];
    const stamp = [
      run.workflowRunId,
      revision,
      Math.floor((Date.now() - run.startedAt.getTime()) / maxAge),
      ...folders.map(readChangeTime),
    ].join();
    if (known?.stamp === stamp) return known;

    const read = async (): Promise<RunStatus> => {
      // A run whose store or repository is damaged is still shown.
      const status = await readFullStatus(this.session.machine, run).catch(() => run.status);
      return (reading.latest = status);
    };
    const reading: Reading = { stamp, status: schedule(read), latest: known?.latest };
    this.readings.set(id, reading);
    return reading;
  }

  private async readPlan({ status, workflowRunId }: RunRecord): Promise<Plan> {
    const plan =
      this.plans.get(workflowRunId) ??
      (await readHistory(this.session.access.client, status.id, workflowRunId)).input.plan;
    this.plans.set(workflowRunId, plan);
    return plan;
  }
}

function readChangeTime(folder: string): number | undefined {
  try {
    return statSync(folder).mtimeMs;
  } catch {
    return undefined;
  }
}

function toRow({ status: { stages, ...status }, startedAt, isInterrupted }: RunOverview): RunRow {
  const ends = stages.map(({ endedAt }) => endedAt ?? 0);
  // A sync starts a new workflow, but not a new run.
  const start = Math.min(startedAt.getTime(), stages[0]?.startedAt ?? Infinity);
  return {
    ...status,
    startedAt: new Date(start).toISOString(),
    endedAt: status.outcome === 'running' ? null : Math.max(startedAt.getTime(), ...ends),
    isInterrupted,
    working: stages
      .filter((execution) => execution.status === 'running')
      .map(({ name }) => builtInStages.find((stage) => stage.name === name)?.label ?? name),
  };
}
