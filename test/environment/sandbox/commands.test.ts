import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { packageRoot } from '../../../src/core/paths.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { CappedOutput } from '../../../src/environment/sandbox/supervise.ts';
import { quote } from '../../../src/environment/shell-words.ts';
import { folderWith, shellWith, until } from './support.ts';

const listProcesses = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' });

/** A `sleep` that can be told from every other process on the machine. */
function sleeper() {
  const command = `sleep 900.${randomInt(1e9)}`;
  const count = () =>
    listProcesses()
      .split('\n')
      .filter((args) => args.trim() === command).length;
  return { command, count };
}

/**
 * Starts the command in a session of its own, and with no parent. macOS does not show the variables
 * of its own `sleep`, so there it only goes into the background.
 */
function detach(command) {
  return `${process.platform === 'linux' ? 'setsid --fork' : ''} ${command} >/dev/null 2>&1 & sleep 0.1`;
}

describe.each(['auto', 'none'])('with sandbox mode %s', (mode) => {
  let sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox({ mode });
  });

  test('gives the exit code, and both streams in order', async () => {
    const result = await (
      await shellWith(sandbox)
    ).run('echo 1; echo 2 >&2; echo 3 > /dev/stdout; echo é > /dev/stderr; cat; exit 3');
    expect(result).toEqual({ exitCode: 3, timedOut: false, output: '1\n2\n3\né\n' });
  });

  test("a command's text is in no process's arguments, where other users could read it", async () => {
    const output = await (await shellWith(sandbox)).output('ps -Aww -o args=; env # 3fa2-private');
    expect(output).toContain('ps -Aww');
    expect(output).not.toContain('3fa2-private');
  });

  test('a command can be ended by TERM, although its supervisor cannot', async () => {
    expect(
      await (await shellWith(sandbox)).output(`sh -c 'kill $$; echo survived'; echo $?`),
    ).toMatch(/^(Terminated.*\n)?143$/);
  });

  test('keeps keys out of the environment, and adds what the caller gives', async () => {
    Object.assign(process.env, {
      GITHUB_TOKEN: 'SECRET',
      OPENAI_API_KEY: 'SECRET',
      ANYTHING_ELSE: 'SECRET',
    });
    const { output } = await (await shellWith(sandbox)).run('env', { env: { GIVEN: 'yes' } });
    expect(output).toContain('GIVEN=yes');
    expect(output).not.toContain('SECRET');
  });

  test('a Unix socket fits under TMPDIR however deep the private folder lies', async () => {
    const folder = join(folderWith(), 'deep'.repeat(30));
    const listen = `node -e 'net.createServer().listen(os.tmpdir() + "/s.sock", () => process.exit())'`;
    expect(
      await (await shellWith(sandbox, {}, { folder })).output(`${listen} && ls "$TMPDIR/"`),
    ).toBe('s.sock');
  });

  test('a time-out ends a command that would never end', async () => {
    expect(
      await (await shellWith(sandbox)).run('sleep 900', { timeoutSeconds: 0.1 }),
    ).toMatchObject({
      exitCode: null,
      timedOut: true,
    });
  });

  test('a time-out ends the child of a script that loops for ever', async () => {
    const shell = await shellWith(sandbox);
    const { command } = sleeper();
    const script = `sh -c 'echo spawned; exec ${command}' & while true; do sleep 1; done`;

    // On a slow machine the time may be up before the child exists, which would prove nothing.
    let result = { output: '' };
    for (let timeoutSeconds = 0.2; !result.output.includes('spawned'); timeoutSeconds *= 2) {
      result = await shell.run(script, { timeoutSeconds });
    }
    expect(result.timedOut).toBe(true);
    await until(() => !listProcesses().includes(command));
  });

  test('an abort ends the whole tree, and keeps the output so far', async () => {
    const { command, count } = sleeper();
    const detached = `node -e 'child_process.spawn("sleep", ["${command.slice(6)}"], { detached: true })'`;
    const abort = new AbortController();
    const running = (await shellWith(sandbox)).run(
      `echo begun; trap '' TERM; ${detached} & ${command} & ${command}`,
      { signal: abort.signal },
    );
    await until(() => count() === 3);
    abort.abort();
    expect(await running).toEqual({ exitCode: null, timedOut: false, output: 'begun\n' });
    await until(() => count() === 0);
  });

  test('leaves no background process behind', async () => {
    const { command, count } = sleeper();
    expect(await (await shellWith(sandbox)).output(`${command} & echo done`)).toBe('done');
    await until(() => count() === 0);
  });

  test("ends a process that has detached itself, and leaves another command's alone", async () => {
    const [own, other] = [sleeper(), sleeper()];
    const abort = new AbortController();
    const shell = await shellWith(sandbox);
    const running = shell.run(`${detach(other.command)}; sleep 900`, { signal: abort.signal });
    await until(() => other.count() === 1);
    expect(await shell.output(`${detach(own.command)}; echo done`)).toBe('done');
    await until(() => own.count() === 0);
    expect(other.count()).toBe(1);
    abort.abort();
    await running;
    await until(() => other.count() === 0);
  });

  test('dies with its worker, even on kill -9', async () => {
    const { command, count } = sleeper();
    const dir = folderWith();
    const contents = `
      import { openSandbox } from './src/environment/sandbox/index.ts';
      import { createBasePolicy } from './src/environment/sandbox/sandbox.ts';
      const sandbox = await openSandbox({ mode: '${mode}' });
      await sandbox.run('${detach(command)}; ${command}', createBasePolicy('${dir}', '${dir}'), { timeoutSeconds: 900 });`;
    const outfile = join(dir, 'worker.mjs');
    const external = ['execa', 'proper-lockfile'];
    buildSync({
      stdin: { contents, resolveDir: packageRoot },
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      external,
    });

    const worker = spawn(process.execPath, [outfile], { stdio: 'inherit' });
    await until(() => count() === 2 || worker.exitCode !== null);
    expect(worker.kill('SIGKILL')).toBe(true);
    await until(() => count() === 0);
  });

  test('holds a flood of output to its head and tail', async () => {
    const { output } = await (
      await shellWith(sandbox)
    ).run('echo first; yes | head -c 50000000; echo last');
    expect(output).toMatch(/^first\n[y\n]+\[\d+ bytes of output left out\][y\n]+last\n$/);
    expect(output.length).toBeLessThan(600_000);
  });

  test("never runs the worktree's programs outside the sandbox", async () => {
    const mark = join(folderWith(), 'ran');
    await (
      await shellWith(sandbox, { 'node_modules/.bin/cat': `#!/bin/sh\ntouch ${mark}` })
    ).output('true');
    expect(existsSync(mark)).toBe(false);
  });

  test.each(['a\0b', 'x'.repeat(200_000)])(
    'refuses a command that no shell could take (%#)',
    async (command) => {
      expect(await (await shellWith(sandbox)).run(command)).toMatchObject({
        exitCode: 1,
        output: expect.stringContaining('Write it to a file'),
      });
    },
  );
});

test('any text reaches a command as one word', () => {
  const text = fc.string({ unit: fc.constantFrom(...' \t\n\'"`$\\!#~*?[]{}(),;&|<>=%aé') });
  const texts = fc.sample(text, { seed: 1, numRuns: 500 });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${texts.map(quote).join(' ')}`], {
    encoding: 'utf8',
  });
  expect(printed.split('\0').slice(0, -1)).toEqual(texts);
});

test('capped output does not depend on how the stream was cut into chunks', () => {
  const whole = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index).join(' '));
  const textOf = (chunks) => {
    const output = new CappedOutput();
    for (const chunk of chunks) output.add(chunk);
    return output.getText();
  };
  const property = fc.property(fc.array(fc.nat(whole.length), { minLength: 1 }), (points) => {
    const cuts = points.toSorted((a, b) => a - b);
    const chunks = cuts.map((end, index) => whole.subarray(cuts[index - 1] ?? 0, end));
    return textOf(chunks) === textOf([Buffer.concat(chunks)]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe.each(process.platform === 'linux' ? ['linux'] : [])(
  'with no working sandbox on %s',
  () => {
    afterEach(() => jest.restoreAllMocks());

    test('a bubblewrap that is missing and cannot be downloaded names the fix', async () => {
      jest.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('offline'));
      Object.assign(process.env, { PATH: folderWith(), XDG_CACHE_HOME: folderWith() });
      await expect(openSandbox({ mode: 'auto' })).rejects.toThrow(
        /apt install bubblewrap[^]*bwrap-userns-restrict[^]*--sandbox none/,
      );
    });

    test('a bubblewrap that cannot start names its error and the AppArmor profile', async () => {
      process.env.PATH = folderWith({
        bwrap: '#!/bin/sh\necho "setting up uid map: Permission denied" >&2; exit 1',
      });
      await expect(openSandbox({ mode: 'auto' })).rejects.toThrow(
        /Permission denied[^]*bwrap-userns-restrict[^]*--sandbox none/,
      );
    });
  },
);
