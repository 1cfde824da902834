import { join } from 'node:path';
import { removeFolder } from '../../core/disk.ts';
import { UserError } from '../../core/errors.ts';
import { type Choice, modeNames } from '../../core/settings.ts';
import { getRunFolder } from '../../git/run-folder.ts';
import type { Github } from '../../github/api/client.ts';
import type { Repo } from '../../github/api/types.ts';
import { getThread } from '../../github/github-run.ts';
import { prepareGithubRun } from '../../github/prepare.ts';
import { acquireRunLock } from '../../github/publish/status.ts';
import { declineRequest, type WatchedRequest } from '../../github/watch/requests.ts';
import { checkModels } from '../../models/check.ts';
import { findYamlFiles } from '../../pipeline/project-files.ts';
import { loadProject, type Project } from '../../pipeline/project.ts';
import type { Session } from '../../runs/follow.ts';
import { readRun } from '../../runs/records.ts';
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
  order: WatchedRequest,
  maxUsd: number,
): Promise<void> {
  const { session, repo, flags } = watch;
  const { id } = order;
  if (await readRun(session.access.client, id)) return;
  await removeFolder(getRunFolder(id));
  const { githubRun, repository } = await prepareGithubRun(github, repo, order);
  const thread = getThread(githubRun) as number;
  const destination = { repository };

  const chosen = await projectOf(order, destination, startingChoiceOf(flags), maxUsd).catch(
    async (error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      await declineRequest(github, order, error.message);
    },
  );
  if (!chosen || !(await acquireRunLock(github, thread, githubRun)))
    return removeFolder(getRunFolder(id));
  await startRun(
    { ...order, ...chosen, destination, github: true },
    flagsFor(order, flags),
    session,
  );
  say(`#${thread}: started ${id}`);
}

async function projectOf(
  order: WatchedRequest,
  destination: Destination,
  usual: Choice,
  maxUsd: number,
): Promise<{ project: Project; choice: Choice }> {
  const { root, settings } = await projectFor(destination, usual);
  const name = order.watched?.pipeline;
  const choice = {
    ...usual,
    ...(name && pipelineNamed(name, root)),
    budgetUsd: Math.min(settings.budget.usd, maxUsd),
  };
  const project = await loadProject(root, choice);
  await checkModels(project.settings.llm, project.machine);
  return { project, choice };
}

function pipelineNamed(name: string, root: string): Pick<Choice, 'mode' | 'pipeline'> {
  const [pipeline] = /^[\w-]+$/.test(name)
    ? findYamlFiles(join(root, '.troupe', 'pipelines'), name)
    : [];
  const mode = modeNames.find((each) => each === name.toLowerCase());
  if (pipeline ?? mode) return { pipeline, mode: pipeline ? undefined : mode };
  throw new UserError(
    `The label's pipeline '${name}' is neither in .troupe/pipelines/ nor one of ${modeNames.join(', ')}.`,
  );
}
