import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withClient } from '../support/histories.ts';
import { submit, write } from '../support/model-server.ts';
import { refuse } from '../support/refusals.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { asUsual, inTurn, team } from '../support/team.ts';
import { delivered, git, trail, useWorld } from '../support/troupe.ts';
import { heldOnce, printed, until } from '../support/waiting.ts';
import { createCluster } from '../support/workers.ts';

const world = useWorld();
let cluster;
beforeAll(async () => {
  cluster = await createCluster(world);
});

// Two of the tests wait out a heartbeat, so all run together.
slow(test.concurrent)(
  'two workers with separate homes share the runs, and the one that is left ends them all green',
  async () => {
    const never = new Promise(() => {});
    const killedModel = await world.model(team({ senior_engineer: () => never }));
    const survivorModel = await world.model(asUsual);
    const killed = await cluster.startWorker('shared', killedModel, '--concurrency', '2');
    const runs = ['one', 'two', 'three'].map((id) =>
      cluster.startRun('shared', id, '--mode', 'quick', '--model', 'openai/chosen'),
    );
    await until(
      () => killedModel.requests.filter(({ stage }) => stage === 'senior_engineer').length === 2,
    );
    const survivor = await cluster.startWorker('shared', survivorModel);
    killed.command.kill('SIGKILL');

    const ended = await Promise.all(runs);
    const statuses = ended.map(({ stdout }) => JSON.parse(stdout));
    expect(statuses.map(({ outcome, usage }) => [outcome, usage.calls])).toEqual(
      Array(3).fill(['green', 2]),
    );
    expect(statuses.map((status) => delivered(status, 'src/add.js'))).toEqual(
      Array(3).fill(expect.stringContaining('a + b')),
    );
    const requests = [...killedModel.requests, ...survivorModel.requests];
    expect(requests).toHaveLength(3 * 2 + 2);
    expect(requests.map(({ body }) => body.model)).toEqual(requests.map(() => 'chosen'));
    survivor.command.kill('SIGKILL');
  },
);

exhaustive(test.concurrent)(
  'a worker that wakes after another has taken over changes nothing, and SIGTERM lets a stage finish',
  async () => {
    const [stale, fresh] = ['stale', 'fresh'].map((text) =>
      heldOnce([write('result.txt', text), submit()]),
    );
    const begun = (held) => (request) =>
      request.turn === 0 ? [write('begun.txt', 'begun')] : held.part();
    // With a slot to spare it is handed the second attempt too, which it starts only when it wakes.
    const sleeper = await cluster.startWorker(
      'sleepy',
      await world.model(team({ senior_engineer: begun(stale) })),
      '--concurrency',
      '2',
    );
    const run = cluster.startRun('sleepy', 'woken', '--mode', 'edit');
    const told = printed(run, /Waiting 1 s .* rate limit/);
    await stale.reached;
    sleeper.command.kill('SIGSTOP');
    const rateLimit = refuse(429, 'Slow down', { 'retry-after': '1' });
    const successorModel = await world.model(
      team({ senior_engineer: inTurn(rateLimit, begun(fresh)) }),
    );
    const successor = await cluster.startWorker('sleepy', successorModel);
    await Promise.all([fresh.reached, told]);

    stale.release();
    sleeper.command.kill('SIGCONT');
    const work = ({ home }, ...path) => join(home, 'runs', 'woken', 'work', ...path);
    // A worktree has a scratch folder for as long as an agent uses it.
    await until(
      () => !readdirSync(work(sleeper)).some((tree) => existsSync(work(sleeper, tree, 'scratch'))),
    );

    const draining = printed(successor.command, /Finishing the running stages/);
    successor.command.kill('SIGTERM');
    await draining;
    fresh.release();
    expect((await successor.command).exitCode).toBe(0);
    expect(readdirSync(work(successor))).toEqual([]);

    const status = JSON.parse((await run).stdout);
    expect(trail(status)[0]).toBe('senior_engineer');
    expect(delivered(status, 'begun.txt')).toBe('begun');
    expect(delivered(status, 'result.txt')).toBe('fresh');
    expect(successorModel.requests.map(({ stage, turn }) => [stage, turn])).toEqual(
      Array(2).fill(['senior_engineer', 1]),
    );
    expect(
      git(cluster.remote, 'log', '--format=%B', '--glob=refs/troupe/woken/journals'),
    ).not.toContain('stale');
    sleeper.command.kill('SIGKILL');
  },
);

test.concurrent(
  'a run that a worker finished while nobody followed it gets its branch before it is deleted',
  async () => {
    const held = heldOnce([write('notes.txt', 'kept'), submit()]);
    const worker = await cluster.startWorker(
      'unfollowed',
      await world.model(team({ senior_engineer: held.part })),
    );
    const repo = world.repository({ 'pipeline.yaml': 'stages: [senior_engineer]\n' });
    const run = cluster.startRun('unfollowed', 'forgotten', '--repo', repo);
    await held.reached;
    run.kill('SIGKILL');
    await run;
    held.release();

    await withClient(world, (client) => client.workflow.getHandle('forgotten').result());
    expect((await world.troupe(['delete', 'forgotten'])).exitCode).toBe(0);
    expect(delivered({ repo, branch: 'troupe/forgotten' }, 'notes.txt')).toBe('kept');
    worker.command.kill('SIGKILL');
  },
);
