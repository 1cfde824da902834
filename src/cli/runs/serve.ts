import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import type { Client } from '@temporalio/client';
import { removeFolder } from '../../core/disk.ts';
import { getErrorMessage } from '../../core/errors.ts';
import { removeAbandonedWork } from '../../environment/checkout.ts';
import { getRunFolder, getRunsFolder, isRunId, readTarget } from '../../git/run-folder.ts';
import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { readRun } from '../../runs/records.ts';
import { startWorker } from '../../temporal/worker.ts';
import { exit, exitCodes } from '../exit.ts';
import { say } from '../say.ts';
import type { FollowFlags } from './flags.ts';
import { openSession } from './session.ts';

interface WorkerFlags extends Pick<FollowFlags, 'sandbox'> {
  queue: string;
  concurrency: number;
}

const hour = 3_600_000;

export async function serve({ queue, concurrency, sandbox }: WorkerFlags): Promise<void> {
  const machine = await loadMachineSettings();
  machine.sandbox.mode = sandbox ?? machine.sandbox.mode;
  const session = await openSession(machine);
  await session.sandbox();

  const outcomes = new Map<string, string>();
  const worker = await startWorker({
    ...session,
    queue,
    concurrency,
    onChange({ id, outcome, reasons }) {
      if (outcomes.get(id) !== outcome)
        say(`${id}: ${outcome}${reasons[0] ? `. ${reasons[0]}` : ''}`);
      if (outcome === 'running') outcomes.set(id, outcome);
      else outcomes.delete(id);
    },
  });

  const tidy = (): void =>
    void tidyHome(session.access.client).catch((error: unknown) =>
      say(`Could not tidy up: ${getErrorMessage(error)}`),
    );
  tidy();
  setInterval(tidy, hour);

  let draining = false;
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.on(signal, () => {
      if (draining) process.exit(exitCodes.interrupted);
      draining = true;
      say(
        'Finishing the stages under way. Another signal ends the worker at once, and loses nothing.',
      );
      worker.drain();
    });
  }
  say(`Serving the queue '${queue}', ${concurrency} stages at a time`);
  await Promise.race([
    worker.done,
    session.access.lost.then((error) => Promise.reject(error)),
  ]).finally(worker.removeWorktrees);
  await exit();
}

/** Removes what killed workers left, and this machine's copies of other machines' runs once they have ended. */
async function tidyHome(client: Client): Promise<void> {
  if (!existsSync(getRunsFolder())) return;
  for (const id of (await readdir(getRunsFolder())).filter(isRunId)) {
    await removeAbandonedWork(id);
    // A run that is being started here has no target yet either.
    const isCopy =
      !(await readTarget(id)) && Date.now() - (await stat(getRunFolder(id))).mtimeMs > hour;
    if (isCopy && !(await readRun(client, id))?.isOpen) await removeFolder(getRunFolder(id));
  }
}
