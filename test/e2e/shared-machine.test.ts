import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { findLiveServer, findLiveSupervisor } from '../../src/temporal/dev-server.ts';
import { describeOtherUsers } from '../../src/temporal/other-users.ts';
import { endProcess } from '../../src/temporal/process-lock.ts';
import { submit } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { useWorld, writeFiles } from '../support/troupe.ts';
import { heldOnce, until } from '../support/waiting.ts';

const world = useWorld();
const serverFolder = join(world.home, 'temporal');
const isRoot = process.getuid() === 0;
const secondUser = { uid: 4321, gid: 4321, cwd: '/' };

function createProgram(name, script) {
  const folder = world.folder({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return folder;
}

slow(isRoot && !(await describeOtherUsers()) ? test : test.skip)(
  'a server that cannot be isolated runs only while no other user is logged in, unless they are trusted',
  async () => {
    const trust = (value) =>
      writeFiles(world.home, { 'config.yaml': `temporal: { trust_other_users: ${value} }\n` });
    trust(false);
    const pm = heldOnce([submit({ document: '- AC-1 Numbers are added.' })]);
    const options = {
      cwd: world.folder({
        'pipeline.yaml': 'stages: [pm, approval]\n',
        'config.yaml': 'temporal: { trust_other_users: true }\nbudget: { usd: 5 }\n',
      }),
      model: await world.model(team({ pm: pm.part })),
      env: { PATH: createProgram('bwrap', 'exit 1') + delimiter + process.env.PATH },
    };
    const troupe = (...args) => world.troupe(args, options);
    const running = troupe('run', 'Add', '--id', 'shared', '--sandbox', 'none');
    await pm.reached;

    const login = spawn('sleep', ['900'], secondUser);
    try {
      const named = new RegExp(
        `Logged in now: \\S+ \\(process ${login.pid}\\)[^]*trust_other_users`,
      );
      const { stderr } = await running;
      expect(stderr).toMatch(named);
      expect(stderr).toContain('resume shared');
      await until(() => !findLiveServer(serverFolder));

      expect(await troupe('list')).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(named),
      });
      expect(findLiveServer(serverFolder)).toBeUndefined();

      trust(true);
      expect((await troupe('list')).stdout).toContain('shared');
      await troupe('server', 'stop');
    } finally {
      login.kill();
      await once(login, 'exit');
    }

    trust(false);
    const { status } = await troupe('resume', 'shared', '--json', '--sandbox', 'none');
    expect(status.pause.kind).toBe('approval');

    // With no supervisor, nothing would stop it for the next user.
    await endProcess(findLiveSupervisor(serverFolder), 'SIGKILL');
    await until(() => !findLiveServer(serverFolder));
  },
);

slow(test)('a requirement given as an argument is taken out of the command line', async () => {
  const pm = heldOnce([]);
  const running = world.start(['run', 'Add 3fa2-private', '--id', 'hidden'], {
    cwd: world.folder({ 'pipeline.yaml': 'stages: [pm]\n' }),
    model: await world.model(team({ pm: pm.part })),
  });
  await pm.reached;
  const args = execFileSync('ps', ['-ww', '-o', 'args=', '-p', `${running.pid}`]);
  expect(String(args).trim()).toBe('troupe run');
});

(process.platform === 'linux' ? test : test.skip).each(['dashboard', 'builder'])(
  'the browser of the %s is given no token, and only the owner is led to it',
  async (name) => {
    const folder = createProgram('browser', 'echo "$@" > "$0.tmp"; mv "$0.tmp" "$0.args"');
    const noDesktop = { DISPLAY: '', WAYLAND_DISPLAY: '', WSL_DISTRO_NAME: '' };
    const env = {
      ...noDesktop,
      XDG_CURRENT_DESKTOP: 'X-Generic',
      BROWSER: join(folder, 'browser'),
    };
    const [output] = await once(world.start([name], { cwd: folder, env }).stdout, 'data');
    const [printed] = /http\S+token=\w+/.exec(output);
    await until(() => existsSync(join(folder, 'browser.args')));
    const opened = readFileSync(join(folder, 'browser.args'), 'utf8').trim();

    expect(opened).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect((await fetch(opened)).url).toBe(printed);
    if (!isRoot) return;
    const script = `cat </dev/tcp/127.0.0.1/${new URL(opened).port}`;
    const other = await execa('/bin/bash', ['--norc', '-c', script], { ...secondUser, uid: 65534 });
    expect(other.stdout).toMatch(/^HTTP\/1.1 403 [^]*belongs to another user\.$/);
  },
);
