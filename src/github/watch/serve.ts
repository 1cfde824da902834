import { once } from 'node:events';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import type { Choice } from '../../core/settings.ts';
import { requireGit } from '../../git/version.ts';
import { checkModels, chooseModel } from '../../models/choose.ts';
import { loadProject } from '../../pipeline/project.ts';
import { RunProcesses } from '../../runs/processes.ts';
import { type FrontEnd, openSession, type Session } from '../../runs/session.ts';
import { openGithub } from '../api/client.ts';
import { readWritableRepo } from '../prepare.ts';
import { resolveRepoName } from '../start-run.ts';
import type { Limits } from './runs.ts';
import { deleteOldPolls, ensureSchedule, getWatchName, runExclusively } from './schedule.ts';
import { startWatchedRun } from './start-run.ts';
import { Watcher } from './watcher.ts';

export interface WatchOptions extends Limits {
  /** The folder that the user works in. */
  folder: string;
  /** By default `github.repo`, or the origin of `folder`. */
  repo?: string;
  /** By default `github.label`. */
  label?: string;
  /** The settings of every run that take precedence over the files. */
  choice: Choice;
}

/** Checks that runs could start here, and prepares to watch a repository. */
export async function openWatch(frontEnd: FrontEnd, options: WatchOptions): Promise<Watch> {
  const { folder, choice, maxRuns, dailyBudget } = options;
  await requireGit();
  const { machine, settings } = await loadProject(folder, choice);
  const name = await resolveRepoName(folder, options.repo ?? settings.github.repo);
  const github = await openGithub(name, { notify: frontEnd.notify });
  const repo = await readWritableRepo(github);
  chooseModel(settings.llm, machine);
  const session = await openSession(frontEnd, machine);
  await Promise.all([session.sandbox(), checkModels(settings.llm, machine)]);

  const label = options.label ?? settings.github.label;
  const watcher = new Watcher({
    github,
    repo,
    label,
    maxRuns,
    dailyBudget,
    runBudget: settings.budget.usd,
    session,
    start: (...args) => startWatchedRun({ session, repo, folder, choice }, ...args),
  });
  return new Watch(session, watcher, github.repo, label);
}

/** Polls a repository, and keeps a process working on each of its active runs. */
export class Watch {
  private readonly processes: RunProcesses;

  constructor(
    private readonly session: Session,
    private readonly watcher: Watcher,
    readonly repo: string,
    readonly label: string,
  ) {
    this.processes = new RunProcesses(session.notify);
  }

  /** Polls until there is nothing left to do. Throws if an error kept it from any work. */
  async pollUntilIdle(): Promise<void> {
    const { processes } = this;
    let isPollDue = true;
    let hasFailed = false;
    processes.on('done', (isPausedOrEnded) => {
      isPollDue = true;
      hasFailed ||= !isPausedOrEnded;
    });
    while (isPollDue || processes.isBusy) {
      if (!isPollDue) await once(processes, 'done');
      if (hasFailed) throw new UserError('A run could not be worked on; its lines above say why.');
      isPollDue = false;
      await this.poll();
    }
    const errors = this.watcher.listErrors();
    if (errors.length > 0)
      throw new UserError(['Some work was left undone.', ...errors].join('\n'));
  }

  /**
   * Polls on a Temporal Schedule, and whenever a run pauses or ends. Settles only if the server is
   * lost.
   */
  async pollOnSchedule(intervalSeconds: number): Promise<void> {
    const { access, notify } = this.session;
    const name = getWatchName(this.repo);
    const [schedule, { servePolls }] = await Promise.all([
      ensureSchedule(access.client, name, intervalSeconds),
      import('../../temporal/worker.ts'),
    ]);
    const report = (error: unknown): void =>
      notify(`The poll failed, and the next will try again: ${getErrorMessage(error)}`);
    const pollSoon = (): void => void schedule.trigger('BUFFER_ONE').catch(report);
    this.processes.on('done', (isPausedOrEnded) => isPausedOrEnded && pollSoon());
    pollSoon();

    const serving = servePolls(access, name, (signal) =>
      this.poll(signal)
        .then(() => deleteOldPolls(access.client, name))
        .catch(report),
    );
    await Promise.race([serving, access.lost.then((error) => Promise.reject(error))]);
  }

  /** Ends the processes that work on runs. The next watch continues those runs. */
  stopProcesses(): void {
    this.processes.stopAll();
  }

  private async poll(signal?: AbortSignal): Promise<void> {
    // First, so that runs continue while GitHub is out of reach.
    await this.startProcesses();
    await runExclusively(getWatchName(this.repo), () => this.watcher.poll(signal));
    await this.startProcesses();
  }

  private async startProcesses(): Promise<void> {
    for (const id of await this.watcher.listActiveRuns()) this.processes.start(id);
  }
}
