import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { modeNames } from '../../src/core/plan.ts';
import { clis, describeWithCli, reachLimit, startCliServer } from '../support/installed-clis.ts';
import { call, shell, submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { delivered, git, useWorld } from '../support/troupe.ts';
import { heldOnce, printed, until } from '../support/waiting.ts';

const world = useWorld();
const servers = [];
afterAll(() => servers.forEach((server) => server.close()));

/** The environment in which `claude` is this shell script. */
function fakeClaude(script) {
  const bin = world.folder({ claude: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, 'claude'), 0o755);
  return { PATH: `${bin}${delimiter}${process.env.PATH}` };
}

test('with no key, doctor offers the program that is installed', async () => {
  const { stdout } = await world.troupe(['doctor'], { env: fakeClaude('exit 1') });
  expect(stdout).toContain('--model claude-code/default');
});

test('with no key, a run that is refused offers it too', async () => {
  const options = { cwd: world.folder(), env: fakeClaude('exit 1') };
  const { exitCode, stderr } = await world.troupe(['run', 'Add'], options);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('--model claude-code/default');
});

slow(test).each([
  ['keeps a tool of its own', '3.0.0', 'keeps tools that may reach this machine: Read'],
  ['is too old', '2.1.99', 'its version is 2.1.99'],
])('a program that %s is refused', async (_, claude_code_version, reason) => {
  const init = {
    type: 'system',
    subtype: 'init',
    claude_code_version,
    model: 'any',
    tools: ['Read'],
  };
  const env = fakeClaude(`echo '${JSON.stringify(init)}'; cat > /dev/null`);
  const args = ['run', 'Add', '--model', 'claude-code/default', '--json'];
  const { status } = await world.troupe(args, { cwd: world.folder(), env });
  expect(status.outcome).toBe('paused');
  expect(status.reasons[0]).toContain(reason);
});

for (const cli of clis) {
  const name = `${cli.provider}/${cli.model}`;

  /** An engineer on the real program, who gives these replies. */
  async function prepare(id, replies, env) {
    const model = await startCliServer(team({ senior_engineer: inTurn(...replies) }), world.root);
    servers.push(model);
    const options = {
      cwd: world.folder({ 'pipeline.yaml': 'stages: [senior_engineer]\n' }),
      model,
      env,
    };
    const run = `${cli.command}-${id}`;
    return {
      model,
      start: () => world.start(['run', 'Add', '--id', run, '--model', name, '--json'], options),
      next: (command, ...rest) => world.troupe([command, run, ...rest], options),
    };
  }

  describeWithCli(cli)(cli.provider, () => {
    for (const mode of modeNames) {
      exhaustive(slow(test), mode !== 'auto')(`the ${mode} mode ends green`, async () => {
        const model = await startCliServer(team(), world.root);
        servers.push(model);
        const files = {
          ...calculator.manifest,
          ...(mode === 'edit' && {
            'src/add.js': calculator.code['src/add.js'],
            'test/add.test.js': calculator.tests['test/add.test.js'],
          }),
        };
        const args = ['run', 'Add and multiply', '--mode', mode, '--model', name, '--json'];
        const { status } = await world.troupe(args, { cwd: world.repository(files), model });
        expect(status).toMatchObject({
          outcome: 'green',
          usage: { calls: model.requests.length },
        });
        await model.waitForPrograms();
      });
    }

    slow(test)(
      'a kill in mid-task ends the program, and the same conversation is resumed',
      async () => {
        const thinking = heldOnce([shell('cat log'), submit()]);
        const { model, start, next } = await prepare('killed', [
          [shell('echo one >> log; echo RESULT-1')],
          [shell('echo two >> log; echo RESULT-2')],
          thinking.part,
        ]);
        const command = start();
        await thinking.reached;
        command.kill('SIGKILL');
        await model.waitForPrograms();
        const { status } = await next('resume', '--json');
        expect(delivered(status, 'log')).toBe('one\ntwo');
        expect(model.requests.map(({ turn }) => turn)).toEqual([0, 1, 2, 2]);
        expect(model.requests[3].prompt).toMatch(/RESULT-1[^]*RESULT-2/);
        expect(status.usage.calls).toBe(3);
      },
    );

    slow(test)('a kill while a command runs costs no model call', async () => {
      const { model, start, next } = await prepare('running', [
        [shell('sleep 2; echo one >> log')],
        [submit()],
      ]);
      const command = start();
      const store = join(world.home, 'runs', `${cli.command}-running`, 'store.git');
      await until(
        () =>
          model.requests.length > 0 &&
          git(store, 'log', '--all', '--format=%s').includes('"reply"'),
      );
      command.kill('SIGKILL');
      await model.waitForPrograms();
      const { status } = await next('resume', '--json');
      expect(delivered(status, 'log')).toBe('one');
      expect(model.requests.map(({ turn }) => turn)).toEqual([0, 1]);
    });

    slow(test)('tell reaches its next call, and cancel ends it', async () => {
      const [first, second] = [heldOnce([write('a.txt', 'a\n')]), heldOnce([submit()])];
      const { model, start, next } = await prepare('told', [first.part, second.part]);
      const command = start();
      await first.reached;
      await next('tell', 'Use tabs');
      first.release();
      await second.reached;
      expect(model.requests[1].turn).toBe(1);
      expect(model.requests[1].last).toContain('Use tabs');
      expect((await next('cancel', '--json')).status.outcome).toBe('cancelled');
      await command;
      await model.waitForPrograms();
    });

    slow(test)('a run that waits at a usage limit says so, and can be paused', async () => {
      const replies = [reachLimit(3600), [write('a.txt', 'a\n'), submit()]];
      const { start, next } = await prepare('limited', replies, { SCRIPTED_PLAN: '1' });
      const command = start();
      await printed(command, /Waiting for the usage limit/);
      await next('pause');
      expect(JSON.parse((await command).stdout).pause.kind).toBe('requested');
      expect(delivered((await next('resume', '--json')).status, 'a.txt')).toBe('a');
    });

    slow(test)('doctor --live has it call a tool', async () => {
      const model = await startCliServer(
        ({ turn, last }) => [
          turn === 0 ? call('read_file', { path: 'code.txt' }) : submit({ summary: last }),
        ],
        world.root,
      );
      servers.push(model);
      const args = ['doctor', '--live', '--model', `${cli.provider}/default`];
      // With no token to be found, GitHub is not called.
      const { stdout } = await world.troupe(args, { model, env: { GH_CONFIG_DIR: model.home } });
      expect(stdout).toContain(`${cli.provider}/default called a tool and read its result`);
    });
  });
}
