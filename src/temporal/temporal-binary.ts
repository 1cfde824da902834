import { basename, dirname, resolve } from 'node:path';
import { type Notify, UserError } from '../core/errors.ts';
import { findOnPath, findOrInstall, getCachedProgramPath } from '../environment/programs.ts';
import { installRelease, officialRelease } from './temporal-release.ts';

/** The Temporal CLI: the one that the user named, else from PATH, troupe's cache, conda-forge or Temporal's own release. */
export async function temporalBinary(
  setting: string | undefined,
  notify?: Notify,
): Promise<string> {
  const named = process.env.TROUPE_TEMPORAL_BIN || setting;
  if (named) return namedBinary(named);

  const found = await findOrInstall('temporal', 'temporalio-cli', notify);
  if (found) return found;

  const release = officialRelease();
  notify?.(`Downloading the Temporal CLI from ${release.url} (first time only)`);
  await installRelease(release, getCachedProgramPath('temporal'));
  return getCachedProgramPath('temporal');
}

async function namedBinary(named: string): Promise<string> {
  const path = await (named.includes('/')
    ? findOnPath(basename(named), dirname(resolve(named)))
    : findOnPath(named));
  if (path) return path;
  const source = process.env.TROUPE_TEMPORAL_BIN
    ? 'TROUPE_TEMPORAL_BIN'
    : 'The setting temporal.bin';
  throw new UserError(
    `${source} names ${named}, which is not a program. Point it at the Temporal CLI, or remove it.`,
  );
}
