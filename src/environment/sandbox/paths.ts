import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';

export function userHome(): string {
  return process.env.HOME || homedir();
}

/** The path with its symlinks resolved, or as it is if nothing is there. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** Each path as given and with its symlinks resolved: programs reach files by both. */
export function withRealPaths(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => [path, realPathOf(path)]))];
}
