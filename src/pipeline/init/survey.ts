import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readText } from '../read-text.ts';

/** What `init` learns of a repository. */
export interface Survey {
  hasTests: boolean;
  /** Checks that the repository itself declares. */
  checks: string[];
  /** Checks that are usual for its language, but that it may never have passed. */
  likelyChecks: string[];
  githubRepo?: string;
}

const testPaths = ['**/test/**', '**/tests/**', '**/spec/**', '**/__tests__/**', '**/*[._]test.*', '**/*[._]spec.*', '**/test_*.py'];
const checkScripts = ['lint', 'typecheck', 'type-check'];
const checkOfManifest = { 'go.mod': 'go vet ./...', 'Cargo.toml': 'cargo clippy -- -D warnings', 'pyproject.toml': 'ruff check .' };

export async function surveyRepository(root: string): Promise<Survey> {
  const globs = testPaths.map((path) => `:(glob)${path}`);
  const testFiles = await git(root, ['ls-files', '--cached', '--others', '--exclude-standard', ...globs]);
  const origin = await git(root, ['config', '--get', 'remote.origin.url']);
  const scripts = await scriptNames(root);
  return {
    hasTests: testFiles !== '',
    checks: checkScripts.filter((name) => scripts.includes(name)).map((name) => `npm run ${name}`),
    likelyChecks: Object.entries(checkOfManifest).flatMap(([manifest, check]) => (existsSync(join(root, manifest)) ? [check] : [])),
    githubRepo: /github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(origin)?.[1],
  };
}

/** Outside a repository there is nothing to learn, which is no fault. */
async function git(root: string, args: string[]): Promise<string> {
  const result = await promisify(execFile)('git', args, { cwd: root, maxBuffer: Infinity }).catch(() => undefined);
  return result?.stdout.trim() ?? '';
}

async function scriptNames(root: string): Promise<string[]> {
  const { text } = await readText(join(root, 'package.json'));
  try {
    return Object.keys(JSON.parse(text).scripts ?? {});
  } catch {
    return [];
  }
}
