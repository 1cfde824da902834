import { type Notify, UserError } from '../../core/errors.ts';
import type { SandboxSettings } from '../../core/settings.ts';
import { findOrInstall } from '../programs.ts';
import { withAttachments } from './attachments.ts';
import { bubblewrapRunner } from './bubblewrap.ts';
import type { Sandbox } from './sandbox.ts';
import { runInSeatbelt } from './seatbelt.ts';
import { shellArgv, supervise } from './supervise.ts';
import { systemFolders } from './system-folders.ts';
import { withShortTemporaryFolder } from './temporary-folder.ts';

export type { Sandbox } from './sandbox.ts';

const optOut = 'To run generated code unconfined, with all your rights, pass `--sandbox none`.';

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
- Elsewhere, see that \`sysctl user.max_user_namespaces\` is above 0.`;

const leaveOuterSandbox =
  'Seatbelt cannot start inside another sandbox: run troupe from an ordinary terminal.';

/** Finds this machine's sandbox and proves that it starts. Throws a `UserError` that names the fix if there is none. */
export async function openSandbox(
  { mode, grants }: SandboxSettings,
  notify?: Notify,
): Promise<Sandbox> {
  if (mode === 'none') return { kind: 'none', grants, run: withoutMounts(runUnconfined) };
  if (process.platform === 'darwin') {
    return probe(
      { kind: 'seatbelt', grants, run: withoutMounts(runInSeatbelt) },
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
  return probe(
    { kind: 'bubblewrap', grants, run: withAttachments('mount', bubblewrapRunner(program)) },
    allowNamespaces,
  );
}

/** Does with copies and links what bubblewrap does with mounts. */
function withoutMounts(run: Sandbox['run']): Sandbox['run'] {
  return withAttachments('copy', withShortTemporaryFolder(run));
}

const runUnconfined: Sandbox['run'] = (command, { cwd, env }, limits) =>
  supervise({ argv: shellArgv(command), cwd, env }, limits);

async function probe(sandbox: Sandbox, fix: string): Promise<Sandbox> {
  const { exitCode, output } = await sandbox.run(
    'exit 0',
    {
      cwd: '/',
      env: {},
      writable: [],
      readable: systemFolders(),
      hidden: [],
      attachments: [],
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
