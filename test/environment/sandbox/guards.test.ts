import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { mask } from '../../../src/core/secrets.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { createBasePolicy } from '../../../src/environment/sandbox/sandbox.ts';
import { folderWith, get, serve, shellWith } from './support.ts';

let sandbox;
beforeAll(async () => {
  sandbox = await openSandbox({ mode: 'auto' });
});
const onLinux = process.platform === 'linux' ? test : test.skip;

describe('files', () => {
  test('the worktree and the private folders can be written, and last between commands', async () => {
    const shell = await shellWith(sandbox);
    await shell.output('echo a > a && echo b > "$HOME/b" && echo c > "$TMPDIR/c"');
    expect(await shell.output('cat a "$HOME/b" "$TMPDIR/c"')).toBe('a\nb\nc');
    expect(readFileSync(join(shell.dir, 'a'), 'utf8')).toBe('a\n');
    expect(readFileSync(join(shell.scratch, 'home/b'), 'utf8')).toBe('b\n');
  });

  test('nothing outside the worktree is read or written, by its path or through a symlink', async () => {
    const outside = folderWith({ 'notes.txt': 'private' });
    const shell = await shellWith(sandbox);
    symlinkSync(outside, join(shell.dir, 'link'));
    const { output } = await shell.run(`cat ${outside}/notes.txt link/notes.txt
      echo x > link/new; mkdir -p ${outside}; echo x > ${outside}/notes.txt`);
    expect(output).not.toContain('private');
    expect(readdirSync(outside)).toEqual(['notes.txt']);
    expect(readFileSync(join(outside, 'notes.txt'), 'utf8')).toBe('private');
  });

  test('only the toolchains of the home folder are visible, even with the worktree inside it', async () => {
    const home = folderWith({
      '.ssh/id_test': 'SECRET',
      '.tool-versions': 'ruby 3.3',
      '.config/mise/config.toml': '[tools]\nnode = "22"\n[env]\nKEY = "SECRET"',
      '.cargo/credentials.toml': 'SECRET',
      '.cargo/bin/crate-tool': '#!/bin/sh\necho crate',
      '.local/bin/local-tool': '#!/bin/sh\necho local',
      '.local/share/troupe/config.yaml': 'SECRET',
      '.pyenv/shims/shimmed': '#!/bin/sh\nexec "$PYENV_ROOT/versions/1/bin/real"',
      '.pyenv/versions/1/bin/real': '#!/bin/sh\necho pyenv',
      '.nvm/versions/node/v1/bin/nvm-tool':
        '#!/bin/sh\ncat "$NVM_DIR/versions/node/v1/lib/node_modules/word"',
      '.nvm/versions/node/v1/lib/node_modules/word': 'nvm\n',
      '.nvm/versions/node/v1/etc/npmrc': 'SECRET',
      'project/bin/script': '#!/bin/sh\necho script',
      'project/lib/source.rb': 'SECRET',
      'project/.venv/pyvenv.cfg': '',
      'project/.venv/bin/venv-tool': '#!/bin/sh\necho venv',
    });
    const bins = [
      '',
      '.cargo/bin',
      '.local/bin',
      '.pyenv/shims',
      '.nvm/versions/node/v1/bin',
      'project/bin',
      'project/.venv/bin',
    ];
    Object.assign(process.env, {
      HOME: home,
      TROUPE_HOME: join(home, '.local/share/troupe'),
      PATH: [...bins.map((bin) => join(home, bin)), process.env.PATH].join(':'),
      PYENV_ROOT: '',
      NVM_DIR: '',
    });
    const shell = await shellWith(
      sandbox,
      { 'own.txt': 'own' },
      { folder: join(home, '.local/share/troupe/work'), repo: join(home, 'project') },
    );

    const output = await shell.output(
      'crate-tool; local-tool; shimmed; nvm-tool; venv-tool; cat own.txt',
    );
    expect(output).toBe('crate\nlocal\npyenv\nnvm\nvenv\nown');
    expect(await shell.output('cat ~/.tool-versions')).toBe('ruby 3.3\nnode 22');
    expect((await shell.run(`grep -rs SECRET ${home}`)).output).toBe('');
    expect((await shell.run(`echo x > ${home}/.local/bin/local-tool`)).exitCode).not.toBe(0);
  });

  test("secret files and activation scripts in a toolchain's folder are hidden", async () => {
    const secrets = [
      'bin/.env',
      '.rbenv/vars',
      '.pyenv/versions/1/.netrc',
      'venv/.env.local',
      'venv/service-account.json',
      'venv/bin/activate',
      'venv/bin/postactivate',
      'conda/etc/deploy.pem',
      'conda/envs/shop/etc/conda/activate.d/keys.sh',
    ];
    const needed = ['bin/tool', 'venv/pyvenv.cfg', 'venv/cacert.pem', 'conda/conda-meta/history'];
    const home = folderWith(
      Object.fromEntries([...secrets, ...needed].map((path) => [path, 'content'])),
    );
    Object.assign(process.env, {
      HOME: home,
      PATH: [join(home, 'bin'), join(home, 'venv/bin'), process.env.PATH].join(':'),
      CONDA_PREFIX: join(home, 'conda'),
      PYENV_ROOT: '',
      RBENV_ROOT: '',
    });
    const paths = [...secrets, ...needed].map((path) => join(home, path));
    const { output } = await (await shellWith(sandbox)).run(`grep -ls content ${paths.join(' ')}`);
    expect(output.trim().split('\n')).toEqual(needed.map((path) => join(home, path)));
  });

  test("the user's repository is hidden even inside a toolchain's folder", async () => {
    const root = folderWith({ 'tool.txt': 'tool', 'repo/secret.txt': 'SECRET' });
    const policy = createBasePolicy(folderWith(), folderWith(), join(root, 'repo'));
    policy.readable.push(root);
    const command = `cat ${root}/tool.txt ${root}/repo/secret.txt 2>/dev/null`;
    expect((await sandbox.run(command, policy, { timeoutSeconds: 200 })).output).toBe('tool');
  });

  test('.git and the store that it points to can be read, but not changed, moved or unmounted', async () => {
    const shell = await shellWith(sandbox);
    const store = shell.store.dir;
    for (const command of [
      'echo x > .git',
      'rm .git',
      'mv .git old',
      'umount .git',
      `echo x > ${store}/HEAD`,
      `mkdir ${store}/hooks`,
    ]) {
      expect({ command, ...(await shell.run(command)) }).not.toMatchObject({ exitCode: 0 });
    }
    expect(await shell.output(`cat .git ${store}/HEAD`)).toMatch(/^gitdir: .*\nref: /);
  });

  onLinux('a command holds no capability, even for root', async () => {
    expect(await (await shellWith(sandbox)).output('grep CapEff /proc/self/status')).toMatch(
      /\s0+$/,
    );
  });

  onLinux(
    "a command has its own namespaces, but finds its limits in the host's cgroups",
    async () => {
      const shell = await shellWith(sandbox);
      const shared = [];
      for (const name of ['cgroup', 'ipc', 'mnt', 'net', 'pid', 'user', 'uts']) {
        const link = `/proc/self/ns/${name}`;
        if ((await shell.output(`readlink ${link}`)) === readlinkSync(link)) shared.push(name);
      }
      expect(shared).toEqual(['cgroup']);
    },
  );
});

onLinux("the system's record of the user names the sandbox's HOME", async () => {
  const shell = await shellWith(sandbox);
  expect(await shell.output(`node -p 'os.userInfo().homedir'`)).toBe(
    await shell.output('echo "$HOME"'),
  );
});

describe('network', () => {
  test("a listener on the host's loopback is out of reach", async () => {
    const server = await serve();
    expect(await (await shellWith(sandbox)).output(get(server.url))).toBe('refused');
    expect(server.requests).toEqual([]);
  });

  test("a host's Unix socket is out of reach", async () => {
    const socketPath = join(folderWith(), 'agent.sock');
    await serve(undefined, socketPath);
    expect(await (await shellWith(sandbox)).output(get({ socketPath }))).toBe('refused');
  });

  test('a command can reach a server of its own', async () => {
    const script = `const s = http.createServer((q, r) => r.end("own")).listen(0, "localhost", async () => {
      console.log(await (await fetch("http://localhost:" + s.address().port)).text()); process.exit() })`;
    expect(await (await shellWith(sandbox)).output(`node -e '${script}'`)).toBe('own');
  });
});

describe('grants', () => {
  test('give one repository its named ports, variables and files, and no others', async () => {
    const [database, other] = [await serve(), await serve()];
    const repo = folderWith({ 'config/.env.test': 'granted', '.env': 'SECRET' });
    Object.assign(process.env, {
      DATABASE_URL: 'postgres://test:hunter2@localhost',
      OTHER: 'SECRET',
    });
    const grants = {
      [`${repo}/`]: {
        ports: [database.port],
        env: ['DATABASE_URL'],
        files: ['config/.env.test', 'absent'],
      },
    };
    const granting = await openSandbox({ mode: 'auto', grants });

    const shell = await shellWith(granting, {}, { repo });
    expect(await shell.output(get(database.url))).toBe('reached');
    expect(await shell.output(get(other.url))).toBe('refused');
    expect(mask(await shell.output('echo "${#DATABASE_URL} $DATABASE_URL $OTHER"'))).toBe('33 ***');
    expect(await shell.run(`cat config/.env.test ${repo}/.env 2>/dev/null; exit 7`)).toMatchObject({
      output: 'granted',
      exitCode: 7,
    });
    expect((await shell.run('echo x > config/.env.test')).exitCode).not.toBe(0);
    expect(existsSync(join(shell.dir, 'config/.env.test'))).toBe(false);

    const stranger = await shellWith(granting, {}, { repo: folderWith() });
    expect(await stranger.output(`${get(database.url)}; echo $DATABASE_URL`)).toBe('refused');
  });

  test('a symlink left in the worktree does not lead a granted file elsewhere', async () => {
    const repo = folderWith({ 'config/.env': 'granted' });
    const outside = folderWith({ '.env': 'precious' });
    const granting = await openSandbox({
      mode: 'auto',
      grants: { [repo]: { ports: [], env: [], files: ['config/.env'] } },
    });
    const shell = await shellWith(granting, {}, { repo });
    symlinkSync(outside, join(shell.dir, 'config'));
    await shell.output('true');
    expect(readFileSync(join(outside, '.env'), 'utf8')).toBe('precious');
  });
});
