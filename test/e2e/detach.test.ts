import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, team } from '../support/team.ts';
import { delivered, git, useWorld, writeFiles } from '../support/troupe.ts';
import { heldOnce, until } from '../support/waiting.ts';

const world = useWorld();
const log = join(world.root, 'notifications.txt');
const files = {
  ...calculator.manifest,
  'src/add.js': calculator.code['src/add.js'],
  'test/add.test.js': calculator.tests['test/add.test.js'],
  'pipeline.yaml': 'stages: [senior_engineer]\n',
  'list.txt': 'one\n',
};

function limitTo(runs) {
  const notify = { desktop: false, command: `echo "$TROUPE_RUN $TROUPE_OUTCOME" >> '${log}'` };
  writeFiles(world.home, {
    'config.yaml': JSON.stringify({ background: { max_runs: runs }, notify }),
  });
}

const countNotifications = (line) =>
  (existsSync(log) ? readFileSync(log, 'utf8') : '').split('\n').filter((each) => each === line)
    .length;
const notified = (line, times = 1) => until(() => countNotifications(line) >= times);
const statusOf = async (id) => (await world.troupe(['status', id, '--json'])).status;
const detach = (options, id, ...more) =>
  world.troupe(['run', `Do ${id}`, '--id', id, '--detach', '--json', ...more], options);

slow(test)(
  'detached runs take turns, one starts on the branch of another, and each says when it ends',
  async () => {
    limitTo(1);
    const first = heldOnce([write('a.txt', 'a\n'), submit()]);
    const model = await world.model(
      team({
        senior_engineer: ({ run }) =>
          run === 'a' ? first.part() : [write(`${run}.txt`, `${run}\n`), submit()],
      }),
    );
    const options = { cwd: world.repository(files), model };
    const { exitCode, status } = await detach(options, 'a');
    expect(exitCode).toBe(0);
    expect(status.outcome).toBe('running');
    await detach(options, 'b', '--after', 'a');
    await detach(options, 'c');
    await first.reached;

    await until(async () => (await statusOf('c')).waitingFor === 'turn');
    const { stdout } = await world.troupe(['list']);
    expect(stdout).toMatch(/^c +queued .*\nb +after a .*\na +running /m);
    expect(model.requests).toHaveLength(1);

    first.release();
    await Promise.all([...'abc'].map((id) => notified(`${id} green`)));
    const second = await statusOf('b');
    expect(delivered(second, 'b.txt')).toBe('b');
    expect(git(second.repo, 'rev-parse', 'troupe/b^')).toBe((await statusOf('a')).commit);
  },
);

exhaustive(test)('a run that comes after a red one pauses, and spends nothing', async () => {
  const first = heldOnce([write('src/add.js', calculator.wrongAdd), submit()]);
  const model = await world.model(team({ senior_engineer: first.part }));
  const options = { cwd: world.repository(files), model };
  limitTo(4);
  await detach(options, 'broken');
  await detach(options, 'next', '--after', 'broken');
  first.release();
  await notified('next paused');
  const { pause, usage } = await statusOf('next');
  expect(pause.message).toContain('broken, which ended as red');
  expect(usage.calls).toBe(0);
});

exhaustive(test)(
  'five detached runs, two in conflict, are all merged with no terminal',
  async () => {
    limitTo(4);
    const ids = ['m1', 'm2', 'm3', 'm4', 'm5'];
    const model = await world.model(
      team({
        senior_engineer: ({ run }) => [
          write(`${run}.txt`, `${run}\n`),
          ...(run <= 'm2' ? [write('list.txt', `one\n${run}\n`)] : []),
          submit(),
        ],
        sync: [write('list.txt', 'one\nm1\nm2\n'), submit()],
      }),
    );
    const options = { cwd: world.repository(files), model };
    for (const id of ids) await detach(options, id);
    await Promise.all(ids.map((id) => notified(`${id} green`)));
    const merges = ids.map((id) => world.troupe(['merge', id, '--detach'], options));
    for (const { exitCode, stderr } of await Promise.all(merges))
      expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
    for (const id of ids) {
      await until(async () => (await statusOf(id)).base?.isMerging === false);
      expect(await statusOf(id)).toMatchObject({ warnings: [], base: { state: 'merged' } });
    }

    expect(git(options.cwd, 'status', '--porcelain')).toBe('');
    expect(git(options.cwd, 'ls-files', 'm*')).toBe(ids.map((id) => `${id}.txt`).join('\n'));
    expect(readFileSync(join(options.cwd, 'list.txt'), 'utf8')).toBe('one\nm1\nm2\n');
  },
  300_000,
);

exhaustive(test)(
  'an approved run that waits for its turn is queued, and the desktop hears of a pause',
  async () => {
    const shown = join(world.root, 'desktop.txt');
    const script = `#!/bin/sh\necho "$@" >> '${shown}'\n`;
    const bin = world.folder({ 'notify-send': script, osascript: script });
    for (const name of ['notify-send', 'osascript']) chmodSync(join(bin, name), 0o755);
    writeFiles(world.home, { 'config.yaml': 'background: { max_runs: 1 }\n' });
    const busy = heldOnce([write('a.txt', 'a\n'), submit()]);
    const model = await world.model(team({ senior_engineer: busy.part }));
    const options = { model, env: { PATH: `${bin}:${world.env.PATH}` } };
    const heard = (text) =>
      until(() => existsSync(shown) && readFileSync(shown, 'utf8').includes(text));

    const cwd = world.repository({
      ...files,
      'pipeline.yaml': 'stages: [approval, senior_engineer]\n',
    });
    await detach({ ...options, cwd }, 'asks');
    await heard('asks needs you');
    await detach({ ...options, cwd: world.repository(files) }, 'busy');
    await busy.reached;
    await world.troupe(['approve', 'asks', '--detach'], options);
    expect((await statusOf('asks')).outcome).toBe('running');
    await until(async () => (await statusOf('asks')).waitingFor === 'turn');
    busy.release();
    await heard('asks is green');
  },
);
