import { lstatSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quote } from 'shell-quote';
import type { Notify } from '../core/errors.ts';
import type { Grant } from '../core/settings.ts';
import { InstallError, type Provision } from './dependencies/ecosystem.ts';
import type { Dependencies } from './dependencies/index.ts';
import {
  addGrant,
  createBasePolicy,
  findGrant,
  maskGrantedValues,
  type Sandbox,
  type SandboxPolicy,
} from './sandbox/sandbox.ts';

export interface CommandOptions {
  timeoutSeconds: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export interface CommandResult {
  /** Null if the command was killed. */
  exitCode: number | null;
  timedOut: boolean;
  /** Standard output and error, merged; head and tail of it if it is very long. */
  output: string;
  /** The command never ran, because the dependencies did not install. The output says why. */
  notInstalled?: true;
}

/** Runs sandboxed commands in one worktree, with its dependencies installed. */
export interface Shell {
  /** The worktree, at the same path inside the sandbox as outside. */
  readonly dir: string;
  /**
   * A private writable folder outside the worktree, at the same path inside as outside; lasts
   * between commands.
   */
  readonly scratch: string;
  /**
   * Runs a shell command line in `dir`, and leaves no process behind. Dependencies that do not
   * install give a failed result that says so, since an agent can fix a manifest. Throws a
   * `UserError` if a tool is missing.
   */
  run(command: string, options: CommandOptions): Promise<CommandResult>;
  /** Installs the dependencies and returns the updated lockfiles, or none if that failed. */
  updateLockfiles(signal: AbortSignal): Promise<Record<string, string>>;
}

/** Quotes the text, if needed, so that a shell reads it as one word. */
export function quoteShellWord(text: string): string {
  return /^[\w./=:@+-]+$/.test(text) ? text : quote([text]);
}

/** The limit on a command's size. Linux takes no single argument above 128 KB. */
const maxCommandBytes = 120_000;

const installCommand =
  /\b((npm|pnpm|yarn) (i|ci|install|add)|pip3? install|uv (add|sync)|go get|cargo add)\b/;
const installAdvice =
  '\nCommands have no network. To add a dependency, name it in the manifest: it is installed before the next command.\n';

export interface ShellOptions {
  sandbox: Sandbox;
  dir: string;
  scratch: string;
  /** The folders that `dir/.git` points to. */
  readable: string[];
  /** The user's repository: the key for grants, and the source of granted files. */
  repo?: string | undefined;
  /** The tree's paths, relative to `dir`, that pass `isManifest`. */
  manifests: () => Promise<string[]>;
  notify?: Notify | undefined;
}

interface ShellState {
  base: SandboxPolicy;
  grant: Grant;
  dependencies: Dependencies;
}

/** Opens a shell on a worktree. Nothing is installed until the first command runs. */
export function openShell(shell: ShellOptions): Shell {
  let state: ShellState | undefined;
  return {
    dir: shell.dir,
    scratch: shell.scratch,
    async run(command, options) {
      if (command.includes('\0') || Buffer.byteLength(command) > maxCommandBytes) {
        return toFailure(
          'The command is longer than 120 KB, or contains a NUL character. Write it to a file and run that.',
        );
      }
      try {
        state ??= await prepare(shell);
        return await installAndRun(shell, state, command, options);
      } catch (error) {
        if (options.signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
        if (error instanceof InstallError)
          return { ...toFailure(error.message), notInstalled: true };
        throw error;
      }
    },
    async updateLockfiles(signal) {
      try {
        state ??= await prepare(shell);
        const provisions = await state.dependencies.provide('', signal);
        return Object.assign(
          {},
          ...(await Promise.all(provisions.map((provision) => provision.lockfiles?.()))),
        );
      } catch (error) {
        if (error instanceof InstallError) return {};
        throw error;
      }
    },
  };
}

async function prepare(shell: ShellOptions): Promise<ShellState> {
  const { Dependencies } = await import('./dependencies/index.ts');
  const grant = findGrant(shell.sandbox.grants, shell.repo);
  const base = createBasePolicy(shell.dir, shell.scratch, shell.repo);
  const git = join(shell.dir, '.git');
  const gitStats = lstatSync(git, { throwIfNoEntry: false });
  base.readable.push(...shell.readable, ...(gitStats && !gitStats.isSymbolicLink() ? [git] : []));
  return { base, grant, dependencies: new Dependencies(shell, grant.files) };
}

async function installAndRun(
  { sandbox, dir, repo }: ShellOptions,
  { base, grant, dependencies }: ShellState,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  const provisions = await dependencies.provide(command, options.signal);
  const provided = [...provisions, { path: [join(dir, 'node_modules/.bin')] }].reduce(
    addProvision,
    base,
  );
  const granted = repo === undefined ? provided : addGrant(provided, grant, repo);
  const script = [...provisions.flatMap(({ prelude }) => prelude ?? []), command].join('\n');
  const result = await sandbox.run(
    script,
    { ...granted, env: { ...granted.env, ...options.env } },
    options,
  );

  const output = maskGrantedValues(result.output, grant);
  if (result.exitCode === 0) return { ...result, output };
  const advice = installCommand.test(command) ? installAdvice : '';
  return { ...result, output: [...dependencies.notes(), output].join('\n\n') + advice };
}

function addProvision(policy: SandboxPolicy, provision: Provision): SandboxPolicy {
  const PATH = [...(provision.path ?? []), policy.env.PATH].join(delimiter);
  return {
    ...policy,
    env: { ...policy.env, ...provision.env, PATH },
    readable: [...policy.readable, ...(provision.readable ?? [])],
    mounts: [...policy.mounts, ...(provision.mounts ?? [])],
  };
}

function toFailure(output: string): CommandResult {
  return { exitCode: 1, timedOut: false, output };
}
