import { parseDocument } from 'yaml';
import { isObject } from '../../core/json.ts';
import { parseTable } from '../../core/tables.ts';
import type { CiJob, CommitFiles } from './types.ts';

const settingsFile = /^\.(circleci\/config|gitlab-ci|travis)\.ya?ml$/;

/**
 * Returns the scripts of CircleCI, GitLab CI and Travis CI, less those that may fail or only run by
 * hand. Their installs and tests are for images of their own, so only their checks count.
 */
export async function readOtherServiceJobs(commit: CommitFiles): Promise<CiJob[]> {
  const jobs: CiJob[] = [];
  for (const source of commit.files.filter((path) => settingsFile.test(path))) {
    const scripts = listScripts(parseTable(await commit.read(source), parseSettings), '.');
    jobs.push({ source, job: 'ci', scripts, hasOnlyChecks: true });
  }
  return jobs;
}

function parseSettings(text: string): unknown {
  return parseDocument(text, { schema: 'failsafe', merge: true }).toJS();
}

function listScripts(node: unknown, outerDir: string): CiJob['scripts'] {
  if (Array.isArray(node)) return node.flatMap((item) => listScripts(item, outerDir));
  if (!isObject(node) || node.allow_failure === 'true' || node.when === 'manual') return [];
  // A job's folder is where CircleCI puts the checkout, unless it is relative.
  const { working_directory: own } = node;
  const dir = typeof own === 'string' && !/^[~/]/.test(own) ? own : outerDir;
  return Object.entries(node).flatMap(([key, value]) => {
    const lines = ['run', 'command', 'script'].includes(key) ? [value].flat(2) : [];
    return lines.length > 0 && lines.every((line) => typeof line === 'string')
      ? [{ command: lines.join('\n'), dir, env: {} }]
      : listScripts(value, dir);
  });
}
