import { removeFolder } from '../../core/disk.ts';
import { UserError } from '../../core/errors.ts';
import { createRunId, getRunFolder, readTarget } from '../../git/run-folder.ts';
import { type Github, openGithub } from '../../github/api/client.ts';
import type { Pull, Repo } from '../../github/api/types.ts';
import { filterOwn } from '../../github/comments.ts';
import { readFeedback } from '../../github/feedback.ts';
import { formatIssueRequirement } from '../../github/markdown.ts';
import {
  createFollowUpRequest,
  prepareGithubRun,
  readIssue,
  readOpenPull,
  readWritableRepo,
  type RunRequest,
} from '../../github/prepare.ts';
import { loadProject } from '../../pipeline/project.ts';
import type { Session } from '../../runs/follow.ts';
import { type RunFlags, startingChoiceOf } from '../runs/flags.ts';
import { follow } from '../runs/follow.ts';
import { alreadyARun, projectFor, type Start, startRun } from '../runs/start.ts';
import { say } from '../say.ts';
import { repoNameOf } from './repo-name.ts';

/** `run` for a repository on GitHub. With --issue or --pr, what was `typed` is added to what GitHub says. */
export async function runOnGithub(typed: string, flags: RunFlags): Promise<void> {
  if (flags.include || flags.new !== undefined) {
    throw new UserError(
      '--include and --new are for a repository on this machine. A GitHub run works on a fresh clone.',
    );
  }
  const choice = startingChoiceOf(flags);
  const here = await loadProject(process.cwd(), choice);
  if (flags.queue !== undefined && here.machine.store.remote) {
    throw new UserError(
      'A GitHub run is pushed by the machine that starts it, so it cannot be shared. Leave out --queue.',
    );
  }
  const address = [flags.issue, flags.pr].find((value) => value?.includes('://'));
  const github = await openGithub(await repoNameOf(address ?? flags.repo, here), { notify: say });
  const repo = await readWritableRepo(github);
  const order = await orderOf(github, repo, typed, flags);
  if (await readTarget(order.id)) throw alreadyARun(order.id);
  // A command that was killed while it cloned has left a folder, but no run.
  await removeFolder(getRunFolder(order.id));

  let start: Start;
  let session: Session;
  try {
    say(`Cloning ${github.repo}`);
    const destination = { repository: (await prepareGithubRun(github, repo, order)).repository };
    start = {
      ...order,
      destination,
      project: await projectFor(destination, choice),
      choice,
      github: true,
    };
    session = await startRun(start, flagsFor(order, flags));
  } catch (error) {
    await removeFolder(getRunFolder(order.id));
    throw error;
  }
  await follow(session, order.id, start.project.plan, flags);
}

/** Tests that fail on a pull request's branch are its follow-up's to fix, unless the user excuses them. */
export function flagsFor({ pull }: RunRequest, flags: RunFlags): RunFlags {
  return pull ? { ...flags, fixFailing: !flags.allowFailing } : flags;
}

async function orderOf(
  github: Github,
  repo: Repo,
  typed: string,
  flags: RunFlags,
): Promise<RunRequest> {
  if (flags.pr !== undefined) {
    const pull = await readOpenPull(github, numberIn('--pr', flags.pr));
    const { unanswered } = await readFeedback(github, pull);
    const order = await createFollowUpRequest(github, repo, pull, unanswered, typed);
    if (unanswered.length > 0 || typed)
      return { ...order, id: flags.id ?? createRunId(`pr ${pull.number}`) };
    throw new UserError(
      `${pull.html_url} has no unanswered feedback from anyone with write access, and no failed check.`,
    );
  }
  if (flags.issue === undefined) return { id: flags.id ?? createRunId(typed), requirement: typed };

  const issue = await readIssue(github, numberIn('--issue', flags.issue));
  if (flags.id === undefined) await expectNoPullRequest(github, issue.number);
  const requirement = `${formatIssueRequirement(issue)}\n\n${typed}`.trim();
  return { id: flags.id ?? createRunId(requirement), requirement, issue: issue.number };
}

async function expectNoPullRequest(github: Github, issue: number): Promise<void> {
  const own = await filterOwn(github, await github.list<Pull>('/pulls', { state: 'open' }));
  const earlier = own.find(({ kind, about }) => kind === 'pull' && about.includes(String(issue)));
  if (!earlier) return;
  const ways = `Work on its feedback with --pr ${earlier.number}, or give --id to make a second attempt beside it.`;
  throw new UserError(`Issue #${issue} already has the pull request ${earlier.html_url}. ${ways}`);
}

function numberIn(flag: string, text: string): number {
  const digits = /^(?:#|https?:\/\/.*\/(?:issues|pull)\/)?([1-9]\d{0,9})(?:[/#?].*)?$/.exec(
    text.trim(),
  )?.[1];
  if (!digits)
    throw new UserError(`${flag} takes a number, such as 12, or an address, not '${text}'.`);
  return Number(digits);
}
