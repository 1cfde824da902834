import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { program } from '../troupe.ts';
import { repoName } from './project.ts';

/** `troupe watch` in a process group of its own, so that `kill` ends it along with the runs that it works on. */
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

/** `explain` says what was going on, if the wait is in vain. */
export async function until(find, explain) {
  for (const giveUpAt = Date.now() + 200_000; Date.now() < giveUpAt; await sleep(50)) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${find}\n${explain()}`);
}
