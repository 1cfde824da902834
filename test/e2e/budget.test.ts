import { submit, write } from '../support/model-server.ts';
import { team } from '../support/team.ts';
import { trail, useWorld } from '../support/troupe.ts';

const world = useWorld();

test('engineers side by side stay within the budget, and the command on the last line goes on', async () => {
  const modules = [...'abcdef'].map((name) => ({ name, files: [`${name}.txt`], depends_on: [], tier: 'junior' }));
  const script = team({
    architect: [submit({ document: 'Six files.', modules })],
    junior_engineer: ({ task }) => [write(`${task}.txt`, task), submit()],
  });
  const files = { 'pipeline.yaml': 'stages: [architect, junior_engineer]\n' };
  const { exitCode, status, stderr, requests, next } = await world.run(script, { files, args: ['--max-tokens', '6000'] });
  expect([exitCode, status.pause.kind, status.usage.calls]).toEqual([3, 'budget', requests.length]);
  expect(status.usage.inputTokens + status.usage.outputTokens).toBeLessThanOrEqual(6000);
  expect(requests.length).toBeGreaterThan(1);

  const [, command, , ...flags] = stderr.split('\n').at(-1).split(' ');
  const { status: finished } = await next(command, ...flags, '--json');
  expect([finished.outcome, trail(finished), finished.usage.calls, requests.length]).toEqual(['untested', ['architect', 'junior_engineer'], 7, 7]);
});
