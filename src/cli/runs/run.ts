import { existsSync } from 'node:fs';
import { UserError } from '../../core/errors.ts';
import { createRunId } from '../../git/run-folder.ts';
import { readRequirement } from '../../pipeline/requirement.ts';
import { isFile } from '../file-kinds.ts';
import { requireGit } from '../git-version.ts';
import { destinationOf } from './destination.ts';
import { type RunFlags, startingChoiceOf } from './flags.ts';
import { workToInclude } from './included-work.ts';
import { projectFor, startAndFollow } from './start.ts';

export async function run(words: string[], flags: RunFlags): Promise<void> {
  if (flags.queue !== undefined && flags.sandbox === 'none') {
    throw new UserError(
      "--sandbox none cannot be used with --queue: each worker's own settings decide its sandbox.",
    );
  }
  const requirement = await requirementOf(words, flags);
  await requireGit();
  if (await isForGithub(flags))
    return (await import('../github/run.ts')).runOnGithub(requirement, flags);

  const id = flags.id ?? createRunId(requirement);
  const destination = await destinationOf(flags, id);
  const choice = startingChoiceOf(flags);
  const project = await projectFor(destination, choice);
  const include = await workToInclude(destination, flags, project);
  await startAndFollow({ id, requirement, destination, project, choice, include }, flags);
}

/** Empty only where an issue or a pull request says what to do. */
async function requirementOf(words: string[], { file, issue, pr }: RunFlags): Promise<string> {
  const typed = words.join(' ').trim();
  if (typed && file !== undefined)
    throw new UserError('Give the requirement either in quotes or with --file, not both.');
  if (file !== undefined) return readRequirement(file);
  if (/\.(md|txt)$/i.test(typed) && isFile(typed)) {
    throw new UserError(
      `${typed} is a file. Read the requirement from it with --file, or say what should be done with it.`,
    );
  }
  if (typed || (issue ?? pr) !== undefined) return typed;
  throw new UserError(
    'Say what should be built: `troupe run "Add a --json flag to the export command"`, or use --file.',
  );
}

/** OWNER/NAME is also a path, and a folder that exists wins. */
async function isForGithub({ repo, issue, pr }: RunFlags): Promise<boolean> {
  if ((issue ?? pr) !== undefined) return true;
  if (repo === undefined || existsSync(repo)) return false;
  return (await import('../../github/api/access.ts')).parseRepositoryName(repo) !== undefined;
}
