import type { PushInput, PushResult } from '../../activities/contract.ts';
import type { PushContext } from '../../activities/index.ts';
import { getErrorMessage, UserError } from '../../core/errors.ts';
import { feedbackAnswers } from '../../core/state.ts';
import { readTarget, type Target, writeTarget } from '../../git/run-folder.ts';
import { Clone } from '../api/clone.ts';
import { isConflict } from '../feedback.ts';
import { openGithubRun } from '../github-run.ts';
import { checkClosed, readOpenPull } from '../prepare.ts';
import { answerFeedback, openPullRequest, type RunResult, updateVerdict } from './pull-request.ts';
import { BranchSync } from './sync.ts';
import { readTemplate } from './template.ts';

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
  const closed = await checkClosed(github, githubRun);
  if (closed) return closed;
  const pull = githubRun.pull && {
    ...githubRun.pull,
    current: await readOpenPull(github, githubRun.pull.number),
  };
  const branch = pull?.branch ?? target.delivered.branch;
  const baseBranch = pull?.current.base?.ref ?? githubRun.base;
  const clone = new Clone(target.repo, githubRun.cloneUrl, github);
  const sync = new BranchSync(context.store, clone, githubRun, target, branch, baseBranch);
  const merge = await sync.createMergeCommit(target.delivered.commit);
  const found = await readResult(context, input, target);
  const result = { ...found, commit: merge ?? found.commit };
  const { commit } = result;

  const hasConflict =
    pull?.current.mergeable === false || pull?.feedback.some(({ key }) => isConflict(key));
  const isSyncDue = hasConflict && !sync.parents;
  const tip = (await clone.hasBranch(branch))
    ? await clone.fetch(branch, { shallow: false })
    : undefined;
  const isPushed = commit && tip && (await clone.isAncestor(commit, tip));
  if (!isPushed && (commit || isSyncDue)) {
    const expectedTip = merge ? sync.parents?.branchTip : target.head;
    if (tip && (tip !== expectedTip || (commit && !(await clone.isAncestor(tip, commit)))))
      return { moved: await sync.importBranch(tip) };
    const moved = tip
      ? isSyncDue && (await sync.importBaseToMerge(tip))
      : !pull && (await sync.importConflictingBase(input.state.commit));
    if (moved) return { moved };
  }

  if (commit) {
    context.notify(`Pushing ${branch} to ${githubRun.repo}`);
    if (!isPushed) await clone.push(commit, branch, { dryRun: false });
    // A follow-up is delivered to a branch named after its id, but its status names the pull
    // request's branch, so the clone needs that one too.
    await clone.git(['update-ref', `refs/heads/${branch}`, commit]);
    // Pushed commits are never rewritten, so a delivery after `retry --from` must build on them.
    await writeTarget(githubRun.id, { ...target, head: commit });
  }
  if (!pull) {
    if (!commit) return {};
    const template = await readTemplate(clone);
    const opened = await openPullRequest(github, githubRun, branch, { ...result, template });
    return { pullRequest: opened.html_url };
  }

  if (commit) await updateVerdict(github, githubRun, pull.current, result);
  await answerFeedback(github, githubRun.id, pull, result);
  return { pullRequest: pull.current.html_url, ...(commit && { branch, commit }) };
}

async function readResult(
  { store }: PushContext,
  { state, outcome, reasons }: PushInput,
  { delivered }: DeliveredTarget,
): Promise<RunResult> {
  const read = async (name: string): Promise<string | undefined> =>
    state.documents[name] && store.readText(state.documents[name]);
  const [changes, commitMessages, report, prd, design, answers] = await Promise.all([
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
    read(feedbackAnswers),
  ]);
  const isChanged = changes.some(({ path }) => !state.smoke?.files.includes(path));
  const commit = isChanged ? delivered.commit : undefined;
  return {
    outcome,
    reasons,
    commit,
    tests: state.counts,
    documents: { report, prd, design },
    commitMessages,
    answers,
  };
}
