import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { getErrorMessage, type Notify } from '../core/errors.ts';
import { getCacheFolder } from '../core/paths.ts';
import { buildOnce } from './dependencies/build-once.ts';

const condaTimeoutMilliseconds = 10 * 60_000;

/**
 * Finds a program on PATH or in troupe's cache. Otherwise installs it from conda-forge, if
 * micromamba, mamba or conda is available.
 */
export async function findOrInstall(
  name: string,
  condaPackage: string,
  notify?: Notify,
  { skipPath = false } = {},
): Promise<string | undefined> {
  const folder = join(getCacheFolder(), 'programs', 'conda', condaPackage);
  const program = join(folder, 'env', 'bin', name);
  const found =
    (skipPath ? undefined : await findOnPath(name)) ??
    (await findFirstExecutable([getCachedProgramPath(name), program]));
  if (found) return found;

  const conda =
    (await findOnPath('micromamba')) ?? (await findOnPath('mamba')) ?? (await findOnPath('conda'));
  if (!conda) return undefined;
  try {
    await buildOnce(folder, async (target) => {
      notify?.(`Installing ${condaPackage} from conda-forge (first time only)`);
      const { execa } = await import('execa');
      const create = [
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        join(target, 'env'),
        '--override-channels',
        '-c',
        'conda-forge',
      ];
      await execa(conda, [...create, condaPackage], {
        stdin: 'ignore',
        timeout: condaTimeoutMilliseconds,
      });
    });
  } catch (error) {
    notify?.(`Could not install ${condaPackage} from conda-forge: ${getErrorMessage(error)}`);
  }
  return findFirstExecutable([program]);
}

/**
 * Finds a program on PATH. Relative entries are skipped, so the current folder cannot supply it.
 */
export function findOnPath(
  name: string,
  path: string = process.env.PATH ?? '',
): Promise<string | undefined> {
  const folders = path.split(delimiter).filter((folder) => isAbsolute(folder));
  return findFirstExecutable(folders.map((folder) => join(folder, name)));
}

/** Where to put a downloaded program, by an atomic rename, so that `findOrInstall` finds it. */
export function getCachedProgramPath(name: string): string {
  return join(getCacheFolder(), 'programs', 'bin', name);
}

async function findFirstExecutable(candidates: string[]): Promise<string | undefined> {
  for (const candidate of candidates) {
    if (await isExecutable(candidate)) return candidate;
  }
  return undefined;
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
