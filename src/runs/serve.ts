import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import type { Client } from '@temporalio/client';
import { removeFolder } from '../core/disk.ts';
import { getErrorMessage } from '../core/errors.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import { getRunFolder, getRunsFolder, isRunId, readTarget } from '../git/run-folder.ts';
import { createWorker, type RunningWorker } from '../temporal/worker.ts';
import { readRun } from './records.ts';
import type { Session } from './session.ts';

export interface ServeOptions {
  queue: string;
  /** How many stages may run at once. */
  concurrency: number;
}

const hour = 3_600_000;

/** Starts a worker for the runs on a queue. It reports each run's outcome as a notice. */
export async function serveQueue(
  session: Session,
  options: ServeOptions,
): Promise<Pick<RunningWorker, 'done' | 'drain'>> {
  const { access, notify } = session;
  await session.sandbox();

  const running = new Set<string>();
  const idle = await createWorker({ ...session, ...options });
  const worker = idle.start(({ id, outcome, reasons }) => {
    if (outcome !== 'running' || !running.has(id))
      notify(`${id}: ${outcome}${reasons[0] ? `. ${reasons[0]}` : ''}`);
    if (outcome === 'running') running.add(id);
    else running.delete(id);
  });

  const cleanUp = (): void =>
    void cleanUpHome(access.client).catch((error: unknown) =>
      notify(`Could not clean up: ${getErrorMessage(error)}`),
    );
  cleanUp();
  const timer = setInterval(cleanUp, hour);
  const stopped = Promise.race([worker.done, access.lost.then((error) => Promise.reject(error))]);
  const done = stopped.finally(() => {
    clearInterval(timer);
    return worker.removeWorktrees();
  });
  return { done, drain: worker.drain };
}

/**
 * Removes what killed workers left, and this machine's copies of other machines' runs once they
 * have ended.
 */
async function cleanUpHome(client: Client): Promise<void> {
  if (!existsSync(getRunsFolder())) return;
  for (const id of (await readdir(getRunsFolder())).filter(isRunId)) {
    await removeAbandonedWork(id);
    // A run that is being started here has no target yet either.
    const isCopy =
      !(await readTarget(id)) && Date.now() - (await stat(getRunFolder(id))).mtimeMs > hour;
    if (isCopy && !(await readRun(client, id))?.isOpen) await removeFolder(getRunFolder(id));
  }
}
