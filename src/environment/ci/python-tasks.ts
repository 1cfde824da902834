import { parse as parseToml } from 'smol-toml';
import { getTable, parseTable, toStrings } from '../../core/tables.ts';
import type { CiJob, CommitFiles } from './types.ts';

const source = 'pyproject.toml';
const checkTask =
  /^(lint|style|mypy|pyright|typing|types?|type[-_]?check|(fmt|format)[-_]check|check([-_](fmt|format|types))?)$/;

/** Returns the tests and checks among the tasks of Poe, PDM, taskipy and Hatch. Their lines run without the task runner. */
export async function readPythonTasks(commit: CommitFiles): Promise<CiJob[]> {
  if (!commit.files.includes(source)) return [];
  const tool = getTable(parseTable(await commit.read(source), parseToml), 'tool');
  const tables = [
    getTable(tool, 'poe', 'tasks'),
    getTable(tool, 'pdm', 'scripts'),
    getTable(tool, 'taskipy', 'tasks'),
    ...Object.values(getTable(tool, 'hatch', 'envs')).map((env) => getTable(env, 'scripts')),
  ];
  return tables
    .flatMap((table) => Object.entries(table))
    .filter(([name]) => name === 'test' || checkTask.test(name))
    .map(([job, task]) => {
      const scripts = listLines(task).map((command) => ({ command, dir: '.', env: {} }));
      return { source, job, scripts, hasOnlyChecks: job !== 'test' };
    });
}

/** A placeholder for arguments gives way to its default. A line with any other is left out. */
function listLines(task: unknown): string[] {
  if (Array.isArray(task)) return task.flatMap(listLines);
  if (typeof task === 'string') {
    const line = task.replaceAll(/\{args(?::([^}]*))?\}/g, '$1').trim();
    return /[{$]/.test(line) ? [] : [line];
  }
  const { cmd, shell, sequence, composite } = getTable(task);
  const command = cmd && toStrings(cmd).join(' ');
  return [command, shell, sequence, composite].filter(Boolean).flatMap(listLines);
}
