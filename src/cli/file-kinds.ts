import { existsSync, statSync } from 'node:fs';

// For paths that people type. `statSync` alone would throw on one that leads through a file, or is too long.

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
