import { existsSync } from 'node:fs';
import { UserError } from '../../core/errors.ts';
import { readRequirement } from '../../pipeline/files.ts';
import { isFile } from '../../runs/destination.ts';
import type { ActiveRun, FrontEnd } from '../../runs/session.ts';
import { startDemo, startRun } from '../../runs/start.ts';
import { terminal } from '../front-end.ts';
import { type RunFlags, toRunOptions } from './flags.ts';

// The commands `run` and `demo`. Temporal's client loads only once the server is starting.

export async function run(words: string[], flags: RunFlags): Promise<void> {
  const requirement = await readGivenRequirement(words, flags);
  await follow(await startFromFlags(terminal, requirement, flags, !flags.detach), flags);
}

/** Starts a run on this machine or on GitHub, as the flags say. */
export async function startFromFlags(
  frontEnd: FrontEnd,
  requirement: string,
  flags: RunFlags,
  isForeground = false,
): Promise<ActiveRun> {
  const { repo, issue, pr, include, fromHead, new: newRepo, file: requirementFile } = flags;
  const options = { ...toRunOptions(flags), folder: process.cwd(), repo, isForeground };
  if (!(await isForGithub(flags))) {
    const local = { ...options, newRepo, include, fromHead, requirementFile, after: flags.after };
    return startRun(frontEnd, requirement, local);
  }

  if (include || (newRepo ?? flags.after) !== undefined) {
    throw new UserError(
      '--include, --new and --after are for a repository on this machine. A GitHub run works on a fresh clone.',
    );
  }
  const { startGithubRun } = await import('../../github/start-run.ts');
  return startGithubRun(frontEnd, requirement, { ...options, issue, pr });
}

export async function demo(flags: RunFlags): Promise<void> {
  const { id, sandbox, new: newRepo } = flags;
  await follow(await startDemo(terminal, { folder: process.cwd(), id, sandbox, newRepo }), flags);
}

async function follow(started: ActiveRun, flags: RunFlags): Promise<never> {
  return (await import('./follow.ts')).followAndExit(started, flags);
}

/** Returns an empty text only where an issue or a pull request says what to do. */
async function readGivenRequirement(
  words: string[],
  { file, issue, pr }: RunFlags,
): Promise<string> {
  const text = words.join(' ').trim();
  if (text && file !== undefined)
    throw new UserError('Give the requirement either in quotes or with --file, not both.');
  if (file !== undefined) return readRequirement(file);
  if (/\.(md|txt)$/i.test(text) && isFile(text)) {
    throw new UserError(
      `${text} is a file. Read the requirement from it with --file, or say what should be done with it.`,
    );
  }
  if (text || (issue ?? pr) !== undefined) return text;
  throw new UserError(
    'Say what should be built: `troupe run "Add a --json flag to the export command"`, or use --file.',
  );
}

/**
 * Whether the repository is on GitHub. OWNER/NAME is also a path, and a folder that exists wins.
 */
async function isForGithub({ repo, issue, pr }: RunFlags): Promise<boolean> {
  if ((issue ?? pr) !== undefined) return true;
  if (repo === undefined || existsSync(repo)) return false;
  return (await import('../../github/api/access.ts')).parseRepositoryName(repo) !== undefined;
}
