import { join } from 'node:path';
import { readServerRecord } from './crashes.ts';
import { git, writeFiles } from './troupe.ts';
import { printed } from './waiting.ts';

/** Makes a world's server a cluster, with a git remote for the store and a home for each worker. */
export async function createCluster(world) {
  const remote = join(world.root, 'store.git');
  const config = { 'config.yaml': `store: { remote: ${JSON.stringify(remote)} }\n` };
  git(world.root, 'init', '--quiet', '--bare', remote);
  writeFiles(world.home, config);
  await world.troupe(['ui', '--no-open']);

  /** The command is wrapped, since awaiting it would wait for its end. */
  async function startWorker(queue, model, ...args) {
    const home = world.folder(config);
    const env = {
      TROUPE_HOME: home,
      TEMPORAL_ADDRESS: `127.0.0.1:${readServerRecord(world).port}`,
    };
    const command = world.start(['worker', '--queue', queue, ...args], { model, env });
    await printed(command, /Serving/);
    return { command, home };
  }

  /** The command that starts a run has no key: the workers' are what count. */
  function startRun(queue, id, ...args) {
    return world.start(
      ['run', 'Add and multiply numbers', '--queue', queue, '--id', id, '--json', ...args],
      { cwd: world.folder() },
    );
  }

  return { remote, startWorker, startRun };
}
