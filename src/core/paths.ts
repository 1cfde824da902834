import { basename, join, resolve, sep } from 'node:path';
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

/** Programs and installed dependencies: shared by all homes, and safe to delete. */
export function getCacheFolder(): string {
  return envPaths('troupe', { suffix: '' }).cache;
}

/** For absolute, normalised paths. True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
