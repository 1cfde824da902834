import { UserError } from '../../errors.ts';
import { checkModels, chooseModel } from '../../models/index.ts';
import type { Choice, Project } from '../../pipeline/project.ts';
import { createRepository } from '../../workspace/repository.ts';
import { checkRunId } from '../../workspace/run-folder.ts';
import { failingOf, type RunFlags } from './flags.ts';
import { openSession, say } from './session.ts';
import type { Destination } from './target.ts';

export interface Start {
  id: string;
  requirement: string;
  destination: Destination;
  project: Pick<Project, 'root' | 'plan' | 'settings' | 'machine' | 'warnings'>;
  choice: Choice;
  include?: string[];
  notes?: Record<string, string>;
  /** For a follow-up in a repository that troupe made. */
  isNew?: boolean;
}

/** Checks everything that could stop a run before it makes anything, so that exit code 2 leaves nothing behind. */
export async function startAndFollow(start: Start, flags: RunFlags): Promise<void> {
  const { id, requirement, destination, choice, include = [], notes, isNew = 'newAt' in destination } = start;
  const { root, plan, machine, warnings } = start.project;
  const { queue, unlock = [] } = flags;
  checkRunId(id);
  for (const warning of warnings) say(`Warning: ${warning}`);

  // On a queue, the keys and the sandbox that matter are the workers'.
  const { llm } = start.project.settings;
  const settings = { ...start.project.settings, llm: queue ? llm : { ...llm, model: chooseModel(llm, machine) } };
  const [session, { launchRun }, { readRun }, { follow }] = await Promise.all([
    openSession(machine).then(async (opened) => (queue || (await opened.sandbox()), opened)),
    import('../../temporal/launch.ts'),
    import('../../temporal/runs.ts'),
    import('./follow.ts'),
    queue ? undefined : checkModels(settings.llm, machine),
  ]);
  const { client } = session.access;
  if (await readRun(client, id)) throw new UserError(`There is already a run '${id}'. Choose another --id, or see it with \`troupe status ${id}\`.`);

  const repository = 'newAt' in destination ? await createRepository(destination.newAt) : destination.repository;
  const project = { root, choice };
  await launchRun(client, machine, { id, requirement, plan, settings, repository, isNew, project, include, unlock, failing: failingOf(flags), queue, notes });
  await follow(session, id, plan, flags);
}
