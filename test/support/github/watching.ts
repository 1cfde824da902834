import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { program } from '../troupe.ts';
import { repoName } from './project.ts';

/**
 * Starts `troupe watch` in its own process group, so that `kill` also ends the runs that it works
 * on.
 */
export function startWatch(env, cwd, args = []) {
  const command = [program, 'watch', '--repo', repoName, '--interval', '1', ...args];
  const child = execa(process.execPath, command, {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    reject: false,
    stdin: 'ignore',
  });
  const watch = {
    output: '',
    done: child,
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
      await child;
    },
  };
  child.stderr.on('data', (chunk) => (watch.output += chunk));
  return watch;
}

/** Waits until `find` returns a value. `explain` adds details to the time-out error. */
export async function until(find, explain) {
  for (const giveUpAt = Date.now() + 200_000; Date.now() < giveUpAt; await sleep(50)) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${find}\n${explain()}`);
}
