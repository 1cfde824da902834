// A task is a commit of a local repository, and a requirement that asks for the same change.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { execa } from 'execa';
import { git, writeFiles } from '../support/repository.js';

const taskFields = ['id', 'repo', 'commit', 'requirement', 'testFiles', 'test'];

export function readTasks(file) {
  return readJsonLines(file).map((task, index) => {
    const missing = taskFields.filter((field) => !task[field]);
    if (missing.length > 0)
      throw new Error(`${file}: task ${index + 1} has no ${missing.join(', ')}.`);
    return { ...task, repo: resolve(dirname(file), task.repo) };
  });
}

export function readJsonLines(file) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      try {
        return line.trim() ? [JSON.parse(line.trim())] : [];
      } catch (error) {
        throw new Error(`${file}:${index + 1} is not JSON: ${error.message}`, { cause: error });
      }
    });
}

/** Creates a repository that ends just before the task's commit, and runs the task's install there. */
export async function checkOutParent({ repo, commit, install }, folder) {
  const parent = git(repo, 'rev-parse', `${commit}^`).trim();
  git(dirname(folder), 'init', '--quiet', '--initial-branch=main', folder);
  git(folder, 'fetch', '--quiet', '--update-head-ok', repo, `${parent}:refs/heads/main`);
  git(folder, 'reset', '--quiet', '--hard');
  git(folder, 'config', 'user.name', 'Bench');
  git(folder, 'config', 'user.email', 'bench@example.com');
  if (install) await execa(install, { shell: true, cwd: folder, stdin: 'ignore' });
  return folder;
}

/** Puts the commit's own test files over the work in `folder`, and runs them. */
export async function passesOwnTests({ repo, commit, testFiles, test }, folder, runCommand) {
  const files = testFiles.map((path) => [path, git(repo, 'show', `${commit}:${path}`)]);
  writeFiles(folder, Object.fromEntries(files));
  const { exitCode, output } = await runCommand(test);
  return { passed: exitCode === 0, output };
}
