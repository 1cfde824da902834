import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

/** The folder of troupe's package.json. This code runs from `dist/`, or in tests from `src/core/`. */
export const packageRoot: string = join(
  import.meta.dirname,
  basename(import.meta.dirname) === 'dist' ? '..' : '../..',
);

/** State, the git store and the user's own settings. */
export function getHomeFolder(): string {
  return resolve(process.env.TROUPE_HOME || envPaths('troupe', { suffix: '' }).data);
}

/** The dashboard's usual port. It follows from the home, so that a run can link to its page. */
export function getDashboardPort(): number {
  return 11_000 + (createHash('sha1').update(getHomeFolder()).digest().readUInt32BE() % 9000);
}

/** Programs and installed dependencies: shared by all homes, and safe to delete. */
export function getCacheFolder(): string {
  return envPaths('troupe', { suffix: '' }).cache;
}

/** The folders on PATH that hold this program. Relative ones are skipped. */
export function listProgramFolders(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.filter((folder) => isAbsolute(folder) && existsSync(join(folder, name)));
}

/** For absolute, normalised paths. True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
