import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { UserError } from '../core/errors.ts';
import { getHomeFolder } from '../core/paths.ts';
import { importBase, importBranchCommits } from '../git/base-branch.ts';
import { checkNothingIsInTheWay, fastForward } from '../git/fast-forward.ts';
import { mergeFiles } from '../git/rebase.ts';
import { readTarget, type Target } from '../git/run-folder.ts';
import { acquireProcessLock, releaseProcessLock } from '../temporal/process-lock.ts';
import { compareWithBase, type Comparison, readMergeRequest, writeMergeRequest } from './base.ts';
import { type ContinueOptions, loadRun } from './control.ts';
import { openRunStore } from './documents.ts';
import { restartAtSync } from './history.ts';
import { type DescribedRun, findRun } from './records.ts';
import type { ActiveRun, Session } from './session.ts';
import { ensureDelivered } from './status.ts';

// Brings a finished run up to date with the branch that it started from, and merges it. Only this
// machine moves the user's branch, and only on a request in the run's folder, never a workflow.

const lockPollMilliseconds = 50;
const oneAtATime = pLimit(1);

/**
 * Carries the run's work over to its base branch as that is now, and verifies it again. If it is up
 * to date, the run stays ended.
 */
export async function syncRun(
  session: Session,
  run: DescribedRun,
  options: ContinueOptions = {},
): Promise<ActiveRun> {
  const loaded = await loadRun(session, run, options);
  const target = await requireFinishedWork(loaded.session, run, 'sync');
  await writeMergeRequest(run.status.id, undefined);
  await startSyncIfNeeded(loaded.session, run, target, await compareWithBase(target));
  return loaded;
}

/**
 * Merges a green run that is up to date at once. Any other is synced first, and the process that
 * works on it then merges it if it is green. `base` in the run's status says how that went.
 */
export async function mergeRun(
  session: Session,
  run: DescribedRun,
  options: ContinueOptions = {},
): Promise<ActiveRun> {
  const loaded = await loadRun(session, run, options);
  const target = await requireFinishedWork(loaded.session, run, 'merge');
  const { repo, head, delivered } = target;
  const { name, state } = await compareWithBase(target);
  if (!name) {
    throw new UserError(
      `${run.status.id} started on no branch that ${repo} has now. Check out the branch to merge into.`,
    );
  }
  // Said now, and not after a sync that may take minutes. Another merge's files would look uncommitted.
  if (delivered && state !== 'merged')
    await withMergeLock(run.status.id, () =>
      checkNothingIsInTheWay(repo, name, head, delivered.commit),
    );
  await writeMergeRequest(run.status.id, { isPending: true });
  await continueMerge(loaded.session, run.status.id);
  return loaded;
}

/** Takes a pending merge one step further. Returns true if the run has to work again first. */
export function continueMerge(session: Session, id: string): Promise<boolean> {
  return withMergeLock(id, async () => {
    const run = await findRun(session.access.client, id);
    if (run.isOpen || !(await readMergeRequest(id))?.isPending) return run.isOpen;
    try {
      if (await syncOrMerge(session, run)) return true;
      await writeMergeRequest(id, undefined);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await writeMergeRequest(id, { error: error.message, revision: run.status.revision });
    }
    return false;
  });
}

/** Returns true if it started a sync. */
async function syncOrMerge(session: Session, run: DescribedRun): Promise<boolean> {
  const { id, outcome } = run.status;
  if (outcome === 'cancelled') throw new UserError('The run was cancelled.');
  const target = await requireFinishedWork(session, run, 'merge');
  const base = await compareWithBase(target);
  if (await startSyncIfNeeded(session, run, target, base)) return true;
  if (base.state === 'merged') return false;
  if (outcome !== 'green')
    throw new UserError(`Only a green result is merged, and ${id} is ${outcome}.`);
  if (!base.name || !target.delivered) throw new UserError('There is no branch to merge into.');
  await fastForward(target.repo, base.name, base.tip, target.delivered.commit);
  return false;
}

async function startSyncIfNeeded(
  session: Session,
  run: DescribedRun,
  target: Target,
  { name, tip, state }: Comparison,
): Promise<boolean> {
  const { id, outcome } = run.status;
  if (state === 'merged' || !tip) return false;
  const store = await openRunStore(session.machine, run);
  const work = await importBranchCommits(store, id, target);
  if (state === 'current' && !work && outcome !== 'cancelled') return false;

  const branch = name ?? 'HEAD';
  const onto = { ...(await importBase(store, id, tip, branch)), work };
  const { tree, conflicts } = await mergeFiles(store, onto, work ?? run.summary.stored.commit);
  if (conflicts.length === 0 && tree === (await store.getTree(onto.base)))
    throw new UserError(`${branch} already has all that ${id} changed.`);
  await restartAtSync(session.access.client, run, onto);
  return true;
}

async function requireFinishedWork(
  { machine }: Session,
  run: DescribedRun,
  command: string,
): Promise<Target> {
  const { id, outcome, pullRequest } = run.status;
  if (run.isOpen) throw new UserError(`${id} is ${outcome}. Let it end, then ${command} it.`);
  if (pullRequest) throw new UserError(`${id} ended in a pull request: ${pullRequest}`);
  await ensureDelivered(machine, run);
  const target = await readTarget(id);
  if (!target)
    throw new UserError(`${id} was started from another TROUPE_HOME: ${command} it there.`);
  if (!existsSync(target.repo)) throw new UserError(`The repository ${target.repo} is gone.`);
  return target;
}

/** Merges into one repository take turns, since two in one working tree would mix their files. */
async function withMergeLock<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
  const repo = (await readTarget(id))?.repo ?? '';
  const folder = join(getHomeFolder(), 'locks', createHash('sha1').update(repo).digest('hex'));
  mkdirSync(folder, { recursive: true });
  return oneAtATime(async () => {
    while (!acquireProcessLock(folder)) await sleep(lockPollMilliseconds);
    return work().finally(() => releaseProcessLock(folder));
  });
}
