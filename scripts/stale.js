import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');
export const stampFile = join(root, 'dist', '.sources');

/** A hash of everything that the build reads. */
export function sourceStamp() {
  const files = ['src', 'scripts']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash('sha1');
  for (const file of [join(root, 'pnpm-lock.yaml'), ...files.sort()])
    hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

export function buildIfStale() {
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === sourceStamp()) return;
  execFileSync(process.execPath, [join(root, 'scripts', 'build.js')], { stdio: ['ignore', 2, 2] });
}
