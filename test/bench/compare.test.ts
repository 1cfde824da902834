import { join } from 'node:path';
import { execa } from 'execa';
import { getCriticalPath } from '../../bench/overhead/metrics.js';
import { bill, listPrefixes, PromptCache } from '../../bench/simulation/cache.js';
import { messages, responses } from '../../bench/simulation/protocols.js';
import { exhaustive } from '../support/slow.ts';

const script = join(import.meta.dirname, '../../bench/compare.js');
const compare = (args, env) => execa(process.execPath, [script, ...args], { env, reject: false });

describe('the critical path', () => {
  const call = (stage, task, began, ended) => ({
    stage,
    task,
    began,
    ended,
    modelMs: 1000 * (ended - began),
  });

  test('chains only calls that had to wait', () => {
    const calls = [
      call('pm', 'main', 0, 1),
      call('engineer', 'a', 2, 4),
      call('engineer', 'b', 5, 8),
      call('reviewer', 'main', 9, 10),
    ];
    const createJob = (dependsOn) => ({
      modules: [
        { name: 'a', dependsOn: [] },
        { name: 'b', dependsOn },
      ],
    });
    expect(getCriticalPath({ calls, job: createJob([]) })).toBe(1 + 3 + 1);
    expect(getCriticalPath({ calls, job: createJob(['a']) })).toBe(1 + 2 + 3 + 1);
  });

  test('counts stages that overlap once', () => {
    const calls = [call('qa_write', 'main', 0, 4), call('engineer', 'main', 1, 3)];
    expect(getCriticalPath({ calls, job: { modules: [] } })).toBe(4);
  });
});

describe('the simulated cache', () => {
  const long = 'x'.repeat(8000);
  const marked = (text) => ({ type: 'text', text, cache_control: { type: 'ephemeral' } });
  const plain = (text) => ({ type: 'text', text });

  function toCall(protocol, body, began) {
    const { key, blocks } = protocol.readPrompt({ model: 'm', ...body });
    const { cacheLifetimeMs } = protocol;
    const prefixes = listPrefixes(key, blocks);
    return { prefixes, began, firstTokenAt: began + 1000, cacheLifetimeMs, outputTokens: 0 };
  }
  const toClaude = (began, ...content) =>
    toCall(messages, { messages: [{ role: 'user', content }] }, began);
  const toGpt = (began, key, ...texts) =>
    toCall(
      responses,
      { prompt_cache_key: key, input: texts.map((content) => ({ role: 'user', content })) },
      began,
    );

  function hits(first, second) {
    const cache = new PromptCache();
    cache.use(first);
    return cache.use(second).read > 0;
  }

  test.each([
    ['at a breakpoint', true, toClaude(1000, marked(long), plain('b'))],
    ['a few blocks before a breakpoint', true, toClaude(1000, plain(long), marked('b'))],
    [
      'over 20 blocks before one',
      false,
      toClaude(1000, plain(long), ...Array(20).fill(plain('b')), marked('c')),
    ],
    ['with no breakpoint', false, toClaude(1000, plain(long))],
    ['before the first reply has started', false, toClaude(999, marked(long))],
    ['after five minutes', false, toClaude(300_000, marked(long))],
  ])('a prefix is read %s: %s', (_where, expected, second) => {
    expect(hits(toClaude(0, marked(long), plain('a')), second)).toBe(expected);
  });

  test('a prefix that no breakpoint ends is not stored', () => {
    const call = (began, end) => toClaude(began, plain(long), marked(end));
    expect(hits(call(0, 'a'), call(1000, 'b'))).toBe(false);
  });

  test('a short prefix is neither stored nor charged as a write', () => {
    const calls = [0, 1000].map((began) => toClaude(began, marked('x'.repeat(4000))));
    expect(bill(calls)).toMatchObject({ read: 0, written: 0 });
  });

  test('a write costs 1.25 times plain input', () => {
    const [written, unmarked] = [marked, plain].map((form) => bill([toClaude(0, form(long))]));
    expect(written.dollars / unmarked.dollars).toBeCloseTo(1.25);
  });

  test("OpenAI's implicit breakpoint serves a longer conversation under the same key only", () => {
    expect(hits(toGpt(0, 'k', long), toGpt(1000, 'k', long, 'more'))).toBe(true);
    expect(hits(toGpt(0, 'k', long), toGpt(1000, 'other', long, 'more'))).toBe(false);
    expect(hits(toGpt(0, 'k', long, 'a'), toGpt(1000, 'k', long, 'b'))).toBe(false);
  });
});

exhaustive(test)('measures a job, and says how fast the model was', async () => {
  const args = ['--tools', 'troupe', '--only', 'feature', '--scale', '0.01'];
  const { stdout } = await compare(args);
  expect(stdout).toMatch(/\| troupe, claude-sonnet-5-6 +\|( [\d.,]+ +\|){9}/);
  expect(stdout).toContain('0.01 s to its first token');
});

test('says how to install a peer that is missing', async () => {
  const { stderr } = await compare(['--tools', 'codex'], { PATH: '', BENCH_PEERS: '' });
  expect(stderr).toContain('npm install -g @openai/codex');
});
