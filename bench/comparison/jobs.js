// A job is plain data, from which each tool's replies are scripted:
// - `requirement`, and the `brief`, `interfaces`, `size` and `summary` that a model would write;
// - `modules`, each with a `name`, a `tier`, `dependsOn`, and the changes to its `code` and `tests`;
// - `reads`, what an agent must see before it writes, and the `search` that finds it;
// - `testCommand`, and either the repository's `files` or the `repo` and `base` commit to copy.
// A change is `{ path, content }` for a new file, or `{ path, lines, old, new }` for an edit. An
// edit that only adds lines also has them as an `insertion`.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepository, git } from '../support/repository.js';

export function listChanges(modules, ...kinds) {
  return modules.flatMap((module) => kinds.flatMap((kind) => module[kind]));
}

/** Makes the repository in which a job starts. A copy keeps the dependencies that are installed. */
export function setUpRepository({ files, repo, base }, folder) {
  if (files) return createRepository(folder, files);
  cpSync(repo, folder, { recursive: true, verbatimSymlinks: true });
  git(folder, 'checkout', '--quiet', '--force', '-B', 'bench', base);
  return folder;
}

/** Throws unless the folder holds every change of the job. */
export function assertJobIsDone({ modules }, folder) {
  for (const { path, content, new: edited } of listChanges(modules, 'code', 'tests')) {
    if (!readFileSync(join(folder, path), 'utf8').includes(content ?? edited))
      throw new Error(`${path} lacks the scripted change.`);
  }
}
