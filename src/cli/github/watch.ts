import { once } from 'node:events';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { openGithub } from '../../github/api/client.ts';
import { readWritableRepo } from '../../github/prepare.ts';
import {
  deleteOldPolls,
  ensureSchedule,
  getWatchName,
  runExclusively,
} from '../../github/watch/schedule.ts';
import { Watcher } from '../../github/watch/watcher.ts';
import { checkModels } from '../../models/check.ts';
import { chooseModel } from '../../models/choose.ts';
import { loadProject } from '../../pipeline/project.ts';
import type { TemporalAccess } from '../../temporal/connection.ts';
import { exit, exitOnInterrupt } from '../exit.ts';
import { requireGit } from '../git-version.ts';
import { type RunFlags, startingChoiceOf } from '../runs/flags.ts';
import { openSession } from '../runs/session.ts';
import { say } from '../say.ts';
import { repoNameOf } from './repo-name.ts';
import { RunProcesses } from './run-processes.ts';
import { startWatched } from './start-watched.ts';

interface WatchFlags extends RunFlags {
  label?: string;
  maxRuns: number;
  dailyBudget: number;
  interval: number;
  once?: boolean;
}

type Poll = (signal?: AbortSignal) => Promise<void>;

export async function watch(flags: WatchFlags): Promise<void> {
  const { maxRuns, dailyBudget, interval } = flags;
  await requireGit();
  const here = await loadProject(process.cwd(), startingChoiceOf(flags));
  const { machine, settings } = here;
  const github = await openGithub(await repoNameOf(flags.repo, here), { notify: say });
  const repo = await readWritableRepo(github);
  chooseModel(settings.llm, machine);
  const session = await openSession(machine);
  await Promise.all([session.sandbox(), checkModels(settings.llm, machine)]);

  const label = flags.label ?? settings.github.label;
  const limits = { maxRuns, dailyBudget, runBudget: settings.budget.usd };
  const start = startWatched.bind(undefined, { session, repo, flags });
  const watcher = new Watcher({
    github,
    repo,
    label,
    ...limits,
    client: session.access.client,
    machine,
    start,
  });
  const name = getWatchName(github.repo);
  const processes = new RunProcesses();
  const work = async (): Promise<void> =>
    (await watcher.listActiveRuns()).forEach((id) => processes.workOn(id));
  const poll: Poll = async (signal) => {
    // First, so that runs go on while GitHub is out of reach.
    await work();
    await runExclusively(name, () => watcher.poll(signal));
    await work();
  };

  process.on('exit', () => processes.stop());
  exitOnInterrupt(() => say('Stopped, and nothing is lost. The same command goes on from here.'));
  say(
    `Watching ${github.repo} for the label '${label}'; runs at once: ${maxRuns}; daily budget: $${dailyBudget}`,
  );
  await (flags.once
    ? untilIdle(poll, processes)
    : onSchedule(session.access, name, interval, poll, processes));
  await exit();
}

async function untilIdle(poll: Poll, processes: RunProcesses): Promise<void> {
  let isPollDue = true;
  let failed = false;
  processes.on('done', (cameToRest) => {
    isPollDue = true;
    failed ||= !cameToRest;
  });
  while (isPollDue || processes.busy) {
    if (!isPollDue) await once(processes, 'done');
    if (failed) throw new UserError('A run could not be worked on; its lines above say why.');
    isPollDue = false;
    await poll();
  }
}

async function onSchedule(
  access: TemporalAccess,
  name: string,
  seconds: number,
  poll: Poll,
  processes: RunProcesses,
): Promise<void> {
  const { client } = access;
  const [schedule, { servePolls }] = await Promise.all([
    ensureSchedule(client, name, seconds),
    import('../../temporal/worker.ts'),
  ]);
  const tell = (error: unknown): void =>
    say(`The poll failed, and the next will try again: ${getErrorMessage(error)}`);
  const pollSoon = (): void => void schedule.trigger('BUFFER_ONE').catch(tell);
  processes.on('done', (cameToRest) => cameToRest && pollSoon());
  pollSoon();

  const serving = servePolls(access, name, (signal) =>
    poll(signal)
      .then(() => deleteOldPolls(client, name))
      .catch(tell),
  );
  await Promise.race([serving, access.lost.then((error) => Promise.reject(error))]);
}
