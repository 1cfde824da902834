import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getErrorMessage, UserError } from './errors.ts';
import { getCacheFolder, getHomeFolder } from './paths.ts';

/** The folders of a home that hold runs' text or code. */
export const stateFolderNames: string[] = ['runs', 'setups', 'temporal', 'github', 'workspace'];

/**
 * Closes troupe's state and cache to other users of the machine. An existing home itself keeps its
 * mode, since TROUPE_HOME may name a folder that has other uses.
 */
export function makeStatePrivate(): void {
  try {
    for (const name of stateFolderNames) createPrivateFolder(join(getHomeFolder(), name));
  } catch (error) {
    throw new UserError(
      `Cannot keep state in ${getHomeFolder()}: ${getErrorMessage(error)}\nSet TROUPE_HOME to a folder of your own that you may write.`,
    );
  }
  try {
    createPrivateFolder(getCacheFolder());
  } catch {
    // A cache that cannot be changed, as in a container's image, gets none of this user's data.
  }
}

function createPrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (statSync(folder).mode & 0o077) chmodSync(folder, 0o700);
}
