import { resolve } from 'node:path';
import { UserError } from '../../errors.ts';
import { type Choice, loadProject, type Project } from '../../pipeline/project.ts';
import { readRequirement } from '../../pipeline/requirement.ts';
import { newRunId } from '../../workspace/run-folder.ts';
import { choiceOf, type RunFlags } from './flags.ts';
import { startAndFollow } from './start.ts';
import { type Destination, destinationOf, workToInclude } from './target.ts';

export async function run(words: string[], flags: RunFlags): Promise<void> {
  if (flags.queue !== undefined && flags.sandbox === 'none') {
    throw new UserError('--sandbox none cannot be used with --queue: each worker\'s own settings decide its sandbox.');
  }
  const requirement = await requirementOf(words, flags);
  const id = flags.id ?? newRunId(requirement);
  const destination = await destinationOf(flags, id);
  const choice = { ...choiceOf(flags), ...(flags.pipeline !== undefined && { pipeline: resolve(flags.pipeline) }) };
  const project = await projectFor(destination, choice);
  const include = await workToInclude(destination, flags, project);
  await startAndFollow({ id, requirement, destination, project, choice, include }, flags);
}

async function requirementOf(words: string[], { file }: RunFlags): Promise<string> {
  const typed = words.join(' ').trim();
  if (typed && file !== undefined) throw new UserError('Give the requirement either in quotes or with --file, not both.');
  if (file !== undefined) return readRequirement(file);
  if (!typed) throw new UserError('Say what should be built: `troupe run "Add a --json flag to the export command"`, or use --file.');
  return typed;
}

/** The current folder's project. If that has none of troupe's files, those of the repository to work on apply. */
async function projectFor(destination: Destination, choice: Choice): Promise<Project> {
  const here = await loadProject(process.cwd(), choice);
  const hasOwnFiles = here.ownFiles.some((file) => resolve(here.root, file) !== choice.pipeline);
  const isElsewhere = 'repository' in destination && destination.repository.root !== here.root;
  return isElsewhere && !hasOwnFiles ? loadProject(destination.repository.root, choice) : here;
}
