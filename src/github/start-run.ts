import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { removeFolder } from '../core/disk.ts';
import { UserError } from '../core/errors.ts';
import { listStages } from '../core/plan.ts';
import { runUserGit } from '../git/git.ts';
import { createRunId, getRunFolder, readTarget } from '../git/run-folder.ts';
import { requireGit } from '../git/version.ts';
import { loadProject, type Project } from '../pipeline/project.ts';
import type { ActiveRun, FrontEnd } from '../runs/session.ts';
import {
  checkRunOptions,
  findProject,
  RunExistsError,
  type RunOptions,
  startPreparedRun,
} from '../runs/start.ts';
import { getWebHost, parseRepositoryName } from './api/access.ts';
import { type Github, openGithub } from './api/client.ts';
import type { Pull, Repo } from './api/types.ts';
import { readUploads } from './attachments.ts';
import { filterOwn, listComments } from './comments.ts';
import { isConflict, readFeedback } from './feedback.ts';
import { readIssueRequirement } from './issue.ts';
import {
  createFollowUpRequest,
  prepareGithubRun,
  readIssue,
  readOpenPull,
  readWritableRepo,
  type RunRequest,
} from './prepare.ts';

export interface GithubRunOptions extends RunOptions {
  /** The folder that the user works in. */
  folder: string;
  /** OWNER/NAME, an address, or the path of a checkout. */
  repo?: string;
  /** The number or the address of the issue that gives the requirement. */
  issue?: string;
  /** The number or the address of the pull request whose feedback gives the requirement. */
  pr?: string;
}

/**
 * Starts a run on a fresh clone of a GitHub repository. `text` is added to what an issue or pull
 * request says.
 */
export async function startGithubRun(
  frontEnd: FrontEnd,
  text: string,
  options: GithubRunOptions,
): Promise<ActiveRun> {
  const { folder, choice, queue } = options;
  checkRunOptions(options);
  await requireGit();
  const { machine, settings } = await loadProject(folder, choice);
  if (queue !== undefined && machine.store.remote) {
    throw new UserError(
      'A GitHub run is pushed by the machine that starts it, so it cannot be shared. Leave out --queue.',
    );
  }
  const address = [options.issue, options.pr].find((value) => value?.includes('://'));
  const name = await resolveRepoName(folder, address ?? options.repo ?? settings.github.repo);
  const github = await openGithub(name, { notify: frontEnd.notify });
  const repo = await readWritableRepo(github);
  const request = await readRequest(github, repo, text, options);
  if (await readTarget(request.id)) throw new RunExistsError(request.id);
  // A command that was killed while it cloned has left a folder, but no run.
  await removeFolder(getRunFolder(request.id));

  try {
    frontEnd.notify(`Cloning ${github.repo}`);
    const destination = { repository: (await prepareGithubRun(github, repo, request)).repository };
    return await startPreparedRun(frontEnd, {
      ...options,
      ...request,
      destination,
      project: fitPipeline(await findProject(folder, destination, choice), request, text),
      attachments: await readUploads(github, repo, request),
      failing: options.failing ?? getDefaultFailingPolicy(request),
      github: true,
    });
  } catch (error) {
    await removeFolder(getRunFolder(request.id));
    throw error;
  }
}

/** A follow-up fixes the tests that fail on its pull request's branch. */
export function getDefaultFailingPolicy({ pull }: RunRequest): RunOptions['failing'] {
  return pull ? 'fix' : null;
}

/**
 * A follow-up for a conflict alone needs no agent but the sync step's. Of its pipeline only the
 * commands stay, since green depends on them.
 */
export function fitPipeline(project: Project, { pull }: RunRequest, text = ''): Project {
  if (text || !pull?.feedback.every(({ key }) => isConflict(key))) return project;
  const { plan } = project;
  const commands = plan.customStages.filter(({ kind }) => kind === 'command');
  const steps = plan.steps
    .flatMap(listStages)
    .filter((step) => commands.some(({ name }) => name === step.name));
  return { ...project, plan: { ...plan, steps } };
}

/** Returns OWNER/NAME. The path of a checkout, by default `folder`, stands for its origin. */
export async function resolveRepoName(folder: string, given = '.'): Promise<string> {
  const path = resolve(folder, given);
  const isCheckout = given === '.' || existsSync(join(path, '.git'));
  const origin = isCheckout
    ? await runUserGit(path, ['config', '--get', 'remote.origin.url'], { allow: [1] })
    : '';
  const name = parseRepositoryName(origin) ?? parseRepositoryName(given);
  if (name) return name;
  const problem = isCheckout
    ? `${path} has no origin on ${getWebHost()}`
    : `'${given}' is no repository on ${getWebHost()}`;
  throw new UserError(
    `${problem}. Name one with --repo OWNER/NAME, or with github.repo in config.yaml.`,
  );
}

async function readRequest(
  github: Github,
  repo: Repo,
  text: string,
  { id, issue: issueName, pr }: GithubRunOptions,
): Promise<RunRequest> {
  if (pr !== undefined) {
    const pull = await readOpenPull(github, parseThreadNumber('--pr', pr));
    const { unanswered } = await readFeedback(github, pull);
    const request = await createFollowUpRequest(github, repo, pull, unanswered, text);
    if (unanswered.length > 0 || text)
      return { ...request, id: id ?? createRunId(`pr ${pull.number}`) };
    throw new UserError(
      `${pull.html_url} has no unanswered feedback from anyone with write access, no failed check and no conflict.`,
    );
  }
  if (issueName === undefined) return { id: id ?? createRunId(text), requirement: text };

  const issue = await readIssue(github, parseThreadNumber('--issue', issueName));
  if (id === undefined) await checkNoPullRequest(github, issue.number);
  const comments = await listComments(github, issue.number);
  const requirement = `${await readIssueRequirement(github, issue, comments)}\n\n${text}`.trim();
  return { id: id ?? createRunId(requirement), requirement, issue: issue.number };
}

async function checkNoPullRequest(github: Github, issue: number): Promise<void> {
  const own = await filterOwn(github, await github.list<Pull>('/pulls', { state: 'open' }));
  const earlier = own.find(({ kind, about }) => kind === 'pull' && about.includes(String(issue)));
  if (!earlier) return;
  const advice = `Work on its feedback with --pr ${earlier.number}, or give --id to make a second attempt beside it.`;
  throw new UserError(
    `Issue #${issue} already has the pull request ${earlier.html_url}. ${advice}`,
  );
}

function parseThreadNumber(option: string, text: string): number {
  const digits = /^(?:#|https?:\/\/.*\/(?:issues|pull)\/)?([1-9]\d{0,9})(?:[/#?].*)?$/.exec(
    text.trim(),
  )?.[1];
  if (digits) return Number(digits);
  throw new UserError(`${option} takes a number, such as 12, or an address, not '${text}'.`);
}
