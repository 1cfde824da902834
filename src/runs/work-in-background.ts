import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '../core/errors.ts';
import { mask } from '../core/secrets.ts';
import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { isWaitingForEarlierRun } from './after.ts';
import { setOwnState, takeTurn } from './background.ts';
import { type ContinueOptions, loadRun } from './control.ts';
import { RunFollower } from './follow.ts';
import { announce } from './notifications.ts';
import { type DescribedRun, findRun, isLocal, isPaused, readRun } from './records.ts';
import type { Session } from './session.ts';
import { findOwnerPid, lockRun } from './takeover.ts';

const pollMilliseconds = 500;

/**
 * The life of a process that `continueInBackground` started: it waits for its turn, works on the
 * run until that ends or pauses, and tells the user.
 */
export async function workInBackground(
  parent: Session,
  id: string,
  options: ContinueOptions & { now?: boolean },
): Promise<void> {
  const { access, machine, notify } = parent;
  const run = await findRun(access.client, id);
  let follower: RunFollower | undefined;
  try {
    const { session } = await loadRun(parent, run, options);
    const lost = access.lost.then((error) => Promise.reject(error));
    if (!(await Promise.race([waitForTurn(session, run, options.now), lost]))) return;
    follower = new RunFollower(session, id, {
      onStatus: () => undefined,
      onProgress: (event) => event.kind === 'notice' && notify(event.text),
      onNotice: notify,
    });
    const status = await follower.waitForPauseOrEnd();
    // The next command should find the run free, however long the notification takes.
    await follower.stopWorking();
    setOwnState(id, 'aside');
    await announce(machine.notify, status, notify);
  } catch (error) {
    const reasons = [mask(getErrorMessage(error))];
    await announce(machine.notify, { ...run.status, outcome: 'running', reasons }, notify);
    throw error;
  } finally {
    await follower?.close();
  }
}

/** Returns false if the run has ended or paused meanwhile, in another process's hands. */
async function waitForTurn(session: Session, first: DescribedRun, now = false): Promise<boolean> {
  const { id } = first.status;
  // Workers have their own limit.
  if (!isLocal(first)) {
    setOwnState(id, 'aside');
    return true;
  }
  for (let run: DescribedRun | undefined = first; ;) {
    if (!run?.isOpen || isPaused(run)) return false;
    const isBlocked =
      findOwnerPid(id) !== undefined || (!now && (await isWaitingForEarlierRun(session, run)));
    // Read each time, so that a changed limit applies to the runs that are waiting.
    const { background } = await loadMachineSettings().catch(() => session.machine);
    if (isBlocked) setOwnState(id, 'aside');
    else if (takeTurn(id, now ? Infinity : background.max_runs)) {
      if (lockRun(id)) return true;
      setOwnState(id, 'aside');
    }
    await sleep(pollMilliseconds);
    const last: DescribedRun = run;
    run = await readRun(session.access.client, id).catch(() => last);
  }
}
