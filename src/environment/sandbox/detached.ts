/**
 * Ends the processes that a command has detached from its process group, such as a build daemon.
 * It is for sandboxes with no process namespace, where only an inherited variable shows whose they are.
 */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Sandbox } from './sandbox.ts';

const listWithEnvironment = process.platform === 'darwin' ? 'ps -xww -E' : 'ps xeww';

/**
 * Waits until its input closes, which also happens when troupe dies, and then kills each process
 * that has the id. The variable's name and the id are joined only inside awk, so that the script's
 * own processes do not match.
 */
const cleanUpScript = `
read -r _
kill -KILL $(${listWithEnvironment} -o pid= -o command= | awk -v id="$1" 'index($0, "TROUPE_COMMAND_ID=" id) { print $1 }')`;

/** Wraps `run` so that what a command has detached ends with it. */
export function withDetachedProcessesEnded(run: Sandbox['run']): Sandbox['run'] {
  return async (command, policy, limits) => {
    const id = randomUUID();
    const cleaner = spawn('/bin/sh', ['-c', cleanUpScript, 'sh', id], {
      cwd: '/',
      env: { PATH: '/usr/bin:/bin' },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const closed = new Promise((resolve) => cleaner.once('close', resolve));
    await once(cleaner, 'spawn');
    try {
      const env = { ...policy.env, TROUPE_COMMAND_ID: id };
      return await run(command, { ...policy, env }, limits);
    } finally {
      cleaner.stdin.destroy();
      await closed;
    }
  };
}
