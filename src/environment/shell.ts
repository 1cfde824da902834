import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { packageRoot } from '../core/paths.ts';
import type { Grant } from '../core/settings.ts';
import { Folder } from './install/folder.ts';
import { Installer, type InstallerOptions } from './install/installer.ts';
import { type Caller, InstallError, type Installs } from './install/installs.ts';
import { isPackageCommand } from './install/plan.ts';
import { addGrant, findGrant, registerGrantedValues } from './sandbox/sandbox.ts';
import { quote, toExports } from './shell-words.ts';
import { scriptsFolder, type Server } from './web/server.ts';

export interface CommandOptions {
  timeoutSeconds: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Shell text that runs just before the command, and has no part in choosing what to install. */
  prelude?: string | undefined;
  /** The command is a server: it may write to this folder too, and never has the gateway. */
  serverFolder?: string;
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
   * Installs what a shell command line uses, runs it in `dir`, and leaves no process behind. In a
   * check's checkout, a failed install gives a failed result with the install's whole output. Throws
   * a `UserError` if a tool is missing or a registry is out of reach.
   */
  run(command: string, options: CommandOptions): Promise<CommandResult>;
  /** Installs what a command line uses, and does not run it. */
  install(command: string, signal: AbortSignal): Promise<void>;
  /** Lists the commands that install what these commands use, each to be run in `dir`. */
  listInstallCommands(commands: string[]): Promise<string[]>;
  /** Brings a lockfile in line with its manifests, and returns it. Throws an `InstallError` if that fails. */
  updateLockfile(path: string, signal: AbortSignal): Promise<Buffer>;
}

/** The limit on a command's size. Linux takes no single argument above 128 KB. */
const maxCommandBytes = 120_000;

/** Makes the package managers use what is installed, where they would otherwise wait for a network. */
const offlineEnv = {
  npm_config_prefer_offline: 'true',
  npm_config_fetch_retries: '0',
  npm_config_audit: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  PIP_RETRIES: '0',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  UV_NO_SYNC: '1',
  UV_OFFLINE: '1',
  GOPROXY: 'off',
  CARGO_NET_OFFLINE: 'true',
};

const harnessFolder = join(packageRoot, 'src/verify/runners/harness');
/** Gives an agent's Playwright the browser that the engine's has. As `-r`, the hook stays in place for child processes. */
const useMachinesChromium = `if [ -d node_modules/@playwright/test ]; then export NODE_OPTIONS="$NODE_OPTIONS "${quote(`-r ${JSON.stringify(join(harnessFolder, 'playwright-browser.cjs'))}`)}; fi`;

export interface ShellOptions extends Pick<InstallerOptions, 'worktree' | 'commit' | 'listAdded'> {
  installs: Installs;
  caller: Omit<Caller, 'signal'>;
  server: Server;
}

/** Opens a shell on a worktree. Only an agent's, which has `listAdded`, can reach the gateway. */
export function openShell(shell: ShellOptions): Shell {
  const { installs, worktree, commit, caller } = shell;
  const { sandbox, repo, store, createPolicy } = installs.options;
  const grant = findGrant(sandbox.grants, repo);
  registerGrantedValues(grant);
  let opening: Promise<Installer> | undefined;
  const getInstaller = (): Promise<Installer> =>
    (opening ??= Promise.all([
      Folder.read(store, commit),
      installs.readStart(),
      createPolicy(worktree, commit),
    ]).then(
      ([root, { jobs }, base]) =>
        new Installer({ ...shell, root, jobs, base, grantedFiles: grant.files }),
    ));
  return {
    dir: worktree.dir,
    scratch: join(worktree.folder, 'scratch'),
    async run(command, options) {
      if (command.includes('\0') || Buffer.byteLength(command) > maxCommandBytes) {
        return toFailure(
          'The command is longer than 120 KB, or contains a NUL character. Write it to a file and run that.',
        );
      }
      try {
        return await installAndRun(shell, await getInstaller(), grant, command, options);
      } catch (error) {
        if (options.signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
        if (error instanceof InstallError)
          return { ...toFailure(stripVTControlCharacters(error.message)), notInstalled: true };
        throw error;
      }
    },
    async install(command, signal) {
      await (await getInstaller()).provide(command, false, { ...caller, signal });
    },
    listInstallCommands: async (commands) => (await getInstaller()).listCommands(commands),
    updateLockfile: async (path, signal) =>
      (await getInstaller()).updateLockfile(path, { ...caller, signal }),
  };
}

async function installAndRun(
  { installs, listAdded, ...shell }: ShellOptions,
  installer: Installer,
  grant: Grant,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  const { sandbox, repo } = installs.options;
  const caller = { ...shell.caller, signal: options.signal };
  // No command has both the gateway and the user's grants.
  const hasGrants = Object.values(grant).some((list) => list.length > 0);
  const { serverFolder } = options;
  const isOnline =
    listAdded !== undefined && !serverFolder && (!hasGrants || isPackageCommand(command));
  const installed = await installer.provide(command, isOnline, caller);
  // The server has the grants too.
  const { policy, prelude: bridge } =
    isOnline && hasGrants
      ? { policy: installed.policy, prelude: [] }
      : shell.server.connect(installed.policy);
  if (listAdded) policy.readable = [...policy.readable, harnessFolder];
  if (serverFolder) {
    policy.writable = [...policy.writable, serverFolder];
    policy.readable = [...policy.readable, scriptsFolder];
  }
  const granted = isOnline || repo === undefined ? policy : addGrant(policy, grant, repo);
  // Python would not notice an agent's second edit of a file within one second.
  const forAgents: Record<string, string> = listAdded ? { PYTHONDONTWRITEBYTECODE: '1' } : {};
  const env = { ...(!isOnline && offlineEnv), ...forAgents, ...granted.env, ...options.env };

  // The repository's variables are set inside the sandbox, where LD_PRELOAD can do no harm.
  const taken = [
    ...grant.env.filter((name) => name in granted.env),
    ...Object.keys(options.env ?? {}),
  ];
  const variables = Object.entries((await installs.readStart()).env).filter(
    ([name]) => !taken.includes(name),
  );
  const localPrograms = 'export PATH="$PWD/node_modules/.bin:$PATH"';
  const script = [
    ...toExports(Object.fromEntries(variables)),
    localPrograms,
    ...(listAdded ? [useMachinesChromium] : []),
    ...bridge,
    ...installed.prelude,
    ...(options.prelude ? [options.prelude] : []),
    command,
  ].join('\n');
  const { exitCode, timedOut, output } = await (isOnline
    ? installs.runOnline(script, { ...granted, env }, caller, options.timeoutSeconds)
    : sandbox.run(script, { ...granted, env }, options));

  const notes = exitCode === 0 ? [] : installer.listNotes();
  return {
    exitCode,
    timedOut,
    output: stripVTControlCharacters([...notes, output].join('\n\n')),
  };
}

function toFailure(output: string): CommandResult {
  return { exitCode: 1, timedOut: false, output };
}
