// Decides whether dist/ matches the sources, and replaces it. It imports no package, since
// `prepare` loads it before any is installed.
import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/** The file in dist/ that holds the hash of the sources that it was built from. */
const stampName = '.sources';
const maxBuildMilliseconds = 60 * 60_000;

export function buildIfStale() {
  if (isFresh(root)) return;
  execFileSync(process.execPath, [join(root, 'scripts', 'build.js')], { stdio: ['ignore', 2, 2] });
}

export function isFresh(checkout) {
  const stamp = ignoreMissing(() => readFileSync(join(checkout, 'dist', stampName), 'utf8'));
  return stamp === hashSources(checkout);
}

/**
 * Lets `fill` build in a folder of its own, and then renames that to dist/. So dist/ is always one
 * whole build or absent, even if a build is killed or several run at once.
 */
export async function replaceDist(checkout, fill) {
  const stamp = hashSources(checkout);
  const wasFresh = isFresh(checkout);
  const scratch = createScratchFolder(join(checkout, '.build'));
  try {
    const [built, dist] = [join(scratch, 'dist'), join(checkout, 'dist')];
    mkdirSync(built);
    await fill(built);
    writeFileSync(join(built, stampName), stamp);
    while (!renameUnlessTaken(built, dist)) {
      // Another build finished first, and a command may already be running from its dist/.
      if (!wasFresh && isFresh(checkout)) return;
      ignoreMissing(() => renameSync(dist, join(scratch, randomUUID())));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A hash of everything that the build reads. */
function hashSources(checkout) {
  const sources = ['src', 'scripts']
    .flatMap((name) => readdirSync(join(checkout, name), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const settings = ['pnpm-lock.yaml', 'tsconfig.json'].map((name) => join(checkout, name));
  const hash = createHash('sha1');
  for (const file of [...settings, ...sources.sort()]) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Also removes the folders that killed builds left. */
function createScratchFolder(parent) {
  mkdirSync(parent, { recursive: true });
  for (const folder of readdirSync(parent).map((name) => join(parent, name))) {
    const stats = statSync(folder, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > maxBuildMilliseconds)
      rmSync(folder, { recursive: true, force: true });
  }
  return mkdtempSync(join(parent, 'build-'));
}

function renameUnlessTaken(from, to) {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (error.code === 'ENOTEMPTY' || error.code === 'EEXIST') return false;
    throw error;
  }
}

function ignoreMissing(action) {
  try {
    return action();
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}
