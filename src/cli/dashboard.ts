import { loadMachineSettings } from '../pipeline/config/layers.ts';
import { openSession } from '../runs/session.ts';
import { openPrivateAddress } from './browser.ts';
import { terminal } from './front-end.ts';
import { startFromFlags } from './runs/start.ts';

/** Serves the dashboard until the user stops it, or stops the Temporal server. */
export async function serveDashboard(flags: { open: boolean }): Promise<void> {
  const [session, { startDashboard }] = await Promise.all([
    loadMachineSettings().then((machine) => openSession(terminal, machine)),
    import('../web/dashboard/server.ts'),
  ]);
  const { url } = await startDashboard(session, {
    folder: process.cwd(),
    start: (from, { requirement, ...given }) => startFromFlags(from, requirement, given),
  });
  console.log(`Dashboard running at: ${url}\nPress Ctrl+C to stop it. Runs continue without it.`);
  if (flags.open) await openPrivateAddress(url);
  throw await session.access.lost;
}
