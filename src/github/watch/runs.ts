import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import type { Client } from '@temporalio/client';
import { countUsd } from '../../core/usage.ts';
import { getRunsFolder, readTarget } from '../../git/run-folder.ts';
import { type DescribedRun, readRun } from '../../runs/records.ts';
import { type GithubRun, readGithubRun } from '../github-run.ts';

/** A run that a watcher started. */
export interface WatchedRun extends DescribedRun {
  githubRun: GithubRun;
  /** The run's limit, in dollars. */
  budget: number;
  /** Dollars spent so far, with an estimate for tokens that have no price. */
  spent: number;
  /** Whether the run is working, or was told to continue and is waiting for a worker. */
  isActive: boolean;
}

export interface Limits {
  maxRuns: number;
  dailyBudget: number;
}

const dayMs = 86_400_000;

/** Reads the runs that watchers in this TROUPE_HOME started for one repository. */
export class WatchedRuns {
  private readonly ended = new Map<string, WatchedRun>();

  constructor(
    private readonly client: Client,
    private readonly idSuffix: string,
  ) {}

  async read(): Promise<WatchedRun[]> {
    const folders = existsSync(getRunsFolder()) ? await readdir(getRunsFolder()) : [];
    // Include finished runs that were deleted, because they still count against the daily budget.
    const ids = new Set([
      ...this.ended.keys(),
      ...folders.filter((id) => id.endsWith(this.idSuffix)),
    ]);
    const runs = await Promise.all(
      [...ids].map(async (id) => this.ended.get(id) ?? (await this.readOne(id)) ?? []),
    );
    return runs.flat();
  }

  private async readOne(id: string): Promise<WatchedRun | undefined> {
    const [githubRun, target, run] = await Promise.all([
      readGithubRun(id),
      readTarget(id),
      readRun(this.client, id),
    ]);
    if (!githubRun?.watched || !run) return undefined;
    const {
      isOpen,
      summary: { outcome, spent },
      description,
    } = run;
    const watched: WatchedRun = {
      ...run,
      githubRun,
      budget: target?.project.choice.budgetUsd ?? 0,
      spent: countUsd(spent),
      isActive: isOpen && (outcome === 'running' || Boolean(description.raw.pendingWorkflowTask)),
    };
    if (!isOpen) this.ended.set(id, watched);
    return watched;
  }
}

/**
 * Returns how many more runs may be active, and the dollars left in the daily budget. An active run
 * reserves its whole budget, so that the total cannot exceed the limit. Any other run counts with
 * what it spent, until 24 hours after its last stage.
 */
export function getRemainingCapacity(
  runs: WatchedRun[],
  { maxRuns, dailyBudget }: Limits,
  now = Date.now(),
): { runs: number; usd: number } {
  const reserved = runs.map(({ isActive, budget, spent, status, startedAt }) => {
    if (isActive) return Math.max(budget, spent);
    const lastWorked = Math.max(
      startedAt.getTime(),
      ...status.stages.map((stage) => stage.endedAt ?? stage.startedAt),
    );
    return now - lastWorked < dayMs ? spent : 0;
  });
  const active = runs.filter(({ isActive }) => isActive);
  return {
    runs: maxRuns - active.length,
    usd: reserved.reduce((left, usd) => left - usd, dailyBudget),
  };
}
