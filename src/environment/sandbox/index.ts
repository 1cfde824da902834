import { type Notify, UserError } from '../../core/errors.ts';
import type { SandboxSettings } from '../../core/settings.ts';
import { leaseCacheEntries, pruneCacheIfDue } from '../cache-pruning.ts';
import { findOrInstall } from '../programs.ts';
import { createBubblewrapRunner } from './bubblewrap.ts';
import { withDetachedProcessesEnded } from './detached.ts';
import { listSystemFolders } from './host.ts';
import { withLimits } from './limits.ts';
import { withMounts, withShortTmpdir } from './mounts.ts';
import type { Sandbox } from './sandbox.ts';
import { runInSeatbelt } from './seatbelt.ts';
import { supervise, toShellLaunch } from './supervise.ts';

export type { Sandbox } from './sandbox.ts';

const optOut =
  'To run generated code without a sandbox, with all your permissions, pass `--sandbox none`.';

const loadAppArmorProfile = `On Ubuntu 24.04 and later, bubblewrap's AppArmor profile must be loaded too:
    sudo apt install bubblewrap apparmor-profiles
    sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`;

const installBubblewrap = `Generated code runs in a sandbox, which needs bubblewrap, and there is no \`bwrap\` on PATH.
Install it: \`sudo apt install bubblewrap\`, \`sudo dnf install bubblewrap\` or \`sudo pacman -S bubblewrap\`.
${loadAppArmorProfile}`;

const allowNamespaces = `It needs unprivileged user namespaces.
- ${loadAppArmorProfile}
- In Docker, start the container with
    --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
- Elsewhere, check that \`sysctl user.max_user_namespaces\` is above 0.`;

const leaveOuterSandbox =
  'Seatbelt cannot start inside another sandbox: run troupe from an ordinary terminal.';

/** Finds this machine's sandbox and checks that it starts, or throws a `UserError` with the fix. */
export async function openSandbox(settings: SandboxSettings, notify?: Notify): Promise<Sandbox> {
  const sandbox = await findSandbox(settings, notify);
  const runWithLimits = withLimits(settings, sandbox.run);
  return {
    ...sandbox,
    hosts: settings.hosts,
    run(command, policy, limits) {
      leaseCacheEntries(policy);
      pruneCacheIfDue(settings.max_cache_gb);
      return runWithLimits(command, policy, limits);
    },
  };
}

async function findSandbox({ mode, grants }: SandboxSettings, notify?: Notify): Promise<Sandbox> {
  if (mode === 'none') return { kind: 'none', grants, run: emulateNamespaces(runWithoutSandbox) };
  if (process.platform === 'darwin') {
    return checkStarts(
      { kind: 'seatbelt', grants, run: emulateNamespaces(runInSeatbelt) },
      leaveOuterSandbox,
    );
  }
  if (process.platform !== 'linux') {
    throw new UserError(
      `troupe has a sandbox for Linux and macOS only. On Windows, run it inside WSL 2.\n${optOut}`,
    );
  }

  const program = await findOrInstall('bwrap', 'bubblewrap', notify);
  if (!program) throw new UserError(`${installBubblewrap}\n${optOut}`);
  return checkStarts(
    { kind: 'bubblewrap', grants, run: withMounts('mount', createBubblewrapRunner(program)) },
    allowNamespaces,
  );
}

/** Wraps `run` to do with copies, symlinks and `ps` what bubblewrap does with namespaces. */
function emulateNamespaces(run: Sandbox['run']): Sandbox['run'] {
  return withMounts('copy', withShortTmpdir(withDetachedProcessesEnded(run)));
}

const runWithoutSandbox: Sandbox['run'] = (command, { cwd, env }, limits) =>
  supervise({ ...toShellLaunch([], command, env), cwd }, limits);

/** Runs an empty command, and throws a `UserError` with `fix` if the sandbox cannot start. */
async function checkStarts(sandbox: Sandbox, fix: string): Promise<Sandbox> {
  const { exitCode, output } = await sandbox.run(
    'exit 0',
    {
      cwd: '/',
      env: {},
      writable: [],
      readable: listSystemFolders(),
      hidden: [],
      mounts: [],
      network: { ports: [] },
    },
    { timeoutSeconds: 60 },
  );
  if (exitCode !== 0)
    throw new UserError(
      `The sandbox (${sandbox.kind}) cannot start: ${output.trim()}\n${fix}\n${optOut}`,
    );
  return sandbox;
}
