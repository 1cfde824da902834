import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Confinement, Sandbox } from './sandbox.ts';

const longestPath = 60;

/** Tools such as tsx and Chromium put Unix sockets under TMPDIR, and a socket's whole path holds only about 100 bytes. */
export function overlongTemporaryFolder({ env }: Confinement): string | undefined {
  return env.TMPDIR && Buffer.byteLength(env.TMPDIR) > longestPath ? env.TMPDIR : undefined;
}

/** For the kinds of sandbox that have no file system of their own in which to give the folder a short name. */
export function withShortTemporaryFolder(run: Sandbox['run']): Sandbox['run'] {
  return async (command, confinement, limits) => {
    const folder = overlongTemporaryFolder(confinement);
    if (!folder) return run(command, confinement, limits);
    // Not `tmpdir()`, which on macOS is itself long.
    const holder = await mkdtemp('/tmp/troupe-');
    try {
      const TMPDIR = join(holder, 'tmp');
      await symlink(folder, TMPDIR);
      return await run(command, { ...confinement, env: { ...confinement.env, TMPDIR } }, limits);
    } finally {
      await rm(holder, { recursive: true, force: true });
    }
  };
}
