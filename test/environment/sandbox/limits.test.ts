import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { sumPsMemory } from '../../../src/environment/sandbox/memory.ts';
import { shellWith } from './support.ts';

const megabytes = (count) => count / 1024;
const hold = (count) =>
  `node -e 'globalThis.kept = Buffer.alloc(${count} * 2 ** 20, 1); setInterval(() => {}, 1000)'`;

describe.each(['auto', 'none'])('with the sandbox mode %s', (mode) => {
  const open = async (limits, files) =>
    await shellWith(await openSandbox({ mode, ...limits }), files);

  test('a command that keeps writing is stopped, and loses only its large files', async () => {
    const shell = await open({ max_disk_gb: megabytes(8) }, { 'old.txt': 'x'.repeat(100_000) });
    const result = await shell.run(
      'echo small > edit.txt; while head -c 2000000 /dev/urandom >> debug.log; do sleep 0.05; done',
    );
    expect(result.exitCode).toBe(137);
    expect(result.output).toMatch(
      /wrote more than 8 MB.*sandbox\.max_disk_gb.*removed: debug\.log\]/,
    );
    expect(readdirSync(shell.dir).sort()).toEqual(['.git', 'edit.txt', 'old.txt']);
  });

  test('a command within the limits is left alone', async () => {
    const shell = await open({ max_disk_gb: megabytes(8), max_memory_gb: megabytes(200) });
    expect(await shell.output('head -c 5000000 /dev/urandom > data; sleep 0.6; echo ok')).toBe(
      'ok',
    );
    expect(existsSync(join(shell.dir, 'data'))).toBe(true);
  });

  test("the memory of a command's processes is added up", async () => {
    const shell = await open({ max_memory_gb: megabytes(150) });
    const result = await shell.run(`${hold(80)} & ${hold(80)}; wait`);
    expect(result.exitCode).toBe(137);
    expect(result.output).toMatch(/more than 150 MB of memory.*sandbox\.max_memory_gb/);
  });
});

(process.platform === 'linux' ? test : test.skip)(
  "the sandbox's /tmp counts as memory",
  async () => {
    const shell = await shellWith(
      await openSandbox({ mode: 'auto', max_memory_gb: megabytes(20) }),
    );
    const { output } = await shell.run('head -c 30000000 /dev/zero > /tmp/big; sleep 100');
    expect(output).toContain('more than 20 MB of memory');
  },
);

test("of the rows of ps, only the command's count", () => {
  expect(sumPsMemory('  1 0 900\n 12 11 4\n 10 1 1\n 11 10 2\n 20 1 800\n', 10)).toBe(7 * 1024);
});
