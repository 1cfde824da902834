import { openWatch } from '../../github/watch/serve.ts';
import { terminal } from '../front-end.ts';
import { exit, exitOnInterrupt, printNotice } from '../output.ts';
import { type RunFlags, toChoice } from './flags.ts';

interface WatchFlags extends RunFlags {
  label?: string;
  maxRuns: number;
  dailyBudget: number;
  interval: number;
  once?: boolean;
}

export async function watchRepository(flags: WatchFlags): Promise<void> {
  const { repo, label, maxRuns, dailyBudget } = flags;
  const options = { repo, label, maxRuns, dailyBudget, choice: toChoice(flags) };
  const watch = await openWatch(terminal, { ...options, folder: process.cwd() });

  process.on('exit', () => watch.stopProcesses());
  exitOnInterrupt(() =>
    printNotice('Stopped, and nothing is lost. The same command continues from here.'),
  );
  printNotice(
    `Watching ${watch.repo} for the label '${watch.label}'; runs at once: ${maxRuns}; daily budget: $${dailyBudget}`,
  );
  await (flags.once ? watch.pollUntilIdle() : watch.pollOnSchedule(flags.interval));
  await exit();
}
