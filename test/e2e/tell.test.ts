import { findRun } from '../../src/runs/records.ts';
import { connectTemporal } from '../../src/temporal/connection.ts';
import { shell, submit, write } from '../support/model-server.ts';
import { refuse } from '../support/refusals.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { asUsual, inTurn, team } from '../support/team.ts';
import { delivered, git, trail, useWorld } from '../support/troupe.ts';
import { heldOnce, printed, until } from '../support/waiting.ts';

const world = useWorld();
const folder = (stages) => world.folder({ 'pipeline.yaml': `stages: ${stages}\n` });
const modules = [{ name: 'prices', files: ['a.txt'], depends_on: [], tier: 'senior' }];
const words = 'Strike out AC-2';

test('a paused agent hears the user at its next turn, and the documents are revised', async () => {
  const first = heldOnce([write('a.txt', 'a\n')]);
  const model = await world.model(
    team({
      pm: inTurn(asUsual, [submit({ document: '- AC-1 Numbers are added.' })]),
      senior_engineer: inTurn(first.part, [submit()]),
    }),
  );
  const options = { cwd: folder('[pm, pm_reviewer, senior_engineer, reviewer]'), model };
  const running = world.troupe(['run', 'Add', '--id', 'told', '--json'], options);
  await first.reached;
  expect((await world.troupe(['pause', 'told'])).exitCode).toBe(0);
  first.release();
  const paused = await running;
  expect(paused.exitCode).toBe(3);
  expect(paused.status.pause.kind).toBe('requested');
  expect(paused.stderr).toMatch(/troupe resume told$/);

  const asked = model.requests.length;
  expect((await world.troupe(['tell', 'told', words])).exitCode).toBe(0);
  const { status } = await world.troupe(['resume', 'told', '--json'], options);
  const [next, ...later] = model.requests.slice(asked);
  expect(next).toMatchObject({ stage: 'senior_engineer', turn: 1 });
  expect(next.last).toContain(words);
  for (const { prompt } of later) expect(prompt).toContain(words);
  expect(later.map(({ stage }) => stage)).toEqual([
    'pm',
    'pm_reviewer',
    'senior_engineer',
    'reviewer',
  ]);
  expect(status.outcome).toBe('untested');
  expect(delivered(status, 'a.txt')).toBe('a');

  const { stdout: report } = await world.troupe(['show', 'told', 'report']);
  expect(report).toContain(`> ${words}`);
  expect(report.replace(words, '')).not.toContain('AC-2');
});

exhaustive(test)(
  'words that come with the last call in flight still change the code and its tests',
  async () => {
    const review = heldOnce([submit({ findings: [] })]);
    const model = await world.model(team({ reviewer: review.part }));
    const options = { cwd: world.folder(), model };
    const running = world.troupe(['run', 'Add', '--id', 'late', '--json'], options);
    await review.reached;
    const asked = model.requests.length;
    await world.troupe(['tell', 'late', words]);
    review.release();
    expect((await running).status.outcome).toBe('green');
    expect(model.requests.slice(asked).map(({ stage }) => stage)).toEqual(
      expect.arrayContaining(['lead', 'qa_write', 'senior_engineer', 'reviewer']),
    );
  },
);

exhaustive(test)(
  'the last reply to a pause counts, and one for another pause or with no text does not',
  async () => {
    const script = team({ architect: [submit({ document: 'One list.', modules })] });
    const cwd = folder('[architect, approval, senior_engineer]');
    const { status, requests, next } = await world.run(script, {
      cwd,
      args: ['--model', 'openai/unpriced'],
    });
    process.env.TROUPE_HOME = world.home;
    const access = await connectTemporal({});
    const workflow = access.client.workflow.getHandle(status.id);

    await workflow.signal('approve');
    const rejected = await next('reject', words, '--json');
    expect(rejected.status.pause.kind).toBe('approval');
    expect(requests.at(-1).prompt).toContain(words);

    await workflow.signal('approve', status.pause.id);
    await workflow.signal('reject', { why: 'No' });
    await workflow.signal('tell', 5);
    const again = await next('resume', '--json');
    expect(again.status.pause).toEqual(rejected.status.pause);
    expect(trail(again.status)).toEqual(trail(rejected.status));
    const { description } = await findRun(access.client, status.id);
    expect(description.memo.requests.told).toEqual([words]);
    expect(description.searchAttributes).toMatchObject({
      TroupeOutcome: ['paused'],
      TroupePause: ['approval'],
      TroupeRepository: [status.repo],
    });
    expect(description.memo.troupe.cost).toBe('unknown');
    await access.close();
  },
);

slow(test)(
  'a retry uses its own key, though another command has been waiting with the old one',
  async () => {
    const model = await world.model((request, response) =>
      request.headers.authorization === 'Bearer sk-the-new-key-0123'
        ? [write('a.txt', 'a\n'), submit()]
        : refuse(401, 'Incorrect API key')(request, response),
    );
    const options = { cwd: folder('[senior_engineer]'), model };
    const waiting = world.start(['run', 'Add', '--id', 'key', '--wait'], options);
    await printed(waiting, /Waiting for that/);
    const env = { OPENAI_API_KEY: 'sk-the-new-key-0123' };
    expect((await world.troupe(['retry', 'key'], { ...options, env })).exitCode).toBe(0);
    expect((await waiting).exitCode).toBe(0);
  },
);

slow(test)('cancel puts accepted work on a branch, and the rest in the diff', async () => {
  const thinking = heldOnce([submit()]);
  const model = await world.model(
    team({
      senior_engineer: [write('a.txt', 'a\n'), submit()],
      qa_engineer: inTurn([shell('mkdir test; echo half > test/half.test.js')], thinking.part),
    }),
  );
  const options = { cwd: folder('[senior_engineer, qa_engineer]'), model };
  const running = world.troupe(['run', 'Add', '--id', 'half'], options);
  await thinking.reached;
  const store = `${world.home}/runs/half/store.git`;
  await until(() => git(store, 'log', '--all', '--format=%s').includes('"snapshot"'));

  process.env.TROUPE_HOME = world.home;
  const access = await connectTemporal({});
  const metadata = await access.client.workflow
    .getHandle('half')
    .query('__temporal_workflow_metadata');
  expect(metadata.currentDetails).toMatch(/is running[^]*senior_engineer_1: done/);

  const { status } = await world.troupe(['cancel', 'half', '--json']);
  await running;
  expect(status.outcome).toBe('cancelled');
  const { description } = await findRun(access.client, 'half').finally(access.close);
  expect(description.status.name).toBe('CANCELLED');
  expect(delivered(status, 'a.txt')).toBe('a');
  expect((await world.troupe(['show', 'half', 'diff'])).stdout).toMatch(/\+a\n[^]*\+half/);
});
