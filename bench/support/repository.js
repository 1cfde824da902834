import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Creates a repository with one commit that holds these files. */
export function createRepository(folder, files) {
  writeFiles(folder, files);
  git(folder, 'init', '--quiet', '--initial-branch=main');
  for (const setting of [
    ['user.name', 'Bench'],
    ['user.email', 'bench@example.com'],
    ['commit.gpgSign', 'false'],
  ]) {
    git(folder, 'config', ...setting);
  }
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--message', 'Start');
  return folder;
}

/** Checks out what troupe delivered, in a folder of its own. */
export function checkOut({ repo, branch }, folder) {
  git(repo, 'clone', '--quiet', '--branch', branch, '.', folder);
  return folder;
}
