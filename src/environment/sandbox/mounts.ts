import { constants, cpSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { toRealPath } from './host.ts';
import type { Mount, Sandbox, SandboxPolicy } from './sandbox.ts';

/**
 * Wraps `run` so that each mount's target is prepared before the command and cleared after it.
 * Bubblewrap mounts over the target; the other sandboxes cannot mount, and get a copy. Earlier
 * commands could write to `cwd`, so no symlink in it is followed.
 */
export function withMounts(method: 'mount' | 'copy', run: Sandbox['run']): Sandbox['run'] {
  return async (command, policy, limits) => {
    const mounts = policy.mounts.filter((mount) => clearTarget(mount, policy));
    try {
      mounts.forEach(method === 'mount' ? createMountPoint : copyToTarget);
      return await run(command, { ...policy, mounts }, limits);
    } finally {
      for (const mount of mounts) clearTarget(mount, policy);
    }
  };
}

/**
 * Creates the target's parent folders, and removes the target. Returns false if a parent is a file
 * or a symlink.
 */
function clearTarget({ target }: Mount, { cwd }: SandboxPolicy): boolean {
  let folder = cwd;
  for (const name of relative(cwd, dirname(target)).split('/').filter(Boolean)) {
    folder = join(folder, name);
    if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder);
    if (!lstatSync(folder).isDirectory()) return false;
  }
  rmSync(target, { recursive: true, force: true });
  return true;
}

function createMountPoint({ source, target }: Mount): void {
  if (statSync(source).isDirectory()) mkdirSync(target, { recursive: true });
  else writeFileSync(target, '');
}

function copyToTarget({ source, target }: Mount): void {
  cpSync(toRealPath(source), target, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
}

const maxTmpdirBytes = 60;

/**
 * Returns TMPDIR if its path is too long. Tools such as tsx and Chromium put Unix sockets there,
 * and a socket's path is limited to about 100 bytes.
 */
export function findTooLongTmpdir({ env }: SandboxPolicy): string | undefined {
  return env.TMPDIR && Buffer.byteLength(env.TMPDIR) > maxTmpdirBytes ? env.TMPDIR : undefined;
}

/**
 * Wraps `run` so that a TMPDIR that is too long is reached through a short symlink. For sandboxes
 * that have no file system of their own.
 */
export function withShortTmpdir(run: Sandbox['run']): Sandbox['run'] {
  return async (command, policy, limits) => {
    const folder = findTooLongTmpdir(policy);
    if (!folder) return run(command, policy, limits);
    // Not `tmpdir()`, which on macOS is itself long.
    const parent = await mkdtemp('/tmp/troupe-');
    try {
      const TMPDIR = join(parent, 'tmp');
      await symlink(folder, TMPDIR);
      return await run(command, { ...policy, env: { ...policy.env, TMPDIR } }, limits);
    } finally {
      await rm(parent, { recursive: true, force: true });
    }
  };
}
