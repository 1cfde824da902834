import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { shell, submit, write } from '../support/model-server.ts';
import { refuse } from '../support/refusals.ts';
import { slow } from '../support/slow.ts';
import { asUsual, inTurn, team } from '../support/team.ts';
import { delivered, git, trail, useWorld } from '../support/troupe.ts';
import { until } from '../support/waiting.ts';

const world = useWorld();
const pipeline = (stages) => ({ 'pipeline.yaml': `stages: ${stages}\n` });
const lastLine = (text) => text.split('\n').at(-1);

slow(test)(
  'a question is answered, a design rejected and approved, and the result revised',
  async () => {
    const modules = [{ name: 'prices', files: ['prices.txt'], depends_on: [], tier: 'senior' }];
    const script = team({
      pm: inTurn([submit({ question: 'Which currency?' })], asUsual),
      architect: [submit({ document: 'One price list.', modules })],
      senior_engineer: ({ prompt }) => [
        prompt.includes('Add a licence') ? write('LICENSE', 'MIT\n') : write('prices.txt', '1\n'),
        submit(),
      ],
    });
    const files = pipeline('[pm, architect, senior_engineer]');
    const { exitCode, status, stderr, requests, next } = await world.run(script, {
      files,
      args: ['--plan', '--id', 'prices'],
    });
    expect(exitCode).toBe(3);
    expect(status.pause.message).toBe('Which currency?');
    expect(lastLine(stderr)).toBe('troupe answer prices "YOUR ANSWER"');

    const answered = await next('answer', 'Euros');
    expect(answered.exitCode).toBe(3);
    expect(lastLine(answered.stderr)).toBe('troupe approve prices');
    expect(requests[1].prompt).toContain('Euros');

    // The reason was forgotten, and the start of the id must not be sent in its place.
    expect((await world.troupe(['reject', 'price'])).stderr).toContain('troupe reject prices "…"');
    expect((await next('reject', 'Use a text file')).exitCode).toBe(3);
    expect(requests.at(-1)).toMatchObject({
      stage: 'architect',
      prompt: expect.stringContaining('Use a text file'),
    });

    const approved = await next('approve', '--json');
    expect(approved.exitCode).toBe(0);
    expect(trail(approved.status)).toEqual([
      'pm',
      'architect',
      'approval:NEEDS_REVISION',
      'pm',
      'architect',
      'approval:APPROVED',
      'senior_engineer',
    ]);

    const asked = requests.length;
    const revised = await next('revise', 'Add a licence', '--mode', 'edit', '--json');
    expect(requests[asked].prompt).toContain('One price list.');
    expect(delivered(revised.status, 'LICENSE')).toBe('MIT');
    expect(git(status.repo, 'rev-parse', `${revised.status.branch}^`)).toBe(approved.status.commit);
  },
);

slow(test)(
  'a rate limit is waited out, a bad key pauses, and retry runs only what it is told to',
  async () => {
    const script = team({
      pm: inTurn(refuse(429, 'Slow down', { 'retry-after': '1' }), asUsual),
      senior_engineer: inTurn(
        [write('a.txt', 'a')],
        refuse(401, 'Incorrect API key'),
        [submit()],
        [write('b.txt', 'b'), submit()],
      ),
    });
    const files = pipeline('[pm, senior_engineer]');
    const { exitCode, status, stderr, requests, next } = await world.run(script, {
      files,
      args: ['--id', 'errors'],
    });
    expect(stderr).toMatch(/Waiting 1 s .* rate limit.*Slow down/);
    expect(exitCode).toBe(3);
    expect(trail(status)).toEqual(['pm', 'senior_engineer(failed)']);
    expect(lastLine(stderr)).toBe('troupe retry errors');
    expect(status.pause.message).toContain('Incorrect API key');

    const retried = await next('retry', '--model', 'openai/other', '--json');
    expect(requests.slice(4).map(({ stage, turn, body }) => [stage, turn, body.model])).toEqual([
      ['senior_engineer', 1, 'other'],
    ]);
    expect(retried.status).toMatchObject({ outcome: 'untested', usage: { calls: 3 } });
    expect(delivered(retried.status, 'a.txt')).toBe('a');

    const again = await next('retry', '--from', 'senior_engineer_2', '--json');
    expect(trail(again.status)).toEqual([
      'pm',
      'senior_engineer(failed)',
      'senior_engineer',
      'senior_engineer',
    ]);
    expect(again.status.usage.calls).toBe(4);
    expect(git(status.repo, 'ls-tree', '--name-only', again.status.branch)).toBe(
      '.gitignore\nb.txt',
    );
  },
);

test('cancel ends a run and its command, and keeps what the stage had spent', async () => {
  const model = await world.model(team({ senior_engineer: [shell('touch started; sleep 1000')] }));
  const run = world.start(['run', 'Wait', '--id', 'endless', '--json'], {
    cwd: world.folder(pipeline('[senior_engineer]')),
    model,
  });
  const work = join(world.home, 'runs', 'endless', 'work');
  await until(() => model.requests.length > 0);
  await until(() =>
    readdirSync(join(work, '..'), { recursive: true }).some((path) => path.endsWith('/started')),
  );

  const { exitCode, status } = await world.troupe(['cancel', 'endless', '--json']);
  expect(exitCode).toBe(1);
  expect(status.outcome).toBe('cancelled');
  expect(status.usage.calls).toBe(1);
  expect(trail(status)).toEqual(['senior_engineer(failed)']);
  expect((await run).exitCode).toBe(1);
  expect(readdirSync(work)).toEqual([]);
});

slow(test)(
  'parallel engineers stay within the budget, and the command on the last line continues',
  async () => {
    const modules = [...'abcdef'].map((name) => ({
      name,
      files: [`${name}.txt`],
      depends_on: [],
      tier: 'junior',
    }));
    const script = team({
      architect: [submit({ document: 'Six files.', modules })],
      junior_engineer: ({ task }) => [write(`${task}.txt`, task), submit()],
    });
    const files = pipeline('[architect, junior_engineer]');
    const { exitCode, status, stderr, requests, next } = await world.run(script, {
      files,
      args: ['--max-tokens', '6000'],
    });
    expect(exitCode).toBe(3);
    expect(status.pause.kind).toBe('budget');
    expect(status.usage.calls).toEqual(requests.length);
    expect(status.usage.inputTokens + status.usage.outputTokens).toBeLessThanOrEqual(6000);
    expect(requests.length).toBeGreaterThan(1);

    const [, command, , ...flags] = stderr.split('\n').at(-1).split(' ');
    const { status: finished } = await next(command, ...flags, '--json');
    expect(finished.outcome).toBe('untested');
    expect(trail(finished)).toEqual(['architect', 'junior_engineer']);
    expect(finished.usage.calls).toBe(7);
    expect(requests).toHaveLength(7);
  },
);
