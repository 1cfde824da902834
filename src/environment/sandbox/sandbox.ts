import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { getHomeFolder } from '../../core/paths.ts';
import { registerSecrets } from '../../core/secrets.ts';
import type { Grant, SandboxSettings } from '../../core/settings.ts';
import type { CommandOptions, CommandResult } from '../shell.ts';
import { findToolchains, getUserHome, toRealPath } from './host.ts';

/** Runs commands under a policy. */
export interface Sandbox {
  readonly kind: 'bubblewrap' | 'seatbelt' | 'none';
  readonly grants: SandboxSettings['grants'];
  /** The hosts that the user has added to the package gateway. */
  readonly hosts?: SandboxSettings['hosts'];
  /** Runs a shell command line, and leaves no process behind. */
  run(command: string, policy: SandboxPolicy, limits: CommandLimits): Promise<CommandResult>;
}

export interface CommandLimits extends Pick<CommandOptions, 'timeoutSeconds' | 'signal'> {
  /** Receives the id of the process that all of the command's processes descend from. */
  onStart?: (pid: number) => void;
}

/**
 * Everything that a command may use. Paths are the same inside the sandbox as outside. Where two
 * rules overlap, the one with the longer path wins.
 */
export interface SandboxPolicy {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  writable: string[];
  /** Read-only paths. Missing ones are skipped. */
  readable: string[];
  /** Paths that are hidden even inside a readable folder. */
  hidden: string[];
  mounts: Mount[];
  /** Only for bubblewrap. */
  overlays?: Overlay[];
  /** The host's whole network, or only these ports of its loopback. */
  network: 'host' | { ports: number[] };
  /** The ports of the caller's own server. Only for Seatbelt, where they are the host's. */
  serverPorts?: number[];
}

/** A file or folder from outside that appears, read-only, at a path inside `cwd`. */
export interface Mount {
  source: string;
  target: string;
}

/** Read-only folders whose files show through a writable one. Changes go to the writable one. */
export interface Overlay {
  target: string;
  /** Later ones cover earlier ones. */
  layers: string[];
  /** An empty folder beside `target`, for the kernel's use. */
  work: string;
}

/** The variables that are passed on to commands, since they hold no secret. */
const harmlessVariables =
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|LD_LIBRARY_PATH|DEVELOPER_DIR|SDKROOT)$/;
const versionVariables = /^(RUSTUP_TOOLCHAIN|(PYENV|RBENV|ASDF_\w+|MISE_\w+)_VERSION)$/;

const nonInteractiveEnv = {
  CI: 'true',
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  RUSTUP_AUTO_INSTALL: '0',
  npm_config_update_notifier: 'false',
};

/**
 * Returns the smallest policy that a command needs: its folder, a private HOME and TMPDIR under
 * `scratch`, the toolchains, and no network.
 */
export function createBasePolicy(cwd: string, scratch: string, repo?: string): SandboxPolicy {
  const toolchains = findToolchains(repo ? [getHomeFolder(), repo] : [getHomeFolder()]);
  const folders = { HOME: join(scratch, 'home'), TMPDIR: join(scratch, 'tmp') };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  copyDefaultVersions(folders.HOME);
  return {
    cwd,
    env: {
      ...nonInteractiveEnv,
      ...pickVariables(harmlessVariables),
      ...pickVariables(versionVariables),
      ...toolchains.env,
      ...folders,
    },
    writable: [cwd, scratch],
    readable: toolchains.readable,
    hidden: toolchains.hidden,
    mounts: [],
    network: { ports: [] },
  };
}

/**
 * Copies the user's default tool versions into `home`, where the shims of asdf and mise look for
 * them. No other setting of mise is copied.
 */
function copyDefaultVersions(home: string): void {
  const read = (name: string): string =>
    existsSync(join(getUserHome(), name)) ? readFileSync(join(getUserHome(), name), 'utf8') : '';
  const miseTools =
    /^\[tools\]([^]*?)(^\[|$(?![^]))/m.exec(read('.config/mise/config.toml'))?.[1] ?? '';
  const miseVersions = [...miseTools.matchAll(/^(\w+) *= *"(.+?)"/gm)].map(
    ([, tool, version]) => `${tool} ${version}`,
  );
  const versions = [read('.tool-versions'), ...miseVersions].join('\n').trim();
  // Only in a new HOME: a command may have left a symlink in a used one.
  const isNew = lstatSync(home).isDirectory() && readdirSync(home).length === 0;
  if (versions && isNew) writeFileSync(join(home, '.tool-versions'), `${versions}\n`);
}

/** Returns the environment variables of this process whose names match. */
export function pickVariables(pattern: RegExp): Record<string, string> {
  const entries = Object.entries(process.env);
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value && pattern.test(name) ? [[name, value]] : [])),
  );
}

/** The shortest value that is masked. Masking `test` or a port would garble the output. */
const minSecretLength = 12;

/** Returns what the user has granted to a repository: nothing, unless the settings name it. */
export function findGrant(grants: Sandbox['grants'], repo: string | undefined): Grant {
  const isThisRepository = (key: string): boolean =>
    repo !== undefined &&
    toRealPath(resolve(key.replace(/^~/, getUserHome))) === toRealPath(resolve(repo));
  return (
    Object.entries(grants ?? {}).find(([key]) => isThisRepository(key))?.[1] ?? {
      ports: [],
      env: [],
      files: [],
    }
  );
}

/** Returns the policy with the granted ports, variables and files added. */
export function addGrant(policy: SandboxPolicy, grant: Grant, repo: string): SandboxPolicy {
  const files = grant.files.filter((path) => existsSync(join(repo, path)));
  const mounts = files.map((path) => ({
    source: resolve(repo, path),
    target: resolve(policy.cwd, path),
  }));
  return {
    ...policy,
    env: { ...policy.env, ...Object.fromEntries(listGrantedVariables(grant)) },
    // Also readable at their original path, which the scripts of a virtual environment use.
    readable: [...policy.readable, ...mounts.map(({ source }) => source)],
    mounts: [...policy.mounts, ...mounts],
    network: { ports: grant.ports },
  };
}

/** Keeps the values of granted variables out of prompts, logs and reports, which are masked as JSON. */
export function registerGrantedValues(grant: Grant): void {
  for (const [, value] of listGrantedVariables(grant))
    if (value.length >= minSecretLength) registerSecrets(value, JSON.stringify(value).slice(1, -1));
}

function listGrantedVariables({ env }: Grant): [string, string][] {
  return env.flatMap((name) =>
    process.env[name] === undefined ? [] : [[name, process.env[name]]],
  );
}
