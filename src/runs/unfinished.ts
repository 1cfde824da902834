import { existsSync } from 'node:fs';
import { syncStep } from '../core/plan.ts';
import type { Execution } from '../core/run.ts';
import type { MachineSettings } from '../core/settings.ts';
import { selectBase } from '../git/base-branch.ts';
import { deliver } from '../git/delivery.ts';
import { mergeFiles } from '../git/rebase.ts';
import { openStore, readTarget, writeTarget } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';
import type { RunRecord } from './records.ts';

// The work of a cancelled run. What the engine had accepted goes on a branch. What agents were still
// writing has passed no lock and no scan for secrets, so it is only in the run's diff.

/** Puts the accepted work on a branch. A branch that the run delivered earlier stays as it is. */
export async function deliverAcceptedWork(machine: MachineSettings, run: RunRecord): Promise<void> {
  const { id, stages } = run.status;
  const { stored } = run.summary;
  const found = await readTarget(id);
  if (!found || !existsSync(found.repo) || stored.commit === stored.base) return;
  if (found.delivered?.tip === stored.commit || stages.at(-1)?.key === syncStep.key) return;

  await selectBase(id, stored.base);
  await writeTarget(id, { ...((await readTarget(id)) ?? found), delivered: null });
  await deliver(await openStore({ ...stored, id }, machine), id, stored.commit, Date.now());
}

/** The run's commit. For a cancelled run it also holds the last snapshot of each agent at work. */
export async function readLatestWork(
  store: Store,
  { status, summary }: RunRecord,
): Promise<string> {
  let { commit } = summary.stored;
  if (status.outcome !== 'cancelled') return commit;
  const since = findStartOfUnfinishedWork(status.stages);
  // The work of a step that ran in parallel with an unfinished one waits to be joined.
  const folders = status.stages.flatMap(({ startedAt }, index) =>
    startedAt >= since ? [`journals/${summary.forgotten + index}`] : [],
  );
  if (folders.length === 0) return commit;
  for (const tip of (await store.refs.list(...folders)).values()) {
    const ancestor = await store.git(['rev-list', '--max-parents=0', tip]);
    const { tree } = await mergeFiles(store, { ancestor, base: commit }, tip);
    commit = await store.commit(tree, [commit], 'Unfinished work');
  }
  return commit;
}

/**
 * When the steps began that were cut off, or at which the run was paused. A retry continues the
 * journals of the executions that failed before it.
 */
export function findStartOfUnfinishedWork(executions: Execution[]): number {
  const lastStart = Math.max(...executions.map(({ startedAt }) => startedAt));
  const starts = executions
    .filter(({ status, endedAt }) => status === 'failed' && (endedAt ?? Infinity) >= lastStart)
    .filter(({ key }) => key !== syncStep.key)
    .map(({ key }) => {
      const own = executions.filter((execution) => execution.key === key);
      return own[own.findLastIndex(({ status }) => status !== 'failed') + 1]?.startedAt;
    });
  return Math.min(...starts.map((start) => start ?? Infinity));
}
