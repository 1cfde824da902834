import { resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { loadProject } from '../../pipeline/project.ts';
import { isLocal } from '../../temporal/runs.ts';
import { withDelivery } from '../../temporal/settle.ts';
import { userGit } from '../../workspace/git.ts';
import { findRepository } from '../../workspace/repository.ts';
import { newRunId, readTarget } from '../../workspace/run-folder.ts';
import { demoModel } from './demo-replies.ts';
import { storeOf } from './documents.ts';
import { choiceOf, runAndText, type RunFlags } from './flags.ts';
import { expectText, openRun } from './session.ts';
import { startAndFollow } from './start.ts';

const documentsHandedOn = ['requirement', 'prd', 'design', 'test-plan'];

/** A new run, on a branch of its own, from the tip of an earlier one's. People's commits there are kept. */
export async function revise(first: string | undefined, second: string | undefined, flags: RunFlags): Promise<void> {
  const [typed, requirement] = runAndText('revise', first, second);
  const { session, run } = await openRun(typed);
  if (typed === undefined) await expectText(session, 'revise', requirement);
  const { id, branch, outcome, reasons } = await withDelivery(session.machine, run);
  const target = await readTarget(id);
  if (!target) throw new UserError(`${id} was started from another TROUPE_HOME, and can only be revised there.`);
  if (!branch) throw new UserError(`${id} is ${outcome} and has delivered no branch to revise.`);

  const found = await findRepository(target.repo).catch(() => undefined);
  const head = found && (await userGit(found.root, ['rev-parse', '--verify', '--quiet', `refs/heads/${branch}`], { allow: [1] }));
  if (!found || !head) throw new UserError(`The branch ${branch} is no longer in ${target.repo}. Start afresh with \`troupe run\`.`);

  const earlier = { ...target.project.choice, approveDesign: undefined, ...(target.project.choice.model === demoModel && { model: undefined }) };
  const stages = flags.pipeline ?? flags.mode ? { pipeline: flags.pipeline && resolve(flags.pipeline), mode: flags.mode } : {};
  const choice = { ...earlier, ...choiceOf(flags), ...stages };
  const project = await loadProject(target.project.root, choice);

  const store = await storeOf(session, run);
  const kept = Object.entries(run.summary.stored.documents).filter(([name]) => documentsHandedOn.includes(name));
  const notes = Object.fromEntries(await Promise.all(kept.map(async ([name, text]) => [`earlier ${name}`, await store.readText(text)])));
  if (reasons.length > 0) notes['earlier outcome'] = [`The earlier run ended as ${outcome}:`, ...reasons].join('\n- ');

  const start = { id: flags.id ?? newRunId(requirement), requirement, project, choice, notes, isNew: target.isNew };
  // The earlier run's failures are this one's to mend, unless the user excuses them.
  const fixFailing = !flags.allowFailing && (flags.fixFailing || outcome === 'red');
  const queue = isLocal(run) ? undefined : run.queue;
  await startAndFollow({ ...start, destination: { repository: { ...found, head } } }, { ...flags, fixFailing, queue });
}
