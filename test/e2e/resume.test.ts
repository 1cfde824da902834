import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { submit, write } from '../support/model-server.ts';
import { exhaustive } from '../support/slow.ts';
import { approve, calculator, inTurn, object, team } from '../support/team.ts';
import { trail, useWorld } from '../support/troupe.ts';
import { heldOnce, printed } from '../support/waiting.ts';

const world = useWorld();
const pipeline = (stages) => ({ 'pipeline.yaml': `stages: ${stages}\n` });
const asked = (model) => model.requests.map(({ stage, task }) => (task === 'main' ? stage : task));

async function killOnceHeld(command, held) {
  await held.reached;
  command.kill('SIGKILL');
  await command;
}

test('a run killed twice in round 3 continues there, and of two resumes at once only one works', async () => {
  const [third, thirdAgain, rejoined] = [heldOnce(approve), heldOnce(approve), heldOnce(approve)];
  const reviewer = inTurn(
    object('Vague'),
    object('Still vague'),
    third.part,
    thirdAgain.part,
    rejoined.part,
  );
  const model = await world.model(team({ pm_reviewer: reviewer }));
  const options = {
    cwd: world.folder(
      pipeline('[pm, { loop: { max: 3, until: APPROVED, stages: [pm_reviewer] } }]'),
    ),
    model,
  };
  await killOnceHeld(world.start(['run', 'Add numbers', '--id', 'rounds'], options), third);
  await killOnceHeld(world.start(['resume', 'rounds'], options), thirdAgain);

  const resumes = [
    world.start(['resume', 'rounds', '--json'], options),
    world.start(['resume', '--json'], options),
  ];
  await Promise.any(
    resumes.map((resume) =>
      printed(resume, /Another command \(process \d+\) is working on this run/),
    ),
  );
  await rejoined.reached;
  rejoined.release();
  const [first, second] = (await Promise.all(resumes)).map(({ stdout }) => JSON.parse(stdout));

  expect(second).toEqual(first);
  expect(trail(first)).toEqual([
    'pm',
    'pm_reviewer:NEEDS_REVISION',
    'pm',
    'pm_reviewer:NEEDS_REVISION',
    'pm',
    'pm_reviewer:APPROVED',
  ]);
  expect(first.stages.at(-1).iteration).toBe(3);
  expect(asked(model)).toEqual([
    'pm',
    'pm_reviewer',
    'pm',
    'pm_reviewer',
    'pm',
    'pm_reviewer',
    'pm_reviewer',
    'pm_reviewer',
  ]);
});

exhaustive(test)(
  'after Ctrl-C, status counts what the stage had spent, and a finished engineer stays finished',
  async () => {
    const slow = heldOnce([submit()]);
    const engineer = (request) => {
      if (request.task === 'add')
        return [write('src/add.js', calculator.code['src/add.js']), submit()];
      return request.turn === 0
        ? [write('src/multiply.js', calculator.code['src/multiply.js'])]
        : slow.part();
    };
    const model = await world.model(team({ junior_engineer: engineer }));
    const options = { cwd: world.folder(pipeline('[architect, junior_engineer]')), model };
    const run = world.start(['run', 'Add numbers', '--id', 'halfway'], options);
    await Promise.all([slow.reached, printed(run, /add finished/)]);
    run.kill('SIGINT');
    const { exitCode, stderr } = await run;
    expect(exitCode).toBe(130);
    expect(stderr.split('\n').at(-1)).toBe('troupe resume halfway');
    expect((await world.troupe(['status', 'half'])).stdout).toMatch(
      /was interrupted[\s\S]*Usage +3 calls/,
    );

    const { status } = await world.troupe(['resume', 'halfway', '--json'], options);
    expect(status).toMatchObject({ outcome: 'untested', usage: { calls: 4 } });
    expect(asked(model).sort()).toEqual(['add', 'architect', 'multiply', 'multiply', 'multiply']);
    expect(readdirSync(join(world.home, 'runs', 'halfway', 'work'))).toEqual([]);
  },
);

exhaustive(test)(
  'a killed run blocks no other in its repository, and the command that its status advises works',
  async () => {
    const held = heldOnce([write('notes.txt', 'one\n'), submit()]);
    const model = await world.model(team({ senior_engineer: held.part }));
    const options = { cwd: world.repository(pipeline('[senior_engineer]')), model };
    await killOnceHeld(world.start(['run', 'Keep notes', '--id', 'killed'], options), held);

    expect((await world.troupe(['run', 'Keep notes'], options)).exitCode).toBe(0);
    const advice = (await world.troupe(['status', 'killed'])).stdout.split('\n').at(-1);
    expect(
      (await world.troupe([...advice.split(' ').slice(1), '--json'], options)).status.branch,
    ).toBe('troupe/killed');
  },
);
