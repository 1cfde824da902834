import { call, submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { asUsual, calculator, inTurn, team } from '../support/team.ts';
import { git, trail, useWorld, writeFiles } from '../support/troupe.ts';

const world = useWorld();

slow(test)(
  'a reply that stops halfway through a tool call is dropped, and asked for again',
  async () => {
    const half = {
      index: 0,
      id: 'call',
      type: 'function',
      function: { name: 'write_file', arguments: '{"path":"half.js","content":"ex' },
    };
    const stall = (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(
        `data: ${JSON.stringify({ choices: [{ index: 0, delta: { tool_calls: [half] } }] })}\n\n`,
      );
    };
    writeFiles(world.home, { 'config.yaml': 'providers: { openai: { idle_timeout: 2 } }\n' });
    const files = { 'pipeline.yaml': 'stages: [senior_engineer]\n' };
    const { status, stderr } = await world.run(team({ senior_engineer: inTurn(stall, asUsual) }), {
      files,
    });
    writeFiles(world.home, { 'config.yaml': '{}' });

    expect(stderr).toMatch(/Waiting .* to try .* again/);
    expect(git(status.repo, 'ls-tree', '-r', '--name-only', status.branch).split('\n')).toEqual([
      '.gitignore',
      ...Object.keys(calculator.code),
    ]);
  },
);

slow(test)('a suite that goes silent until its time-out fails its stage and the run', async () => {
  const cwd = world.repository({
    ...calculator.manifest,
    'pipeline.yaml': 'stages: [senior_engineer, test_runner]\n',
    'config.yaml': 'tests: { timeout: 1 }\n',
  });
  const endless =
    "import { test } from 'node:test';\ntest('waits', () => new Promise(() => setInterval(() => {}, 1000)));\n";
  const { exitCode, status } = await world.run(
    team({ senior_engineer: [write('test/wait.test.js', endless), submit()] }),
    { cwd },
  );
  expect(exitCode).toBe(1);
  expect(status.outcome).toBe('red');
  expect(trail(status).at(-1)).toBe('test_runner:NEEDS_REVISION');
  expect(status.reasons).toEqual([expect.stringContaining('The suite timed out')]);
});

test('a reply that was truncated is not acted on', async () => {
  const { status, requests } = await world.run(
    team({
      senior_engineer: inTurn(
        { calls: [write('half.js', 'const')], finish: 'length' },
        [call('write_file', '{"files":[{"pa')],
        asUsual,
      ),
    }),
    { files: { 'pipeline.yaml': 'stages: [senior_engineer]\n' } },
  );
  expect(requests.map(({ last }) => last)).toEqual([
    expect.anything(),
    expect.stringContaining('truncated'),
    expect.stringContaining('not valid JSON'),
  ]);
  expect(git(status.repo, 'ls-files').split('\n')).toEqual([
    '.gitignore',
    ...Object.keys(calculator.code),
  ]);
});
