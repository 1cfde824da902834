import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toFailingPolicy } from '../../src/cli/runs/flags.ts';
import { findRepository } from '../../src/git/repository.ts';
import { getStoreFolder } from '../../src/git/run-folder.ts';
import { loadMachineSettings } from '../../src/pipeline/config/layers.ts';
import { loadProject } from '../../src/pipeline/project.ts';
import { listIncludedPaths } from '../../src/runs/included-work.ts';
import { launchRun } from '../../src/runs/launch.ts';
import { readRun } from '../../src/runs/records.ts';
import { connectTemporal } from '../../src/temporal/connection.ts';
import { createWorld, git, writeFiles } from './troupe.ts';

const queue = 'shared';

/** A world with one worker, whose runs are launched from this process: a command for each would cost ten times as much. */
export function useSharedWorker() {
  const world = createWorld();
  const scripts = new Map();
  let server, machine, access;

  beforeAll(async () => {
    for (const name of Object.keys(process.env))
      if (!(name in world.env)) Reflect.deleteProperty(process.env, name);
    process.env.TROUPE_HOME = world.home;
    server = await world.model((request, response) => scripts.get(request.run)(request, response));
    void world.start(['worker', '--queue', queue], { model: server });
    machine = await loadMachineSettings();
    access = await connectTemporal(machine.temporal);
  });

  afterAll(async () => {
    await access?.close();
    await world.close();
  });

  /**
   * Runs `stages` on the repository at `cwd`, or on a new one that holds `files`, until it ends or pauses.
   * `config` stands for config.yaml, `stageFiles` for .troupe/stages, and the rest for the flags of `troupe run`.
   */
  async function run(
    answer,
    { stages, files = {}, cwd = world.repository(files), config = {}, stageFiles = {}, ...flags },
  ) {
    const id = `run-${scripts.size + 1}`;
    scripts.set(id, answer);
    const settings = { ...config, pipeline: { max_test_retries: 1, ...config.pipeline } };
    const root = world.folder({
      'pipeline.yaml': JSON.stringify({ stages }),
      'config.yaml': JSON.stringify(settings),
    });
    writeFiles(join(root, '.troupe/stages'), stageFiles);
    const [project, repository] = await Promise.all([loadProject(root), findRepository(cwd)]);
    await launchRun(access.client, machine, {
      id,
      requirement: 'Add two numbers',
      plan: project.plan,
      settings: project.settings,
      repository,
      isNew: false,
      project: { root, choice: {} },
      include: await listIncludedPaths({ repository }, { folder: cwd, ...flags }, project),
      unlock: flags.unlock ?? [],
      failing: toFailingPolicy(flags),
      queue,
    });

    const { status, summary } = await endOf(id);
    const requests = server.requests.filter((request) => request.run === id);
    const { report } = summary.stored.documents;
    return {
      ...status,
      requests,
      asked: (stage) => requests.filter((request) => request.stage === stage),
      report: () => git(getStoreFolder(id), 'cat-file', 'blob', report),
      file: (path) => `${git(cwd, 'show', `${status.branch}:${path}`)}\n`,
      files: () =>
        git(cwd, '-c', 'core.quotePath=false', 'ls-tree', '-r', '--name-only', status.branch).split(
          '\n',
        ),
    };
  }

  async function endOf(id) {
    for (;;) {
      await sleep(400);
      const record = await readRun(access.client, id);
      if (record.status.outcome !== 'running') return record;
    }
  }

  return { ...world, run };
}
