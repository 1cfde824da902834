// A task has HumanEval's fields: `task_id`, `prompt` (a Python function with no body yet), `entry_point`, and `test`
// (which defines `check(candidate)`).
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/repository.js';

export const solutionFile = 'solution.py';
const taskFields = ['task_id', 'prompt', 'entry_point', 'test'];
const maxTestSeconds = 60;

export function readTasks(file) {
  const tasks = readJsonLines(file);
  for (const [index, task] of tasks.entries()) {
    const missing = taskFields.filter((field) => typeof task[field] !== 'string');
    if (missing.length > 0)
      throw new Error(`${file}: task ${index + 1} has no ${missing.join(', ')}.`);
  }
  return tasks;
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

/** Formats the task, in the same words for every tool. */
export function formatRequirement({ entry_point: name, prompt }) {
  return `Implement the function ${name} in ${solutionFile}, as its docstring describes.\n\n${prompt.trim()}`;
}

/** Runs the task's own tests on the work in `folder`, after the tool has finished. */
export async function passesHiddenTests(task, folder, runInSandbox) {
  if (!existsSync(join(folder, solutionFile))) return false;
  // Code that exits while it is imported must not pass, so the exit code is not enough.
  const proof = randomUUID();
  const scratch = `${folder}-scoring`;
  mkdirSync(scratch);
  writeFiles(scratch, {
    'hidden.py': `from solution import *\n${task.test}\ncheck(${task.entry_point})\nprint('${proof}')\n`,
  });
  const launch = { argv: ['python3', join(scratch, 'hidden.py')], env: { PYTHONPATH: folder } };
  const { output } = await runInSandbox(launch, {
    cwd: folder,
    scratch,
    timeoutSeconds: maxTestSeconds,
  });
  return output.includes(proof);
}
