import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { startModelServer } from './model-server.ts';

export const program = join(import.meta.dirname, '../../dist/troupe.js');
export const apiKey = 'sk-scripted-0123456789abcdef';
/** The developer's own keys and settings must not reach the commands under test. */
const personalVariable = /_API_KEY$|^(OPENAI|ANTHROPIC|TEMPORAL|GITHUB|GH|npm|INIT)_|^FORCE_COLOR$/;

export function git(cwd, ...args) {
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgSign=false',
  ];
  return execFileSync('git', [...identity, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).replace(/\n$/, '');
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}

/** A temporary folder with a home in it, the environment for that home, and ways to add projects. */
export function createFolders() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-')));
  const home = join(root, 'home');
  const inherited = Object.entries(process.env).filter(([name]) => !personalVariable.test(name));
  const env = { ...Object.fromEntries(inherited), TROUPE_HOME: home };

  function folder(files = {}) {
    const dir = mkdtempSync(join(root, 'project-'));
    writeFiles(dir, files);
    return dir;
  }

  function repository(files) {
    const dir = folder(files);
    git(dir, 'init', '--quiet', '--initial-branch=main');
    git(dir, 'add', '--all');
    git(dir, 'commit', '--quiet', '--allow-empty', '--message', 'Start');
    return dir;
  }

  const remove = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  return { root, home, env, folder, repository, remove };
}

/** A home of its own, and so a real Temporal server of its own, with folders and scripted models. */
export function createWorld() {
  const { root, home, env, folder, repository, remove } = createFolders();
  const closers = [];

  async function model(answer) {
    const server = await startModelServer(answer);
    closers.push(server.close);
    return { ...server, env: { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: apiKey } };
  }

  /** The running command, for tests that signal it. */
  function start(args, { cwd = root, model: server, env: extra, input = '' } = {}) {
    const options = {
      cwd,
      env: { ...env, ...server?.env, ...extra },
      extendEnv: false,
      input,
      reject: false,
    };
    const child = execa(process.execPath, [program, ...args], options);
    closers.push(() => child.kill('SIGKILL'));
    return child;
  }

  /** `status` is what `--json` printed. */
  async function troupe(args, options) {
    const { exitCode, stdout, stderr } = await start(args, options);
    return {
      exitCode,
      stdout,
      stderr,
      status: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined,
    };
  }

  /** A whole `troupe run --json` against a script, in `cwd` or else in a folder that holds `files`. */
  async function run(
    answer,
    {
      args = [],
      files,
      cwd = folder(files),
      requirement = 'Add and multiply numbers',
      env: extra,
    } = {},
  ) {
    const server = await model(answer);
    const options = { cwd, model: server, env: extra };
    const result = await troupe(['run', requirement, '--json', ...args], options);
    return {
      ...result,
      requests: server.requests,
      /** Runs another command on the same run, as in `next('retry', '--budget', '5')`. */
      next: (command, ...rest) => troupe([command, result.status.id, ...rest], options),
    };
  }

  async function close() {
    for (const closer of closers) closer();
    await troupe(['server', 'stop']);
    remove();
  }

  return { root, home, env, folder, repository, model, start, troupe, run, close };
}

/** One world for a test file. */
export function useWorld() {
  const world = createWorld();
  afterAll(world.close);
  return world;
}

/** Each execution as `name`, `name:VERDICT`, or `name(status)` if it did not finish. */
export function trail({ stages }) {
  return stages.map(({ name, status, verdict }) =>
    status === 'done' ? [name, verdict].filter(Boolean).join(':') : `${name}(${status})`,
  );
}

export function delivered({ repo, branch }, path) {
  return git(repo, 'show', `${branch}:${path}`);
}
