import { getErrorMessage, UserError } from '../core/errors.ts';
import { findCommit, registerBase, selectBase } from '../git/base-branch.ts';
import { readTarget, stackOn, type Target, writeTarget } from '../git/run-folder.ts';
import type { AfterResult } from '../workflows/contract.ts';
import { readMergeRequest } from './base.ts';
import { openRunStore } from './documents.ts';
import { findRun, readRun, type RunRecord } from './records.ts';
import type { Session } from './session.ts';
import { ensureDelivered } from './status.ts';

// `run --after`. The run's workflow waits for a signal, which the process that follows it sends,
// since only this machine can read the earlier run's branch.

/** Finds the run that a new one is to come after, and its repository. */
export async function findEarlierRun(
  { access }: Session,
  name: string,
): Promise<{ id: string; repo: string }> {
  const run = await findRun(access.client, name);
  const { id, outcome } = run.status;
  const target = await readTarget(id);
  if (!target) throw new UserError(`${id} was started from another TROUPE_HOME.`);
  if (!run.isOpen && outcome !== 'green')
    throw new UserError(`${id} has ended as ${outcome}, and --after needs a green run.`);
  return { id, repo: target.repo };
}

/** Whether the run comes after one that has yet to end. */
export async function isWaitingForEarlierRun(
  { access }: Session,
  { summary: { after } }: RunRecord,
): Promise<boolean> {
  if (after === undefined) return false;
  const earlier = await readRun(access.client, after);
  return !!earlier && (earlier.isOpen || !!(await readMergeRequest(after))?.isPending);
}

/** Starts the run on the branch of the one that it came after, or pauses it if that is not green. */
export async function startAfterEarlierRun(session: Session, run: RunRecord): Promise<void> {
  const result = await importEarlierBranch(session, run).then(
    (base): AfterResult => ({ base }),
    (error: unknown): AfterResult => ({ error: getErrorMessage(error) }),
  );
  await session.access.client.workflow.getHandle(run.status.id).signal('after', result);
}

async function importEarlierBranch({ access, machine }: Session, run: RunRecord): Promise<string> {
  const { id, after = '' } = run.summary;
  const earlier = await findRun(access.client, after);
  const { outcome, branch, commit } = await ensureDelivered(machine, earlier);
  const target = (await readTarget(after)) as Target;
  if (outcome !== 'green' || !commit) {
    throw new UserError(
      `This run comes after ${after}, which ended as ${outcome}. It can start once that is green: \`troupe retry ${after} --from STEP\`.`,
    );
  }
  const tip = (await findCommit(target.repo, `refs/heads/${branch}`)) ?? commit;
  const { baseBranch, stack } = stackOn(after, target);
  const base = await registerBase(await openRunStore(machine, run), id, tip, stack);
  await selectBase(id, base);
  await writeTarget(id, { ...((await readTarget(id)) as Target), baseBranch });
  return base;
}
