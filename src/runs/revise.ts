import { UserError } from '../core/errors.ts';
import type { Choice } from '../core/settings.ts';
import { formatDiff } from '../engine/prompt/diff.ts';
import { runUserGit } from '../git/git.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { createRunId, readTarget, stackOn } from '../git/run-folder.ts';
import { requireGit } from '../git/version.ts';
import { loadProject } from '../pipeline/project.ts';
import { allowedFailuresDocument, readAllowedFailures } from '../verify/expectations.ts';
import { demoModel } from './demo-replies.ts';
import { openRunStore, readFollowUpNotes } from './documents.ts';
import { readRequests } from './memo.ts';
import { type DescribedRun, isLocal } from './records.ts';
import type { ActiveRun, Session } from './session.ts';
import { checkRunOptions, type RunOptions, startPreparedRun } from './start.ts';
import { ensureDelivered } from './status.ts';

const maxDiffLength = 25_000;

/** Starts a follow-up run, on a branch of its own, from the tip of an earlier run's branch. */
export async function reviseRun(
  session: Session,
  earlier: DescribedRun,
  requirement: string,
  options: RunOptions = {},
): Promise<ActiveRun> {
  checkRunOptions(options);
  await requireGit();
  const { id, branch, outcome, reasons } = await ensureDelivered(session.machine, earlier);
  const target = await readTarget(id);
  if (!target) {
    throw new UserError(
      `${id} was started from another TROUPE_HOME, and can only be revised there.`,
    );
  }
  if (!branch) throw new UserError(`${id} is ${outcome} and has delivered no branch to revise.`);

  const repository = await findRepositoryAtBranch(target.repo, branch);
  const choice = mergeChoices(target.project.choice, options.choice ?? {});
  const project = await loadProject(target.project.root, choice);
  const store = await openRunStore(session.machine, earlier);
  const { documents, base, commit } = earlier.summary.stored;
  const notes = await readFollowUpNotes(store, documents);
  notes['earlier change'] = await formatDiff(
    store,
    { from: base, to: commit, suites: [] },
    maxDiffLength,
  );
  // Only what was allowed then stays allowed, and not what the earlier run itself left failing.
  const allowed = options.failing ? undefined : await readAllowedFailures(store, { documents });
  if (allowed) notes[allowedFailuresDocument] = allowed.join('\n');
  const { told } = readRequests(earlier.description.memo);
  if (told.length > 0) notes['earlier messages from the requester'] = told.join('\n\n');
  if (reasons.length > 0)
    notes['earlier outcome'] = [`The earlier run ended as ${outcome}:`, ...reasons].join('\n- ');

  return startPreparedRun(session, {
    id: options.id ?? createRunId(requirement),
    requirement,
    destination: { repository },
    project,
    choice,
    notes,
    isNew: target.isNew,
    lineage: stackOn(id, target),
    unlock: options.unlock,
    attach: options.attach,
    // The follow-up fixes the earlier run's failing tests, unless the user allows them.
    failing: allowed ? 'allow' : (options.failing ?? (outcome === 'red' ? 'fix' : null)),
    queue: options.queue ?? (isLocal(earlier) ? undefined : earlier.queue),
  });
}

/**
 * Returns the repository with the branch's tip as its head, so that people's commits there are
 * kept.
 */
async function findRepositoryAtBranch(path: string, branch: string): Promise<Repository> {
  const repository = await findRepository(path).catch(() => undefined);
  const args = ['rev-parse', '--verify', '--quiet', `refs/heads/${branch}`];
  const head = repository && (await runUserGit(repository.root, args, { allow: [1] }));
  if (repository && head) return { ...repository, head };
  throw new UserError(
    `The branch ${branch} is no longer in ${path}. Start a new run with \`troupe run\`.`,
  );
}

/**
 * Keeps the earlier choice, except `--plan` and the demo's model. A new pipeline or mode replaces
 * both old ones.
 */
function mergeChoices(earlier: Choice, given: Choice): Choice {
  const kept: Choice = { ...earlier, approveDesign: undefined };
  if (earlier.model === demoModel) kept.model = undefined;
  const choosesStages = (given.pipeline ?? given.mode) !== undefined;
  return { ...kept, ...(choosesStages && { pipeline: undefined, mode: undefined }), ...given };
}
