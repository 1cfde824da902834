import { join } from 'node:path';
import { execa } from 'execa';
import {
  getCriticalPath,
  getGapAfter,
  countUncachedTokens,
} from '../../bench/comparison/metrics.js';
import { slow } from '../support/slow.ts';

const script = join(import.meta.dirname, '../../bench/compare.js');
const compare = (args, env) => execa(process.execPath, [script, ...args], { env, reject: false });
const call = (stage, task, began, ended) => ({
  stage,
  task,
  began,
  ended,
  modelMs: 1000 * (ended - began),
  reply: {},
});

test('the critical path chains only calls that had to wait', () => {
  const calls = [
    call('pm', 'main', 0, 1),
    call('engineer', 'a', 2, 4),
    call('engineer', 'b', 5, 8),
    call('reviewer', 'main', 9, 10),
  ];
  const createWorkload = (dependsOn) => ({
    modules: [
      { name: 'a', dependsOn: [] },
      { name: 'b', dependsOn },
    ],
  });
  expect(getCriticalPath({ calls, workload: createWorkload([]) })).toBe(1 + 3 + 1);
  expect(getCriticalPath({ calls, workload: createWorkload(['a']) })).toBe(1 + 2 + 3 + 1);
});

test('stages that overlap count once', () => {
  const calls = [call('qa_write', 'main', 0, 4), call('engineer', 'main', 1, 3)];
  expect(getCriticalPath({ calls, workload: { modules: [] } })).toBe(4);
});

test('a cache serves the longest prefix that any earlier request had', () => {
  const inputs = ['aaaabbbb', 'cccc', 'aaaabbbbdddd', 'aaaaeeee'];
  expect(countUncachedTokens(inputs.map((input) => ({ input })))).toBe(2 + 1 + 1 + 1);
});

test('a request for a title is not the next turn', () => {
  const title = { ...call('', '', 1, 2), reply: { isBackground: true } };
  expect(getGapAfter([call('', '', 0, 1), title, call('', '', 6, 7)], () => true)).toBe(5);
});

slow(test)('runs a row, and says that the clock was scaled', async () => {
  const { stdout, exitCode } = await compare([
    '--tools',
    'troupe',
    '--only',
    'quick',
    '--scale',
    '0.01',
  ]);
  expect(exitCode).toBe(0);
  expect(stdout.replace(/ +/g, ' ')).toContain(
    '| quick | One file, quick, simulated | calls | 2 | - | ≤ 3 | yes |',
  );
  expect(stdout).toContain('scaled by 0.01');
});

test('leaves out a peer that is missing, and says how to install it', async () => {
  const args = ['--tools', 'troupe,aider', '--only', 'commands', '--repeats', '1'];
  const { stdout, stderr } = await compare(args, { PATH: '', BENCH_PEERS: '' });
  expect(stderr).toContain('uv tool install aider-chat');
  expect(stdout).toMatch(/Unit +\| troupe +\| Floor/);
});
