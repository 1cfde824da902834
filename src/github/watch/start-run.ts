import { join } from 'node:path';
import { removeFolder } from '../../core/disk.ts';
import { UserError } from '../../core/errors.ts';
import { modeNames } from '../../core/plan.ts';
import type { Choice } from '../../core/settings.ts';
import { getRunFolder } from '../../git/run-folder.ts';
import { checkModels } from '../../models/choose.ts';
import { findYamlFiles } from '../../pipeline/files.ts';
import { loadProject, type Project } from '../../pipeline/project.ts';
import type { Destination } from '../../runs/destination.ts';
import { isIdTaken, readRun } from '../../runs/records.ts';
import type { Session } from '../../runs/session.ts';
import { findProject, startPreparedRun } from '../../runs/start.ts';
import type { Github } from '../api/client.ts';
import type { Repo } from '../api/types.ts';
import { readUploads } from '../attachments.ts';
import { getThread } from '../github-run.ts';
import { prepareGithubRun } from '../prepare.ts';
import { acquireRunLock } from '../publish/status.ts';
import { fitPipeline, getDefaultFailingPolicy } from '../start-run.ts';
import { declineRequest, type WatchedRequest } from './requests.ts';

/** What all the runs of one watcher have in common. */
export interface WatchContext {
  session: Session;
  repo: Repo;
  folder: string;
  choice: Choice;
}

/**
 * Starts a run that a watcher has found. Safe to repeat, wherever an earlier attempt was
 * interrupted.
 */
export async function startWatchedRun(
  context: WatchContext,
  github: Github,
  request: WatchedRequest,
  maxUsd: number,
): Promise<void> {
  const { session, repo } = context;
  const { id } = request;
  if (await readRun(session.access.client, id)) return;
  if (await isIdTaken(session.access.client, id))
    throw new UserError(
      `A workflow that troupe did not start has the id ${id}. Delete it in Temporal's Web UI.`,
    );
  await removeFolder(getRunFolder(id));
  const { githubRun, repository } = await prepareGithubRun(github, repo, request);
  const thread = getThread(githubRun) as number;
  const destination = { repository };

  const chosen = await chooseProject(context, request, destination, maxUsd).catch(
    async (error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      await declineRequest(github, request, error.message);
    },
  );
  if (!chosen || !(await acquireRunLock(github, thread, githubRun)))
    return removeFolder(getRunFolder(id));
  const failing = getDefaultFailingPolicy(request);
  const attachments = await readUploads(github, repo, request);
  await startPreparedRun(session, {
    ...request,
    ...chosen,
    destination,
    failing,
    attachments,
    github: true,
  });
  session.notify(`#${thread}: started ${id}`);
}

/** Loads the settings, with the pipeline that a label names and a budget of at most `maxUsd`. */
async function chooseProject(
  context: WatchContext,
  request: WatchedRequest,
  destination: Destination,
  maxUsd: number,
): Promise<{ project: Project; choice: Choice }> {
  const { root, settings } = await findProject(context.folder, destination, context.choice);
  const name = request.watched?.pipeline;
  const choice = {
    ...context.choice,
    ...(name && findPipeline(name, root)),
    budgetUsd: Math.min(settings.budget.usd, maxUsd),
  };
  const project = await loadProject(root, choice);
  await checkModels(project.settings.llm, project.machine);
  return { project: fitPipeline(project, request), choice };
}

function findPipeline(name: string, root: string): Pick<Choice, 'mode' | 'pipeline'> {
  const [pipeline] = /^[\w-]+$/.test(name)
    ? findYamlFiles(join(root, '.troupe', 'pipelines'), name)
    : [];
  const mode = modeNames.find((each) => each === name.toLowerCase());
  if (pipeline ?? mode) return { pipeline, mode: pipeline ? undefined : mode };
  throw new UserError(
    `The label's pipeline '${name}' is neither in .troupe/pipelines/ nor one of ${modeNames.join(', ')}.`,
  );
}
