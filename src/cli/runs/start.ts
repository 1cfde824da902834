import { resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import type { Choice } from '../../core/settings.ts';
import { createRepository } from '../../git/repository.ts';
import { checkRunId } from '../../git/run-folder.ts';
import { checkModels } from '../../models/check.ts';
import { chooseModel } from '../../models/choose.ts';
import { loadProject, type Project } from '../../pipeline/project.ts';
import type { Session } from '../../runs/follow.ts';
import { say } from '../say.ts';
import type { Destination } from './destination.ts';
import { failingOf, type RunFlags } from './flags.ts';
import { openSession } from './session.ts';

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
  github?: true;
}

export async function startAndFollow(start: Start, flags: RunFlags): Promise<void> {
  const [session, { follow }] = await Promise.all([startRun(start, flags), import('./follow.ts')]);
  await follow(session, start.id, start.project.plan, flags);
}

/** Checks everything that could stop a run before it makes anything, so that exit code 2 leaves nothing behind. */
export async function startRun(start: Start, flags: RunFlags, open?: Session): Promise<Session> {
  const {
    id,
    requirement,
    destination,
    choice,
    include = [],
    notes,
    isNew = 'newAt' in destination,
    github,
  } = start;
  const { root, plan, machine, warnings } = start.project;
  const { queue, unlock = [] } = flags;
  checkRunId(id);
  for (const warning of warnings) say(`Warning: ${warning}`);

  // On a queue, the keys and the sandbox that matter are the workers'.
  const { llm } = start.project.settings;
  const settings = {
    ...start.project.settings,
    llm: queue ? llm : { ...llm, model: chooseModel(llm, machine) },
  };
  const opening = open ? Promise.resolve(open) : openSession(machine);
  const [session, { launchRun }, { readRun }] = await Promise.all([
    opening,
    import('../../runs/launch.ts'),
    import('../../runs/records.ts'),
    queue ? undefined : opening.then(({ sandbox }) => sandbox()),
    queue ? undefined : checkModels(settings.llm, machine),
  ]);
  const { client } = session.access;
  if (await readRun(client, id)) throw alreadyARun(id);

  const repository =
    'newAt' in destination ? await createRepository(destination.newAt) : destination.repository;
  const work = { id, requirement, notes, plan, settings, unlock, failing: failingOf(flags) };
  await launchRun(client, machine, {
    ...work,
    repository,
    isNew,
    project: { root, choice },
    include,
    queue,
    github,
  });
  return session;
}

/** The current folder's project. If that has none of troupe's files, those of the repository to work on apply. */
export async function projectFor(destination: Destination, choice: Choice): Promise<Project> {
  const here = await loadProject(process.cwd(), choice);
  const hasOwnFiles = here.ownFiles.some((file) => resolve(here.root, file) !== choice.pipeline);
  const isElsewhere = 'repository' in destination && destination.repository.root !== here.root;
  return isElsewhere && !hasOwnFiles ? loadProject(destination.repository.root, choice) : here;
}

export function alreadyARun(id: string): UserError {
  return new UserError(
    `There is already a run '${id}'. Choose another --id, or see it with \`troupe status ${id}\`.`,
  );
}
