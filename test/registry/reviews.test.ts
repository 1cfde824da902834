import { loop, useEngine } from '../support/engine.ts';
import { submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { approve, asUsual, calculator, inTurn, object, team } from '../support/team.ts';
import { trail } from '../support/troupe.ts';

const engine = useEngine();

test('findings reach the engineer, later rounds see the earlier ones, and the last round may approve', async () => {
  const run = await engine.run(
    team({
      reviewer: inTurn(object('Reject empty titles'), object('Still accepts them'), {
        text: 'Fine now, I think.',
        calls: approve,
      }),
    }),
    { stages: ['qa_write', loop(['junior_engineer', 'reviewer'])] },
  );
  expect(
    run.stages
      .filter(({ name }) => name === 'reviewer')
      .map(({ iteration, verdict }) => [iteration, verdict]),
  ).toEqual([
    [1, 'CHANGES REQUESTED'],
    [2, 'CHANGES REQUESTED'],
    [3, 'APPROVED'],
  ]);
  expect(run.outcome).toBe('green');
  expect(run.asked('junior_engineer')[1].prompt).toMatch(
    /Reject empty titles[\s\S]*export const add/,
  );
  expect(run.asked('reviewer')[1].prompt).toMatch(/Your earlier review[\s\S]*Reject empty titles/);
});

test('a loop that holds only a reviewer gets its author, who revises; notes do not block', async () => {
  const run = await engine.run(
    team({
      architect_reviewer: inTurn(object('Name the errors'), [
        submit({ findings: [{ severity: 'note', text: 'Could be shorter' }] }),
      ]),
    }),
    { stages: ['architect', loop(['architect_reviewer'], 20)] },
  );
  expect(trail(run)).toEqual([
    'architect',
    'architect_reviewer:NEEDS_REVISION',
    'architect',
    'architect_reviewer:APPROVED',
  ]);
  expect(run.asked('architect')[1].prompt).toMatch(/Two functions[\s\S]*Name the errors/);
  expect(run.reasons).toEqual(['The run changed nothing']);
});

slow(test)(
  'a revision that breaks a green suite is handed the failures before it may submit',
  async () => {
    const run = await engine.run(
      team({
        reviewer: inTurn(object('Rename it'), approve),
        senior_engineer: inTurn([write('src/add.js', calculator.wrongAdd), submit()], asUsual),
      }),
      { stages: ['qa_write', 'junior_engineer', loop(['reviewer'])] },
    );
    expect(run.requests.findLast(({ stage }) => stage === 'senior_engineer').last).toMatch(
      /Not accepted[\s\S]*AC-1 adds/,
    );
    expect(run.outcome).toBe('green');
  },
);
