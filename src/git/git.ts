import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';

export interface GitOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** Exit codes, other than 0, that do not count as errors. */
  allow?: number[];
  signal?: AbortSignal;
  /** Ends git, and the programs that it started, after this long. They get no terminal. */
  timeoutMs?: number;
}

export class GitError extends Error {
  override name = 'GitError';
}

/**
 * Settings for the store. Objects are flushed to disk, or a power cut could leave a ref to an empty
 * one. Refs are not, since that would double the cost of a journal entry; `Refs` recovers from an
 * empty one.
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

/** Runs git in a store, without the user's settings. */
export function runStoreGit(
  gitDir: string,
  args: string[],
  options: GitOptions = {},
): Promise<Buffer> {
  return runGit([...storeSettings, ...args], {
    cwd: gitDir,
    ...options,
    env: { ...createIsolatedEnv(gitDir), ...options.env },
  });
}

export function startStoreGit(gitDir: string, args: string[]): ChildProcessWithoutNullStreams {
  return spawn('git', [...storeSettings, ...args], { cwd: gitDir, env: createIsolatedEnv(gitDir) });
}

/**
 * Runs git with the user's settings, but without hooks, prompts or the index refresh that `status`
 * would write.
 */
export async function runUserGit(
  cwd: string,
  args: string[],
  options: GitOptions = {},
): Promise<string> {
  // These are set when troupe is itself started from a git hook or alias.
  const unsetLocations = {
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
  };
  const env = {
    ...process.env,
    ...unsetLocations,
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

/** An environment without the machine's git settings, so `.gitattributes` can run no filter. */
function createIsolatedEnv(gitDir: string): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    GIT_DIR: gitDir,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
  };
}

async function runGit(
  args: string[],
  { cwd, env, input, allow = [], signal, timeoutMs }: GitOptions,
): Promise<Buffer> {
  const child = spawn('git', args, { cwd, env, signal, detached: timeoutMs !== undefined });
  let timeoutNote = '';
  const timer =
    timeoutMs &&
    setTimeout(() => {
      timeoutNote = `no answer in ${timeoutMs / 1000} s`;
      if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    }, timeoutMs);
  // If git exits without reading its input, stderr has the real error.
  child.stdin.on('error', () => undefined).end(input);
  const [output, errors, [code]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).finally(() => clearTimeout(timer));
  if (code === 0 || allow.includes(code)) return output;
  throw new GitError(
    `git ${args.find((arg) => /^[a-z][a-z-]+$/.test(arg))} failed: ${timeoutNote || errors.trim()}`,
  );
}

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

export interface Change {
  path: string;
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
}

/** Reads the output of `ls-tree -z`. */
export function parseListing(listing: string): TreeEntry[] {
  return splitFields(listing).map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    return { path: line.slice(tab + 1), mode, id };
  });
}

/** Reads the output of `diff-tree -z`. */
export function parseChanges(output: string): Change[] {
  const fields = splitFields(output);
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [summary = '', path = ''] = fields.slice(index, index + 2);
    const [oldMode = '', newMode = '', oldId = '', newId = '', status] = summary
      .slice(1)
      .split(' ');
    changes.push({
      path,
      before: status === 'A' ? undefined : { path, mode: oldMode, id: oldId },
      after: status === 'D' ? undefined : { path, mode: newMode, id: newId },
    });
  }
  return changes;
}

/** Reads the output of `cat-file --batch`. A name that is missing or not a blob gives undefined. */
export function parseBlobs(output: Buffer, names: string[]): (Buffer | undefined)[] {
  let offset = 0;
  return names.map((name) => {
    const missing = Buffer.from(`${name} missing\n`);
    if (output.subarray(offset, offset + missing.length).equals(missing)) {
      offset += missing.length;
      return undefined;
    }
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = output.toString('ascii', offset, start).split(' ');
    offset = start + Number(size) + 1;
    return type === 'blob' ? output.subarray(start, offset - 1) : undefined;
  });
}
