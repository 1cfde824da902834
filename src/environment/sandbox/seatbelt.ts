import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { addRealPaths } from './host.ts';
import type { Sandbox, SandboxPolicy } from './sandbox.ts';
import { supervise, toShellLaunch } from './supervise.ts';

/**
 * The sysctls that a command may read. They are allowed by name because one sysctl, which cannot be
 * denied by name, reveals the API keys in troupe's environment. So does `process-info`, which
 * `(deny default)` does not cover and the profile denies separately.
 */
const sysctlPrefixes = [
  'hw.',
  'machdep.',
  'net.',
  'security.mac.lockdown_mode_state',
  'sysctl.',
  'user.',
  'vm.',
  'kern.argmax',
  'kern.boot',
  'kern.hostname',
  'kern.ipc.',
  'kern.max',
  'kern.ngroups',
  'kern.os',
  'kern.proc.pgrp.',
  'kern.proc.pid.',
  'kern.secure_kernel',
  'kern.sysv.',
  'kern.tcsm_',
  'kern.usrstack',
  'kern.version',
  'kern.willshutdown',
];

const baseRules = `(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal (target same-sandbox))
(deny process-info*)
(allow process-info* (target self) (target same-sandbox))
(allow sysctl-read ${sysctlPrefixes.map((prefix) => `(sysctl-name-prefix "${prefix}")`).join(' ')})
(allow sysctl-write (sysctl-name "kern.grade_cputype"))
(allow ipc-posix-sem ipc-posix-shm pseudo-tty)
(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))
(allow mach-lookup
  (global-name "com.apple.bsd.dirhelper")
  (global-name "com.apple.system.logger")
  (global-name "com.apple.system.notification_center")
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership"))
(allow file-read-metadata)
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/autofs_nowait"))
(allow file-read* file-write-data file-ioctl
  (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (literal "/dev/dtracehelper") (subpath "/dev/fd")
  (require-all (regex #"^/dev/ttys[0-9]+") (extension "com.apple.sandbox.pty")))`;

const hostNetworkRules = `(allow system-socket)
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow mach-lookup
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration")
  (global-name "com.apple.trustd.agent"))`;

/**
 * Stands in for Apple's `mktemp`, which ignores TMPDIR and uses a folder that the user's other
 * programs share. Unless a template or a folder is named, this gives it a template in TMPDIR.
 */
export const mktempShim = `#!/bin/sh
flags= prefix=tmp
while getopts :dqut: option; do
  case $option in
    t) prefix=$OPTARG ;;
    [dqu]) flags="$flags -$option" ;;
    *) exec /usr/bin/mktemp "$@" ;;
  esac
done
[ "$OPTIND" -gt $# ] || exec /usr/bin/mktemp "$@"
exec /usr/bin/mktemp $flags "\${TMPDIR%/}/$prefix.XXXXXXXXXX"
`;

export const runInSeatbelt: Sandbox['run'] = async (command, policy, limits) => {
  const shims = await mkdtemp('/tmp/troupe-shims-');
  try {
    await writeFile(join(shims, 'mktemp'), mktempShim, { mode: 0o755 });
    const readable = [...policy.readable, shims];
    const profile = createSeatbeltProfile({ ...policy, readable }, await findListeningPorts());
    const wrapper = ['/usr/bin/sandbox-exec', '-p', profile];
    const launch = toShellLaunch(wrapper, command, createSeatbeltEnv(policy, shims));
    return await supervise({ ...launch, cwd: policy.cwd }, limits);
  } finally {
    await rm(shims, { recursive: true, force: true });
  }
};

/** Adds the variables that turn the programs that ignore TMPDIR to it. */
export function createSeatbeltEnv({ env }: SandboxPolicy, shims: string): Record<string, string> {
  if (!env.TMPDIR) return env;
  return {
    // Java also connects to `::ffff:127.0.0.1`, which Seatbelt does not count as `localhost`.
    JAVA_TOOL_OPTIONS: `-Djava.net.preferIPv4Stack=true -Djava.io.tmpdir="${env.TMPDIR}"`,
    // The cache of the `xcrun` shims behind Apple's git, python3 and cc.
    xcrun_db: join(env.TMPDIR, 'xcrun_db'),
    ...env,
    PATH: [shims, env.PATH ?? '/usr/bin:/bin'].join(delimiter),
  };
}

/**
 * Turns a policy into a profile. Seatbelt matches real paths, and the last matching rule wins.
 * `listening` is undefined if the listening ports are not known.
 */
export function createSeatbeltProfile(
  policy: SandboxPolicy,
  listening: number[] | undefined,
): string {
  return [baseRules, ...listFileRules(policy), ...listNetworkRules(policy, listening)].join('\n');
}

function listFileRules({ cwd, writable, readable, hidden, mounts }: SandboxPolicy): string[] {
  const readOnly = [...readable, ...mounts.map(({ target }) => target)];
  const toRules = (paths: string[], ...actions: string[]): { path: string; text: string }[] =>
    addRealPaths(paths).flatMap((path) =>
      actions.map((action) => ({ path, text: `(${action} (subpath ${quotePath(path)}))` })),
    );
  const read =
    'allow file-read* file-read-data file-read-metadata file-test-existence file-map-executable';
  const rules = [
    ...toRules(hidden, 'deny file-read-data file-write*'),
    ...addRealPaths(hidden).map((path) => ({ path, text: toAbsentFilesRule(path) })),
    ...toRules(readOnly, read, 'deny file-write*'),
    ...toRules(writable, `${read} file-write*`),
  ];
  // These folders must not be renamed, which would move their content out of its rule.
  const pinned = addRealPaths([
    ...writable,
    ...readOnly.flatMap((path) => listFoldersBetween(cwd, path)),
  ]);
  return [
    ...rules.sort((a, b) => a.path.length - b.path.length).map((rule) => rule.text),
    ...pinned.map((path) => `(deny file-write-unlink (literal ${quotePath(path)}))`),
  ];
}

/**
 * Makes the files under a path seem not to exist. Cargo and Yarn look for settings in every folder
 * above the worktree, and stop at a file that they can see but not read. Folders stay visible,
 * since resolving a path needs each of them.
 */
function toAbsentFilesRule(path: string): string {
  const files = `(require-all (subpath ${quotePath(path)}) (vnode-type REGULAR-FILE))`;
  return `(deny file-read-data file-read-metadata file-test-existence (with errno ENOENT) ${files})`;
}

function listFoldersBetween(top: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== top && isWithin(parent, top)
    ? [parent, ...listFoldersBetween(top, parent)]
    : [];
}

/**
 * Returns the network rules. Seatbelt has no private loopback, so the ports that were listening
 * before the command started are denied. If those are not known, only granted ports are allowed.
 */
function listNetworkRules(
  { network, writable, serverPorts = [] }: SandboxPolicy,
  listening: number[] | undefined,
): string[] {
  if (network === 'host') return [hostNetworkRules];
  const ports = [...network.ports, ...serverPorts];
  const allowed = listening ? ['*'] : ports;
  const denied = (listening ?? []).filter((port) => !ports.includes(port));
  return [
    '(allow system-socket (socket-domain AF_UNIX))',
    ...addRealPaths(writable).map(
      (path) =>
        `(allow network-bind network-inbound network-outbound (subpath ${quotePath(path)}))`,
    ),
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    ...allowed.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    ...denied.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
}

/** Undefined if netstat's list cannot be trusted, because it lacks a port that is opened to test it. */
export async function findListeningPorts(
  netstat = '/usr/sbin/netstat',
): Promise<number[] | undefined> {
  const { execa } = await import('execa');
  const canary = createServer().listen(0, '127.0.0.1');
  try {
    await once(canary, 'listening');
    const { port } = canary.address() as AddressInfo;
    const { stdout = '', failed } = await execa(netstat, ['-an', '-p', 'tcp'], { reject: false });
    const ports = parseListeningPorts(stdout);
    return !failed && ports.includes(port) ? ports.filter((each) => each !== port) : undefined;
  } finally {
    canary.close();
  }
}

/** Reads rows such as `tcp4  0  0  127.0.0.1.5432  *.*  LISTEN`. */
export function parseListeningPorts(netstat: string): number[] {
  return [...new Set([...netstat.matchAll(/\.(\d+) +\S+ +LISTEN/g)].map((row) => Number(row[1])))];
}

function quotePath(path: string): string {
  return `"${path.replaceAll(/["\\]/g, '\\$&')}"`;
}
