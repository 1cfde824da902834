import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { InstallError } from './dependencies/ecosystem.ts';
import type { Notify } from './programs.ts';
import { baseConfinement } from './sandbox/environment.ts';
import { grantFor, maskGranted, withGrant } from './sandbox/grants.ts';
import type { Confinement, Sandbox } from './sandbox/sandbox.ts';
import type { CommandOptions, CommandResult, Shell } from './shell.ts';

export { isManifest } from './dependencies/manifests.ts';

/** Linux takes no single argument above 128 KB. */
const LONGEST_COMMAND_BYTES = 120_000;

const INSTALL_COMMAND = /\b((npm|pnpm|yarn) (i|ci|install|add)|pip3? install|uv (add|sync)|go get|cargo add)\b/;
const INSTALL_ADVICE = '\nCommands have no network. To add a dependency, name it in the manifest: it is installed before the next command.\n';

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

/** Costs nothing until the first command runs. */
export function openShell(shell: ShellOptions): Shell {
  let base: Confinement | undefined;
  return {
    dir: shell.dir,
    scratch: shell.scratch,
    async run(command, options) {
      if (command.includes('\0') || Buffer.byteLength(command) > LONGEST_COMMAND_BYTES) {
        return failure('The command is longer than 120 KB, or holds a NUL character. Write it to a file and run that.');
      }
      try {
        base ??= worktreeConfinement(shell);
        return await installAndRun(shell, base, command, options);
      } catch (error) {
        if (options.signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
        if (error instanceof InstallError) return failure(error.message);
        throw error;
      }
    },
  };
}

function worktreeConfinement({ dir, scratch, repo, readable }: ShellOptions): Confinement {
  const base = baseConfinement(dir, scratch, repo);
  const git = join(dir, '.git');
  const stats = lstatSync(git, { throwIfNoEntry: false });
  return { ...base, readable: [...base.readable, ...readable, ...(stats && !stats.isSymbolicLink() ? [git] : [])] };
}

async function installAndRun(shell: ShellOptions, base: Confinement, command: string, options: CommandOptions): Promise<CommandResult> {
  const { sandbox, dir, repo } = shell;
  const { installDependencies, withProvision } = await import('./dependencies/index.ts');
  const grant = grantFor(sandbox, repo);
  const { provisions, notes } = await installDependencies(shell, command, grant.files, options.signal);

  const provided = [...provisions, { path: [join(dir, 'node_modules/.bin')] }].reduce(withProvision, base);
  const granted = repo === undefined ? provided : withGrant(provided, grant, repo);
  const script = [...provisions.flatMap(({ prelude }) => prelude ?? []), command].join('\n');
  const result = await sandbox.run(script, { ...granted, env: { ...granted.env, ...options.env } }, options);

  const output = maskGranted(result.output, grant);
  if (result.exitCode === 0) return { ...result, output };
  return { ...result, output: [...notes, output].join('\n\n') + (INSTALL_COMMAND.test(command) ? INSTALL_ADVICE : '') };
}

function failure(output: string): CommandResult {
  return { exitCode: 1, timedOut: false, output };
}
