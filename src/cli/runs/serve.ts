import { loadMachineSettings } from '../../pipeline/machine-settings.ts';
import { startWorker } from '../../temporal/worker.ts';
import { exit } from '../exit.ts';
import type { FollowFlags } from './flags.ts';
import { openSession, say } from './session.ts';

export async function serve({ queue, concurrency, sandbox }: FollowFlags & { queue: string; concurrency: number }): Promise<void> {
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
      if (outcomes.get(id) !== outcome) say(`${id}: ${outcome}${reasons[0] ? `. ${reasons[0]}` : ''}`);
      if (outcome === 'running') outcomes.set(id, outcome);
      else outcomes.delete(id);
    },
  });

  let draining = false;
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.on(signal, () => {
      if (draining) process.exit(130);
      draining = true;
      say('Finishing the stages under way. Another signal ends the worker at once, and loses nothing.');
      worker.drain();
    });
  }
  say(`Serving the queue '${queue}', ${concurrency} stages at a time`);
  await Promise.race([worker.done, session.access.lost.then((error) => Promise.reject(error))]).finally(worker.removeWorktrees);
  await exit(0);
}
