import { lstatSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Notify } from '../core/errors.ts';
import type { Grant } from '../core/settings.ts';
import { InstallError, type Provision } from './dependencies/ecosystem.ts';
import type { Dependencies } from './dependencies/index.ts';
import { baseConfinement } from './sandbox/environment.ts';
import { grantFor, maskGranted, withGrant } from './sandbox/grants.ts';
import type { Confinement, Sandbox } from './sandbox/sandbox.ts';
import type { CommandOptions, CommandResult, Shell } from './shell.ts';

/** Linux takes no single argument above 128 KB. */
const longestCommandBytes = 120_000;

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

interface Prepared {
  base: Confinement;
  grant: Grant;
  dependencies: Dependencies;
}

/** Costs nothing until the first command runs. */
export function openShell(shell: ShellOptions): Shell {
  let prepared: Prepared | undefined;
  return {
    dir: shell.dir,
    scratch: shell.scratch,
    async run(command, options) {
      if (command.includes('\0') || Buffer.byteLength(command) > longestCommandBytes) {
        return failure(
          'The command is longer than 120 KB, or holds a NUL character. Write it to a file and run that.',
        );
      }
      try {
        prepared ??= await prepare(shell);
        return await installAndRun(shell, prepared, command, options);
      } catch (error) {
        if (options.signal?.aborted) return { exitCode: null, timedOut: false, output: '' };
        if (error instanceof InstallError) return { ...failure(error.message), notInstalled: true };
        throw error;
      }
    },
    async lockfiles(signal) {
      try {
        prepared ??= await prepare(shell);
        const provisions = await prepared.dependencies.provide('', signal);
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

async function prepare(shell: ShellOptions): Promise<Prepared> {
  const { Dependencies } = await import('./dependencies/index.ts');
  const grant = grantFor(shell.sandbox, shell.repo);
  const base = baseConfinement(shell.dir, shell.scratch, shell.repo);
  const git = join(shell.dir, '.git');
  const gitStats = lstatSync(git, { throwIfNoEntry: false });
  base.readable.push(...shell.readable, ...(gitStats && !gitStats.isSymbolicLink() ? [git] : []));
  return { base, grant, dependencies: new Dependencies(shell, grant.files) };
}

async function installAndRun(
  { sandbox, dir, repo }: ShellOptions,
  { base, grant, dependencies }: Prepared,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  const provisions = await dependencies.provide(command, options.signal);
  const provided = [...provisions, { path: [join(dir, 'node_modules/.bin')] }].reduce(
    withProvision,
    base,
  );
  const granted = repo === undefined ? provided : withGrant(provided, grant, repo);
  const script = [...provisions.flatMap(({ prelude }) => prelude ?? []), command].join('\n');
  const result = await sandbox.run(
    script,
    { ...granted, env: { ...granted.env, ...options.env } },
    options,
  );

  const output = maskGranted(result.output, grant);
  if (result.exitCode === 0) return { ...result, output };
  const advice = installCommand.test(command) ? installAdvice : '';
  return { ...result, output: [...dependencies.notes(), output].join('\n\n') + advice };
}

function withProvision(confinement: Confinement, provision: Provision): Confinement {
  const PATH = [...(provision.path ?? []), confinement.env.PATH].join(delimiter);
  return {
    ...confinement,
    env: { ...confinement.env, ...provision.env, PATH },
    readable: [...confinement.readable, ...(provision.readable ?? [])],
    attachments: [...confinement.attachments, ...(provision.attachments ?? [])],
  };
}

function failure(output: string): CommandResult {
  return { exitCode: 1, timedOut: false, output };
}
