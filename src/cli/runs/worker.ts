import { loadMachineSettings } from '../../pipeline/config/layers.ts';
import { type ServeOptions, serveQueue } from '../../runs/serve.ts';
import { openSession, withSandboxMode } from '../../runs/session.ts';
import { terminal } from '../front-end.ts';
import { exit, exitCodes, printNotice } from '../output.ts';
import type { FollowFlags } from './flags.ts';

export async function serve({
  queue,
  concurrency,
  sandbox,
}: ServeOptions & Pick<FollowFlags, 'sandbox'>): Promise<void> {
  const machine = withSandboxMode(await loadMachineSettings(), sandbox);
  const worker = await serveQueue(await openSession(terminal, machine), { queue, concurrency });

  let isDraining = false;
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.on(signal, () => {
      if (isDraining) process.exit(exitCodes.interrupted);
      isDraining = true;
      printNotice(
        'Finishing the running stages. Another signal ends the worker at once, and loses nothing.',
      );
      worker.drain();
    });
  }
  printNotice(`Serving the queue '${queue}', ${concurrency} stages at a time`);
  await worker.done;
  await exit();
}
