import { dirname, join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { addRealPaths } from './host.ts';
import type { Sandbox, SandboxPolicy } from './sandbox.ts';
import { supervise, toShellArgv } from './supervise.ts';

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

export const runInSeatbelt: Sandbox['run'] = async (command, policy, limits) => {
  const profile = createSeatbeltProfile(policy, await findListeningPorts());
  const argv = ['/usr/bin/sandbox-exec', '-p', profile, ...toShellArgv(command)];
  return supervise(
    { argv, cwd: policy.cwd, env: { ...getJavaEnv(policy), ...policy.env } },
    limits,
  );
};

/**
 * Returns the options that Java needs under Seatbelt. Without them it connects to
 * `::ffff:127.0.0.1`, which Seatbelt does not count as `localhost`, and it ignores TMPDIR.
 */
function getJavaEnv({ env }: SandboxPolicy): Record<string, string> {
  return env.TMPDIR
    ? { JAVA_TOOL_OPTIONS: `-Djava.net.preferIPv4Stack=true -Djava.io.tmpdir="${env.TMPDIR}"` }
    : {};
}

/** Turns a policy into a profile. Seatbelt matches real paths, and the last matching rule wins. */
export function createSeatbeltProfile(policy: SandboxPolicy, listening: number[]): string {
  return [baseRules, ...listFileRules(policy), ...listNetworkRules(policy, listening)].join('\n');
}

function listFileRules({ cwd, writable, readable, hidden, mounts }: SandboxPolicy): string[] {
  const readOnly = [...readable, ...mounts.map(({ target }) => target)];
  const caches = mounts.flatMap(({ target, caches }) => caches.map((name) => join(target, name)));
  const toRules = (paths: string[], ...actions: string[]): { path: string; text: string }[] =>
    addRealPaths(paths).flatMap((path) =>
      actions.map((action) => ({ path, text: `(${action} (subpath ${quotePath(path)}))` })),
    );
  const rules = [
    ...toRules(hidden, 'deny file-read-data file-write*'),
    ...toRules(readOnly, 'allow file-read* file-read-data file-map-executable', 'deny file-write*'),
    ...toRules(
      [...writable, ...caches],
      'allow file-read* file-read-data file-map-executable file-write*',
    ),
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

function listFoldersBetween(top: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== top && isWithin(parent, top)
    ? [parent, ...listFoldersBetween(top, parent)]
    : [];
}

/**
 * Returns the network rules. Seatbelt has no private loopback, so the ports that were listening
 * before the command started are denied.
 */
function listNetworkRules({ network, writable }: SandboxPolicy, listening: number[]): string[] {
  if (network === 'host') return [hostNetworkRules];
  const denied = listening.filter((port) => !network.ports.includes(port));
  return [
    '(allow system-socket (socket-domain AF_UNIX))',
    ...addRealPaths(writable).map(
      (path) =>
        `(allow network-bind network-inbound network-outbound (subpath ${quotePath(path)}))`,
    ),
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    ...denied.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
}

async function findListeningPorts(): Promise<number[]> {
  const { execa } = await import('execa');
  return parseListeningPorts((await execa('/usr/sbin/netstat', ['-an', '-p', 'tcp'])).stdout);
}

/** Reads rows such as `tcp4  0  0  127.0.0.1.5432  *.*  LISTEN`. */
export function parseListeningPorts(netstat: string): number[] {
  return [...new Set([...netstat.matchAll(/\.(\d+) +\S+ +LISTEN/g)].map((row) => Number(row[1])))];
}

function quotePath(path: string): string {
  return `"${path.replaceAll(/["\\]/g, '\\$&')}"`;
}
