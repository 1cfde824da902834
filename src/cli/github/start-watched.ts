import { join } from 'node:path';
import { UserError } from '../../errors.ts';
import type { Github } from '../../github/api/client.ts';
import type { Repo } from '../../github/api/shapes.ts';
import { threadOf } from '../../github/job.ts';
import { prepareJob } from '../../github/prepare.ts';
import { claim } from '../../github/watch/claims.ts';
import { decline, type WatchedOrder } from '../../github/watch/orders.ts';
import { checkModels } from '../../models/index.ts';
import { modeNames } from '../../pipeline/modes.ts';
import { yamlFilesIn } from '../../pipeline/project-files.ts';
import { type Choice, loadProject, type Project } from '../../pipeline/project.ts';
import type { Session } from '../../temporal/drive.ts';
import { readRun } from '../../temporal/runs.ts';
import { runFolder } from '../../workspace/run-folder.ts';
import { removeFolder } from '../../workspace/workbench.ts';
import type { Destination } from '../runs/destination.ts';
import { type RunFlags, startingChoiceOf } from '../runs/flags.ts';
import { projectFor, startRun } from '../runs/start.ts';
import { say } from '../say.ts';
import { flagsFor } from './run.ts';

interface Watch {
  session: Session;
  repo: Repo;
  flags: RunFlags;
}

/** Starts what a watcher has found to do. Safe to repeat, wherever an earlier attempt was cut off. */
export async function startWatched(
  watch: Watch,
  github: Github,
  order: WatchedOrder,
  mostUsd: number,
): Promise<void> {
  const { session, repo, flags } = watch;
  const { id } = order;
  if (await readRun(session.access.client, id)) return;
  await removeFolder(runFolder(id));
  const { job, repository } = await prepareJob(github, repo, order);
  const thread = threadOf(job) as number;
  const destination = { repository };

  const chosen = await projectOf(order, destination, startingChoiceOf(flags), mostUsd).catch(
    async (error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      await decline(github, order, error.message);
    },
  );
  if (!chosen || !(await claim(github, thread, job))) return removeFolder(runFolder(id));
  await startRun(
    { ...order, ...chosen, destination, github: true },
    flagsFor(order, flags),
    session,
  );
  say(`#${thread}: started ${id}`);
}

async function projectOf(
  order: WatchedOrder,
  destination: Destination,
  usual: Choice,
  mostUsd: number,
): Promise<{ project: Project; choice: Choice }> {
  const { root, settings } = await projectFor(destination, usual);
  const name = order.watched?.pipeline;
  const choice = {
    ...usual,
    ...(name && pipelineNamed(name, root)),
    budgetUsd: Math.min(settings.budget.usd, mostUsd),
  };
  const project = await loadProject(root, choice);
  await checkModels(project.settings.llm, project.machine);
  return { project, choice };
}

function pipelineNamed(name: string, root: string): Pick<Choice, 'mode' | 'pipeline'> {
  const [pipeline] = /^[\w-]+$/.test(name)
    ? yamlFilesIn(join(root, '.troupe', 'pipelines'), name)
    : [];
  const mode = modeNames.find((each) => each === name.toLowerCase());
  if (pipeline ?? mode) return { pipeline, mode: pipeline ? undefined : mode };
  throw new UserError(
    `The label's pipeline '${name}' is neither in .troupe/pipelines/ nor one of ${modeNames.join(', ')}.`,
  );
}
