import { sendJson, useServers } from '../models/support.ts';
import { call, submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { git, useWorld, writeFiles } from '../support/troupe.ts';

const world = useWorld();
const serve = useServers();
const files = { 'pipeline.yaml': 'stages: [senior_engineer]\n' };

slow(test)(
  'a fallback is capped at its own price, and the whole calls of its truncated reply are run',
  async () => {
    writeFiles(world.home, {
      'config.yaml':
        'llm: { fallbacks: [openai/dear] }\nprices: { cheap: { input: 0, output: 1 } }\n',
    });
    const { status, stderr, requests } = await world.run(
      ({ body, turn }, response) => {
        if (body.model === 'cheap') return void sendJson(response, 401, {});
        return turn === 0
          ? { calls: [write('whole.txt', 'a'), write('cut.txt', 'b')], finish: 'length' }
          : [submit()];
      },
      { files, args: ['--model', 'openai/cheap'] },
    );
    writeFiles(world.home, { 'config.yaml': '{}' });

    expect(stderr).toContain('openai/dear has no known price');
    expect(requests[0].body.max_tokens).toBe(128_000);
    expect(requests[1].body.max_tokens).toBeLessThan(40_000);
    expect(requests[2].last).toContain('Only the calls answered above were run');
    expect(git(status.repo, 'ls-files', '*.txt')).toBe('whole.txt');
  },
);

describe('doctor --live', () => {
  async function runDoctor(answer, githubStatus) {
    const model = await world.model(answer);
    const github = await serve((response) =>
      sendJson(response, githubStatus, { login: 'octocat' }),
    );
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'token-of-the-test' };
    const { exitCode, status } = await world.troupe(['doctor', '--live', '--json'], { model, env });
    const checks = Object.fromEntries(status.checks.map((check) => [check.name, check]));
    return { exitCode, checks, model, github };
  }

  test('makes a two-turn tool call, and asks GitHub for the user', async () => {
    const { checks, model, github } = await runDoctor(
      ({ turn, last }) =>
        turn === 0 ? [call('read_file', { path: 'code.txt' })] : [submit({ summary: last })],
      200,
    );
    expect(checks.model).toMatchObject({
      status: 'ok',
      detail: expect.stringContaining('read its result'),
    });
    expect(checks.github).toMatchObject({
      status: 'ok',
      detail: expect.stringContaining('octocat'),
    });
    expect(model.requests).toHaveLength(2);
    expect(github.requests.map(({ path }) => path)).toEqual(['/user']);
  });

  slow(test)('names a refused key and a refused token', async () => {
    const { exitCode, checks } = await runDoctor(
      (_request, response) => void sendJson(response, 401, {}),
      401,
    );
    expect(exitCode).toBe(2);
    expect(checks.model.detail).toContain('Check OPENAI_API_KEY');
    expect(checks.github.detail).toContain('rejected the token');
  });
});
