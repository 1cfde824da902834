import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { addRealPaths, toRealPath } from './host.ts';
import { findTooLongTmpdir } from './mounts.ts';
import type { Sandbox, SandboxPolicy } from './sandbox.ts';
import { supervise, toShellLaunch } from './supervise.ts';

/**
 * New namespaces with no capabilities, even for root, so that nothing inside can undo a mount. There
 * is none for cgroups: it would not match /sys, where Java then finds no limits, and throws.
 */
const isolation = [
  ...['user', 'ipc', 'pid', 'uts'].map((name) => `--unshare-${name}`),
  '--cap-drop',
  'ALL',
  '--die-with-parent',
  '--new-session',
];

interface MountArguments {
  path: string;
  args: string[];
}

export function createBubblewrapRunner(program: string): Sandbox['run'] {
  return async (command, policy, limits) => {
    const ports = policy.network === 'host' ? [] : policy.network.ports;
    const relay = ports.length > 0 ? await openPortRelay(ports) : undefined;
    try {
      const readable = relay ? [...policy.readable, relay.folder] : policy.readable;
      const options = toBubblewrapArguments({ ...policy, readable });
      const wrapper = [program, ...options, '--', ...(relay?.argv ?? [])];
      const env = relay ? hideCertificates(policy.env) : policy.env;
      const launch = { ...toShellLaunch(wrapper, command, env), cwd: '/', data: readUsers(policy) };
      return await supervise(launch, limits);
    } finally {
      await relay?.close();
    }
  };
}

/**
 * Turns a policy into bubblewrap's arguments. The root starts empty, so other projects, /var, and
 * /run with its sockets do not exist inside.
 */
function toBubblewrapArguments(policy: SandboxPolicy): string[] {
  const parentsFirst = listMountArguments(policy).sort((a, b) => a.path.length - b.path.length);
  return [
    ...isolation,
    ...(policy.network === 'host' ? [] : ['--unshare-net']),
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
    ...['--ro-bind-data', '4', '/etc/passwd'],
    ...toShortTmpdirArguments(policy),
    // Compilers reuse their work only for sources at the same path, and each checkout has another HOME.
    ...(policy.env.HOME
      ? [
          '--symlink',
          policy.env.HOME,
          '/var/troupe',
          '--setenv',
          'TROUPE_FIXED_HOME',
          '/var/troupe',
        ]
      : []),
    ...['--remount-ro', '/', '--chdir', policy.cwd],
  ];
}

/** Returns /etc/passwd with the sandbox's HOME as the user's, since Java and others look for it there. */
function readUsers({ env }: SandboxPolicy): string {
  const own = new RegExp(`^((?:[^:\n]*:){2}${process.getuid?.()}:(?:[^:\n]*:){2})([^:\n]*)`, 'm');
  const text = existsSync('/etc/passwd') ? readFileSync('/etc/passwd', 'utf8') : '';
  return text.replace(own, (_, before: string, home: string) => before + (env.HOME ?? home));
}

function toShortTmpdirArguments(policy: SandboxPolicy): string[] {
  const folder = findTooLongTmpdir(policy);
  return folder ? ['--symlink', folder, '/var/scratch', '--setenv', 'TMPDIR', '/var/scratch'] : [];
}

/** Turns the policy's paths into bubblewrap mounts. */
function listMountArguments(policy: SandboxPolicy): MountArguments[] {
  const writable = addRealPaths(policy.writable);
  const readable = addRealPaths(policy.readable).filter((path) => existsSync(path));
  const hidden = addRealPaths(policy.hidden).filter(
    (path) => !readable.includes(path) && existsSync(path),
  );

  const all = [...writable, ...readable, ...hidden].sort((a, b) => b.length - a.length);
  const findEnclosingPath = (path: string): string =>
    all.find((other) => other !== path && isWithin(path, other)) ?? '';
  const isVisibleViaParent = (path: string): boolean => readable.includes(findEnclosingPath(path));
  // A symlink cannot be mounted over; what it leads to is covered at its real path.
  const isReachedByLink = (path: string): boolean =>
    toRealPath(path) !==
    join(toRealPath(findEnclosingPath(path)), relative(findEnclosingPath(path), path));
  return [
    ...hidden
      .filter((path) => isVisibleViaParent(path) && !isReachedByLink(path))
      .map(toHidingMount),
    ...readable
      .filter((path) => !isVisibleViaParent(path))
      .map((path) => ({ path, args: ['--ro-bind', path, path] })),
    ...writable.map((path) => ({ path, args: ['--bind', path, path] })),
    ...(policy.overlays ?? []).map(({ target, layers, work }) => ({
      path: target,
      args: [
        ...layers.flatMap((layer) => ['--overlay-src', layer]),
        '--overlay',
        target,
        work,
        target,
      ],
    })),
    ...policy.mounts.map(({ source, target }) => ({
      path: target,
      args: ['--ro-bind', source, target],
    })),
  ];
}

/** Hides a path by mounting something empty over it. */
function toHidingMount(path: string): MountArguments {
  return {
    path,
    args: statSync(path).isDirectory() ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path],
  };
}

/**
 * The relay's end inside the sandbox. It listens on each port that the folder has a socket for, and
 * then starts the command.
 */
const relayScript = `
const net = require('node:net');
const [folder, program, ...args] = process.argv.slice(1);
const listen = (port, host) => new Promise((resolve) => {
  net.createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = net.connect({ path: folder + '/' + port, allowHalfOpen: true });
    client.on('error', () => server.destroy()).pipe(server).on('error', () => client.destroy()).pipe(client);
  }).on('error', resolve).listen(Number(port), host, resolve);
});
const listening = require('node:fs').readdirSync(folder).flatMap((port) => [listen(port, '127.0.0.1'), listen(port, '::1')]);
Promise.all(listening).then(() => {
  const { TROUPE_CERTIFICATES, ...env } = process.env;
  require('node:child_process').spawn(program, args, { stdio: 'inherit', env: { ...env, NODE_EXTRA_CA_CERTS: TROUPE_CERTIFICATES } })
    .on('exit', (code, signal) => process.exit(code ?? 128 + require('node:os').constants.signals[signal]));
});`;

/** With extra certificates, Node takes three times as long to start. The relay gives the variable back. */
function hideCertificates({
  NODE_EXTRA_CA_CERTS,
  ...env
}: SandboxPolicy['env']): SandboxPolicy['env'] {
  return NODE_EXTRA_CA_CERTS ? { ...env, TROUPE_CERTIFICATES: NODE_EXTRA_CA_CERTS } : env;
}

export interface PortRelay {
  /** The folder of sockets, which must be readable inside the sandbox. */
  folder: string;
  /** Goes in front of the command's own arguments. */
  argv: string[];
  close(): Promise<void>;
}

/**
 * Forwards ports from the sandbox to the host's loopback, through one Unix socket each. Every TCP hop
 * sets `noDelay`, or each small write would wait for the one before to be acknowledged.
 */
async function openPortRelay(ports: number[]): Promise<PortRelay> {
  const folder = await mkdtemp(join(tmpdir(), 'troupe-ports-'));
  const connections = new Set<Socket>();
  const servers = [...new Set(ports)].map((port) =>
    createForwarder(port, connections).listen(join(folder, String(port))),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  return {
    folder,
    argv: [process.execPath, '--input-type=commonjs', '-e', relayScript, '--', folder],
    async close() {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

function createForwarder(port: number, connections: Set<Socket>): Server {
  return createServer({ allowHalfOpen: true }, (inside) => {
    const outside = connect({
      port,
      host: 'localhost',
      allowHalfOpen: true,
      autoSelectFamily: true,
      noDelay: true,
    });
    for (const [from, to] of [
      [inside, outside],
      [outside, inside],
    ] as const) {
      connections.add(from);
      from
        .on('error', () => to.destroy())
        .on('close', () => connections.delete(from))
        .pipe(to);
    }
  });
}
