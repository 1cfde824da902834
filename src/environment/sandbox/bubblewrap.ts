import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { realPathOf, withRealPaths } from './paths.ts';
import { openPortRelay } from './port-relay.ts';
import type { Confinement, Sandbox } from './sandbox.ts';
import { shellArgv, supervise } from './supervise.ts';
import { overlongTemporaryFolder } from './temporary-folder.ts';

/** A user namespace with no capabilities, for root too, so that nothing inside can undo a mount. */
const isolation = [
  '--unshare-all',
  '--unshare-user',
  '--cap-drop',
  'ALL',
  '--die-with-parent',
  '--new-session',
];

interface Mount {
  path: string;
  args: string[];
}

export function bubblewrapRunner(program: string): Sandbox['run'] {
  return async (command, confinement, limits) => {
    const ports = confinement.network === 'host' ? [] : confinement.network.ports;
    const relay = ports.length > 0 ? await openPortRelay(ports) : undefined;
    try {
      const readable = relay ? [...confinement.readable, relay.folder] : confinement.readable;
      const inner = [...(relay?.argv ?? []), ...shellArgv(command)];
      const argv = [program, ...bubblewrapArguments({ ...confinement, readable }), '--', ...inner];
      return await supervise({ argv, cwd: '/', env: confinement.env }, limits);
    } finally {
      await relay?.close();
    }
  };
}

/** The root starts empty, so what is not named here does not exist inside: other projects, /run and its sockets, /var. */
function bubblewrapArguments(confinement: Confinement): string[] {
  const parentsFirst = mountsOf(confinement).sort((a, b) => a.path.length - b.path.length);
  return [
    ...isolation,
    ...(confinement.network === 'host' ? ['--share-net'] : []),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/var/tmp'],
    // Root needs no capability to write the kernel's settings.
    ...[
      '--ro-bind',
      '/proc/sys',
      '/proc/sys',
      '--ro-bind-try',
      '/proc/sysrq-trigger',
      '/proc/sysrq-trigger',
    ],
    ...parentsFirst.flatMap((mount) => mount.args),
    ...shortTemporaryFolder(confinement),
    ...['--remount-ro', '/', '--chdir', confinement.cwd],
  ];
}

function shortTemporaryFolder(confinement: Confinement): string[] {
  const folder = overlongTemporaryFolder(confinement);
  return folder ? ['--symlink', folder, '/var/scratch', '--setenv', 'TMPDIR', '/var/scratch'] : [];
}

function mountsOf(confinement: Confinement): Mount[] {
  const writable = withRealPaths(confinement.writable);
  const readable = withRealPaths(confinement.readable).filter((path) => existsSync(path));
  const hidden = withRealPaths(confinement.hidden).filter(
    (path) => !readable.includes(path) && existsSync(path),
  );

  const all = [...writable, ...readable, ...hidden].sort((a, b) => b.length - a.length);
  const ruleAround = (path: string): string =>
    all.find((other) => other !== path && isWithin(path, other)) ?? '';
  const showsAnyway = (path: string): boolean => readable.includes(ruleAround(path));
  // A symlink cannot be mounted over; what it leads to is covered at its real path.
  const isReachedByLink = (path: string): boolean =>
    realPathOf(path) !== join(realPathOf(ruleAround(path)), relative(ruleAround(path), path));
  return [
    ...hidden.filter((path) => showsAnyway(path) && !isReachedByLink(path)).map(cover),
    ...readable
      .filter((path) => !showsAnyway(path))
      .map((path) => ({ path, args: ['--ro-bind', path, path] })),
    ...writable.map((path) => ({ path, args: ['--bind', path, path] })),
    ...confinement.attachments.map(({ source, target, caches }) => ({
      path: target,
      args: [
        '--ro-bind',
        source,
        target,
        ...caches.flatMap((name) => ['--tmpfs', join(target, name)]),
      ],
    })),
  ];
}

function cover(path: string): Mount {
  return {
    path,
    args: statSync(path).isDirectory() ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path],
  };
}
