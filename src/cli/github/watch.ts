import { once } from 'node:events';
import { messageOf, UserError } from '../../errors.ts';
import { openGithub } from '../../github/api/client.ts';
import { readWritableRepo } from '../../github/prepare.ts';
import { alone, deleteOldPolls, ensureSchedule, watchNameOf } from '../../github/watch/schedule.ts';
import { Watcher } from '../../github/watch/watcher.ts';
import { checkModels, chooseModel } from '../../models/index.ts';
import { loadProject } from '../../pipeline/project.ts';
import type { TemporalAccess } from '../../temporal/connection.ts';
import { exit } from '../exit.ts';
import { type RunFlags, startingChoiceOf } from '../runs/flags.ts';
import { openSession, say } from '../runs/session.ts';
import { Hands } from './hands.ts';
import { repoNameOf } from './repo-name.ts';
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
  const watcher = new Watcher({ github, repo, label, ...limits, client: session.access.client, machine, start });
  const name = watchNameOf(github.repo);
  const hands = new Hands();
  const work = async (): Promise<void> => (await watcher.activeRuns()).forEach((id) => hands.workOn(id));
  // Also before the poll, so that runs go on while GitHub is out of reach.
  const poll: Poll = (signal) => work().then(() => alone(name, () => watcher.poll(signal))).then(work);

  process.on('exit', () => hands.stop());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      say('Stopped, and nothing is lost. The same command goes on from here.');
      process.exit(130);
    });
  }
  say(`Watching ${github.repo} for the label '${label}'; runs at once: ${maxRuns}; daily budget: $${dailyBudget}`);
  await (flags.once ? untilIdle(poll, hands) : onSchedule(session.access, name, interval, poll, hands));
  await exit(0);
}

async function untilIdle(poll: Poll, hands: Hands): Promise<void> {
  let unpolled = true;
  let failed = false;
  hands.on('done', (cameToRest) => {
    unpolled = true;
    failed ||= !cameToRest;
  });
  while (unpolled || hands.busy) {
    if (!unpolled) await once(hands, 'done');
    if (failed) throw new UserError('A run could not be worked on; its lines above say why.');
    unpolled = false;
    await poll();
  }
}

async function onSchedule(access: TemporalAccess, name: string, seconds: number, poll: Poll, hands: Hands): Promise<void> {
  const { client } = access;
  const [schedule, { servePolls }] = await Promise.all([ensureSchedule(client, name, seconds), import('../../temporal/worker.ts')]);
  const tell = (error: unknown): void => say(`The poll failed, and the next will try again: ${messageOf(error)}`);
  const pollSoon = (): void => void schedule.trigger('BUFFER_ONE').catch(tell);
  hands.on('done', (cameToRest) => cameToRest && pollSoon());
  pollSoon();

  const serving = servePolls(access, name, (signal) => poll(signal).then(() => deleteOldPolls(client, name)).catch(tell));
  await Promise.race([serving, access.lost.then((error) => Promise.reject(error))]);
}
