import { join, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

/** Right from `src/` and from the flat `dist/` alike. */
export const packageRoot: string = join(import.meta.dirname, '..');

/** State, the git store and the user's own settings. */
export function troupeHome(): string {
  return resolve(process.env.TROUPE_HOME || envPaths('troupe', { suffix: '' }).data);
}

/** Programs and installed dependencies: shared by all homes, and safe to delete. */
export function troupeCache(): string {
  return envPaths('troupe', { suffix: '' }).cache;
}

/** For absolute, normalised paths. True for the folder itself too. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
