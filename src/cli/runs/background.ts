import { loadMachineSettings } from '../../pipeline/config/layers.ts';
import { openSession } from '../../runs/session.ts';
import { workInBackground } from '../../runs/work-in-background.ts';
import { terminal } from '../front-end.ts';
import { exit } from '../output.ts';
import type { FollowFlags } from './flags.ts';

/** The hidden command that `--detach` starts. What it prints goes to the run's background.log. */
export async function work(
  id: string,
  flags: Pick<FollowFlags, 'sandbox'> & { now?: boolean },
): Promise<void> {
  await workInBackground(await openSession(terminal, await loadMachineSettings()), id, flags);
  await exit();
}
