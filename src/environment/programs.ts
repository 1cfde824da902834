import { existsSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { getErrorMessage, type Notify } from '../core/errors.ts';
import { getCacheFolder, listProgramFolders } from '../core/paths.ts';
import { type Archive, installArchives } from './archives.ts';

const fromCondaForge = (path: string, sha256: string): Archive => ({
  url: `https://conda.anaconda.org/conda-forge/${path}.conda`,
  sha256,
});

/** conda-forge's builds, each with the libraries that it loads. They need Linux with glibc. */
const condaPackages: Record<string, Record<string, Archive[]>> = {
  bubblewrap: {
    x64: [
      fromCondaForge(
        'linux-64/bubblewrap-0.11.1-h008f793_0',
        '63cba44b69dc6c5685d393b9a9354c775519f9dc5cbf3429e1c5a31350479133',
      ),
      fromCondaForge(
        'linux-64/libcap-2.77-hd0affe5_1',
        '37c41b1024d0c75da76822e3c079aabaf121618a32fe05e53a897b35a88008fc',
      ),
    ],
    arm64: [
      fromCondaForge(
        'linux-aarch64/bubblewrap-0.11.2-h9367005_1',
        '20022874a86589f68b508a6c34768fdcb418439a780a39d69b94f72403d05e68',
      ),
      fromCondaForge(
        'linux-aarch64/libcap-2.78-hfcc8634_1',
        '6487e7644d062e18d389c11a9a3183e5a71c2652d05fdd88dbd063ad09f7ad4b',
      ),
    ],
  },
  'temporalio-cli': {
    x64: [
      fromCondaForge(
        'linux-64/temporalio-cli-1.7.0-h643be8f_0',
        'e9f74c86435a94c29c3dd4118c68743d0e6ab871fb58a1413899a79a3b97eb72',
      ),
    ],
  },
};
const glibcLoaders = ['/lib64/ld-linux-x86-64.so.2', '/lib/ld-linux-aarch64.so.1'];

/**
 * Finds a program on PATH or in troupe's cache. Otherwise downloads conda-forge's build, if one is
 * pinned for this machine.
 */
export async function findOrInstall(
  name: string,
  condaPackage: string,
  notify?: Notify,
  { skipPath = false } = {},
): Promise<string | undefined> {
  const folder = join(getCacheFolder(), 'programs', 'conda', condaPackage, 'env');
  const program = join(folder, 'bin', name);
  const found =
    (skipPath ? undefined : await findOnPath(name)) ??
    (await findFirstExecutable([getCachedProgramPath(name), program]));
  if (found) return found;

  const archives = condaPackages[condaPackage]?.[process.arch];
  if (!archives || !glibcLoaders.some((loader) => existsSync(loader))) return undefined;
  const install = async (): Promise<void> => {
    notify?.(`Downloading ${condaPackage} from conda-forge (first time only)`);
    try {
      await installArchives(archives, '.', folder);
    } catch (error) {
      notify?.(`Could not install ${condaPackage} from conda-forge: ${getErrorMessage(error)}`);
    }
  };
  if (!installs.has(folder))
    installs.set(
      folder,
      install().finally(() => installs.delete(folder)),
    );
  await installs.get(folder);
  return findFirstExecutable([program]);
}

/** The downloads under way. The sandbox and the server ask for bubblewrap at the same time. */
const installs = new Map<string, Promise<void>>();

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

export function isOnPath(name: string): boolean {
  // `npx` and `pnpm start` put troupe's own packages on PATH, which the sandbox does not see.
  return listProgramFolders(name).some((folder) => !folder.endsWith('/node_modules/.bin'));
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
