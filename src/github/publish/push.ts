import type { PushInput, PushResult } from '../../activities/contract.ts';
import type { PushContext } from '../../activities/index.ts';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { importBase } from '../../git/base-branch.ts';
import { readTarget, type Target, writeTarget } from '../../git/run-folder.ts';
import { Clone } from '../api/clone.ts';
import { openGithubRun } from '../github-run.ts';
import { readOpenPull } from '../prepare.ts';
import { answerFeedback, openPullRequest, type RunResult, updateVerdict } from './pull-request.ts';

type DeliveredTarget = Target & { delivered: NonNullable<Target['delivered']> };

/**
 * The last step of a GitHub run: pushes the delivered branch, then opens the pull request or
 * answers its feedback. Every write is safe to repeat.
 */
export async function pushRun(context: PushContext, input: PushInput): Promise<PushResult> {
  const target = await readTarget(input.run.id);
  if (!target?.delivered)
    throw new UserError(`${input.run.id} has delivered no branch in this TROUPE_HOME to push.`);
  try {
    return await publish(context, input, target as DeliveredTarget);
  } catch (error) {
    const message = `${getErrorMessage(error)}\nThe finished work is safe on ${target.delivered.branch} in ${target.repo}.`;
    throw error instanceof UserError
      ? new UserError(message)
      : new Error(message, { cause: error });
  }
}

async function publish(
  context: PushContext,
  input: PushInput,
  target: DeliveredTarget,
): Promise<PushResult> {
  const { githubRun, github } = await openGithubRun(input.run.id, context);
  const result = await readResult(context, input, target);
  const pull = githubRun.pull && {
    ...githubRun.pull,
    current: await readOpenPull(github, githubRun.pull.number),
  };
  const branch = pull?.branch ?? target.delivered.branch;

  if (result.commit) {
    context.notify(`Pushing ${branch} to ${githubRun.repo}`);
    const remoteTip = await pushUnlessMoved(
      new Clone(target.repo, githubRun.cloneUrl, github),
      branch,
      target,
    );
    if (remoteTip)
      return { moved: await importBase(context.store, input.run.id, remoteTip, branch) };
    // Pushed commits are never rewritten, so a delivery after `retry --from` must build on them.
    await writeTarget(githubRun.id, { ...target, head: result.commit });
  }
  if (!pull)
    return result.commit
      ? { pullRequest: (await openPullRequest(github, githubRun, branch, result)).html_url }
      : {};

  if (result.commit) await updateVerdict(github, githubRun, pull.current, result);
  await answerFeedback(github, githubRun.id, pull, result);
  return { pullRequest: pull.current.html_url, ...(result.commit && { branch }) };
}

/**
 * Pushes the delivered commit. If someone else has moved the branch, pushes nothing and returns its
 * tip on GitHub.
 */
async function pushUnlessMoved(
  clone: Clone,
  branch: string,
  { head, delivered }: DeliveredTarget,
): Promise<string | undefined> {
  const { commit } = delivered;
  const tip = (await clone.hasBranch(branch))
    ? await clone.fetch(branch, { shallow: false })
    : undefined;
  const isPushed = tip !== undefined && (await clone.isAncestor(commit, tip));
  if (!isPushed) {
    if (tip !== undefined && (tip !== head || !(await clone.isAncestor(tip, commit)))) return tip;
    await clone.push(commit, branch, { dryRun: false });
  }
  // A follow-up is delivered to a branch named after its id, but its status names the pull
  // request's branch, so the clone needs that one too.
  await clone.git(['update-ref', `refs/heads/${branch}`, commit]);
  return undefined;
}

async function readResult(
  { store }: PushContext,
  { state, outcome, reasons }: PushInput,
  { delivered }: DeliveredTarget,
): Promise<RunResult> {
  const read = async (name: string): Promise<string | undefined> =>
    state.documents[name] && store.readText(state.documents[name]);
  const [changes, commitMessages, report, prd, design] = await Promise.all([
    store.listChanges(state.base, state.commit),
    store.git([
      'log',
      '--first-parent',
      '--reverse',
      '--format=%B',
      '--end-of-options',
      `${state.base}..${state.commit}`,
    ]),
    read('report'),
    read('prd'),
    read('design'),
  ]);
  const commit = changes.length > 0 ? delivered.commit : undefined;
  return {
    outcome,
    reasons,
    commit,
    tests: state.counts,
    documents: { report, prd, design },
    commitMessages,
  };
}
