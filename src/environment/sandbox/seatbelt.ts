import { dirname, join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { withRealPaths } from './paths.ts';
import type { Confinement, Sandbox } from './sandbox.ts';
import { shellArgv, supervise } from './supervise.ts';

/**
 * The keys in troupe's own environment can be read through both `process-info` and a sysctl. `(deny default)` does not cover
 * the first, and the second cannot be denied by name, so sysctls are allowed by name instead.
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

const base = `(version 1)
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

const hostNetwork = `(allow system-socket)
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow mach-lookup
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration")
  (global-name "com.apple.trustd.agent"))`;

export const runInSeatbelt: Sandbox['run'] = async (command, confinement, limits) => {
  const profile = seatbeltProfile(confinement, await listeningPorts());
  const argv = ['/usr/bin/sandbox-exec', '-p', profile, ...shellArgv(command)];
  return supervise(
    { argv, cwd: confinement.cwd, env: { ...javaSettings(confinement), ...confinement.env } },
    limits,
  );
};

/** Java would reach the loopback as `::ffff:127.0.0.1`, which is not `localhost` to Seatbelt, and on macOS it ignores TMPDIR. */
function javaSettings({ env }: Confinement): Record<string, string> {
  return env.TMPDIR
    ? { JAVA_TOOL_OPTIONS: `-Djava.net.preferIPv4Stack=true -Djava.io.tmpdir="${env.TMPDIR}"` }
    : {};
}

/** Seatbelt obeys the last rule that matches, and matches real paths. */
export function seatbeltProfile(confinement: Confinement, listening: number[]): string {
  return [base, ...fileRules(confinement), ...networkRules(confinement, listening)].join('\n');
}

function fileRules({ cwd, writable, readable, hidden, attachments }: Confinement): string[] {
  const readOnly = [...readable, ...attachments.map(({ target }) => target)];
  const caches = attachments.flatMap(({ target, caches }) =>
    caches.map((name) => join(target, name)),
  );
  const rulesFor = (paths: string[], ...actions: string[]): { path: string; text: string }[] =>
    withRealPaths(paths).flatMap((path) =>
      actions.map((action) => ({ path, text: `(${action} (subpath ${asString(path)}))` })),
    );
  const rules = [
    ...rulesFor(hidden, 'deny file-read-data file-write*'),
    ...rulesFor(
      readOnly,
      'allow file-read* file-read-data file-map-executable',
      'deny file-write*',
    ),
    ...rulesFor(
      [...writable, ...caches],
      'allow file-read* file-read-data file-map-executable file-write*',
    ),
  ];
  // Renaming a folder would carry what it holds out from under its rule.
  const pinned = withRealPaths([
    ...writable,
    ...readOnly.flatMap((path) => foldersBetween(cwd, path)),
  ]);
  return [
    ...rules.sort((a, b) => a.path.length - b.path.length).map((rule) => rule.text),
    ...pinned.map((path) => `(deny file-write-unlink (literal ${asString(path)}))`),
  ];
}

function foldersBetween(top: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== top && isWithin(parent, top) ? [parent, ...foldersBetween(top, parent)] : [];
}

/** The loopback cannot be private here, so the ports that were listening before the command began are denied. */
function networkRules({ network, writable }: Confinement, listening: number[]): string[] {
  if (network === 'host') return [hostNetwork];
  const denied = listening.filter((port) => !network.ports.includes(port));
  return [
    '(allow system-socket (socket-domain AF_UNIX))',
    ...withRealPaths(writable).map(
      (path) => `(allow network-bind network-inbound network-outbound (subpath ${asString(path)}))`,
    ),
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    ...denied.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ];
}

async function listeningPorts(): Promise<number[]> {
  const { execa } = await import('execa');
  return parseListeningPorts((await execa('/usr/sbin/netstat', ['-an', '-p', 'tcp'])).stdout);
}

/** Reads rows such as `tcp4  0  0  127.0.0.1.5432  *.*  LISTEN`. */
export function parseListeningPorts(netstat: string): number[] {
  return [...new Set([...netstat.matchAll(/\.(\d+) +\S+ +LISTEN/g)].map((row) => Number(row[1])))];
}

function asString(path: string): string {
  return `"${path.replaceAll(/["\\]/g, '\\$&')}"`;
}
