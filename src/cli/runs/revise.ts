import { UserError } from '../../core/errors.ts';
import type { Choice } from '../../core/settings.ts';
import { runUserGit } from '../../git/git.ts';
import { findRepository } from '../../git/repository.ts';
import { createRunId, readTarget } from '../../git/run-folder.ts';
import { loadProject } from '../../pipeline/project.ts';
import { isLocal } from '../../runs/records.ts';
import { withDelivery } from '../../runs/status.ts';
import { requireGit } from '../git-version.ts';
import { demoModel } from './demo-replies.ts';
import { documentsToHandOn, storeOf } from './documents.ts';
import { runAndText, type RunFlags, startingChoiceOf } from './flags.ts';
import { expectText, openRun } from './session.ts';
import { startAndFollow } from './start.ts';

/** A new run, on a branch of its own, from the tip of an earlier one's. People's commits there are kept. */
export async function revise(
  first: string | undefined,
  second: string | undefined,
  flags: RunFlags,
): Promise<void> {
  const [typed, requirement] = runAndText('revise', first, second);
  await requireGit();
  const { session, run } = await openRun(typed);
  if (typed === undefined) await expectText(session, 'revise', requirement);
  const { id, branch, outcome, reasons } = await withDelivery(session.machine, run);
  const target = await readTarget(id);
  if (!target)
    throw new UserError(
      `${id} was started from another TROUPE_HOME, and can only be revised there.`,
    );
  if (!branch) throw new UserError(`${id} is ${outcome} and has delivered no branch to revise.`);

  const found = await findRepository(target.repo).catch(() => undefined);
  const head =
    found &&
    (await runUserGit(found.root, ['rev-parse', '--verify', '--quiet', `refs/heads/${branch}`], {
      allow: [1],
    }));
  if (!found || !head)
    throw new UserError(
      `The branch ${branch} is no longer in ${target.repo}. Start afresh with \`troupe run\`.`,
    );

  const choice = choiceAfter(target.project.choice, flags);
  const project = await loadProject(target.project.root, choice);

  const notes = await documentsToHandOn(await storeOf(session, run), run.summary.stored.documents);
  if (reasons.length > 0)
    notes['earlier outcome'] = [`The earlier run ended as ${outcome}:`, ...reasons].join('\n- ');

  const start = {
    id: flags.id ?? createRunId(requirement),
    requirement,
    project,
    choice,
    notes,
    isNew: target.isNew,
  };
  // The earlier run's failures are this one's to fix, unless the user excuses them.
  const fixFailing = !flags.allowFailing && (flags.fixFailing || outcome === 'red');
  const queue = isLocal(run) ? undefined : run.queue;
  await startAndFollow(
    { ...start, destination: { repository: { ...found, head } } },
    { ...flags, fixFailing, queue },
  );
}

/** The earlier run's flags still hold, but for `--plan` and the demo's model. A new choice of stages replaces the old. */
function choiceAfter(earlier: Choice, flags: RunFlags): Choice {
  const kept: Choice = { ...earlier, approveDesign: undefined };
  if (earlier.model === demoModel) kept.model = undefined;
  const choosesStages = (flags.pipeline ?? flags.mode) !== undefined;
  return {
    ...kept,
    ...(choosesStages && { pipeline: undefined, mode: undefined }),
    ...startingChoiceOf(flags),
  };
}
