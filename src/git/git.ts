import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';

export interface GitOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** Exit codes that are answers, not faults. */
  allow?: number[];
  signal?: AbortSignal;
}

export class GitError extends Error {
  override name = 'GitError';
}

/**
 * By default git flushes no loose object, and a power cut could leave a ref to an empty one. The store's refs are not flushed,
 * which would double the cost of a journal entry: `Refs` copes with one that is left empty.
 */
const storeSettings = ['-c', 'core.fsync=objects'];
const userSettings = [
  '-c',
  'core.fsync=objects,reference',
  '-c',
  'core.hooksPath=/dev/null',
  '-c',
  'core.fsmonitor=false',
];

/** troupe's own git, in its own store. */
export function runStoreGit(
  gitDir: string,
  args: string[],
  options: GitOptions = {},
): Promise<Buffer> {
  return runGit([...storeSettings, ...args], {
    cwd: gitDir,
    ...options,
    env: { ...isolatedIn(gitDir), ...options.env },
  });
}

export function startStoreGit(gitDir: string, args: string[]): ChildProcessWithoutNullStreams {
  return spawn('git', [...storeSettings, ...args], { cwd: gitDir, env: isolatedIn(gitDir) });
}

/** Git as the user has set it up, but without hooks, prompts, or the index refresh that `status` would write. */
export async function runUserGit(
  cwd: string,
  args: string[],
  options: GitOptions = {},
): Promise<string> {
  // These are set when troupe is itself started from a git hook or alias.
  const elsewhere = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const env = {
    ...process.env,
    ...elsewhere,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    ...options.env,
  };
  const output = await runGit([...userSettings, ...args], { ...options, cwd, env });
  return output.toString().replace(/\n$/, '');
}

/** The fields of output that git wrote with `-z`. */
export function splitFields(output: Buffer | string): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** No settings from the machine, and so no filter that a tree's attributes could name. */
function isolatedIn(gitDir: string): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    GIT_DIR: gitDir,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
  };
}

async function runGit(
  args: string[],
  { cwd, env, input, allow = [], signal }: GitOptions,
): Promise<Buffer> {
  const child = spawn('git', args, { cwd, env, signal });
  // A git that ends without reading its input says why on stderr.
  child.stdin.on('error', () => undefined).end(input);
  const [output, errors, [code]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (code === 0 || allow.includes(code)) return output;
  throw new GitError(
    `git ${args.find((arg) => /^[a-z][a-z-]+$/.test(arg))} failed: ${errors.trim()}`,
  );
}
