import { call, submit, write, writeAll } from '../support/model-server.ts';
import { approve, asUsual, calculator, inTurn, meeting, object, team } from '../support/team.ts';
import { delivered, trail, useWorld } from '../support/troupe.ts';

const world = useWorld();
const run = (stages, script, config = '{}') =>
  world.run(team(script), {
    files: { 'pipeline.yaml': `stages: ${stages}\n`, 'config.yaml': config },
  });
const loop = (stages, max = 3) => `{ loop: { max: ${max}, until: APPROVED, stages: [${stages}] } }`;
const promptsOf = (requests, name) =>
  requests.filter(({ stage }) => stage === name).map(({ prompt }) => prompt);

test('findings reach the engineer, later rounds see the earlier ones, and the last round may approve', async () => {
  const { status, requests } = await run(`[qa_write, ${loop('junior_engineer, reviewer')}]`, {
    reviewer: inTurn(object('Reject empty titles'), object('Still accepts them'), {
      text: 'Fine now, I think.',
      calls: approve,
    }),
  });
  expect(
    status.stages
      .filter(({ name }) => name === 'reviewer')
      .map(({ iteration, verdict }) => [iteration, verdict]),
  ).toEqual([
    [1, 'CHANGES REQUESTED'],
    [2, 'CHANGES REQUESTED'],
    [3, 'APPROVED'],
  ]);
  expect(status.outcome).toBe('green');
  expect(promptsOf(requests, 'junior_engineer')[1]).toMatch(
    /Reject empty titles[\s\S]*export const add/,
  );
  expect(promptsOf(requests, 'reviewer')[1]).toMatch(
    /Your earlier review[\s\S]*Reject empty titles/,
  );
});

test('a loop that runs out goes on, and the run ends red with the open findings', async () => {
  const { exitCode, status, requests } = await run(
    `[qa_write, senior_engineer, ${loop('reviewer, test_runner', 2)}, summariser]`,
    {
      reviewer: object('Leaks a handle'),
    },
  );
  const round = ['reviewer:CHANGES REQUESTED', 'test_runner:APPROVED'];
  expect(trail(status)).toEqual([
    'qa_write',
    'senior_engineer',
    ...round,
    'senior_engineer',
    ...round,
    'summariser',
  ]);
  expect([exitCode, status.outcome, status.reasons]).toEqual([
    1,
    'red',
    ['Left open by reviewer: Leaks a handle'],
  ]);
  expect(promptsOf(requests, 'summariser')[0]).toContain('Leaks a handle');
});

test('a loop that holds only a judge gets its author, who revises; notes do not block', async () => {
  const { status, requests } = await run(`[architect, ${loop('architect_reviewer', 20)}]`, {
    architect_reviewer: inTurn(object('Name the errors'), [
      submit({ findings: [{ severity: 'note', text: 'Could be shorter' }] }),
    ]),
  });
  expect(trail(status)).toEqual([
    'architect',
    'architect_reviewer:NEEDS_REVISION',
    'architect',
    'architect_reviewer:APPROVED',
  ]);
  expect(promptsOf(requests, 'architect')[1]).toMatch(/Two functions[\s\S]*Name the errors/);
  expect(status.reasons).toEqual(['The run changed nothing']);
});

test('stop_on_review_issues ends the run as stopped', async () => {
  const config = 'pipeline: { stop_on_review_issues: true }';
  const { exitCode, status } = await run(
    '[pm, pm_reviewer, architect]',
    { pm_reviewer: object('Too vague') },
    config,
  );
  expect([exitCode, status.outcome, trail(status)]).toEqual([
    1,
    'stopped',
    ['pm', 'pm_reviewer:NEEDS_REVISION'],
  ]);
  expect(status.reasons.join()).toContain('Too vague');
});

test('a skipped judge leaves its loop one round, and a skipped author leaves its judge nothing', async () => {
  const config = 'pipeline: { stages: { reviewer: skip, pm: { skip: true } } }';
  const { status } = await run(
    `[pm, pm_reviewer, ${loop('junior_engineer, reviewer')}]`,
    {},
    config,
  );
  expect(trail(status)).toEqual([
    'pm(skipped)',
    'pm_reviewer(skipped)',
    'junior_engineer',
    'reviewer(skipped)',
  ]);
});

test('a review that cannot be read is asked for again, then fails the stage, and a retry runs only that stage', async () => {
  const reviewer = inTurn(
    { text: 'Hmm, hard to say' },
    { text: 'NOT APPROVED' },
    [call('submit', '{"findings":[{"se')],
    approve,
  );
  const { exitCode, status, requests, next, stderr } = await run(
    '[qa_write, senior_engineer, reviewer]',
    { reviewer },
  );
  expect([exitCode, status.outcome, trail(status).at(-1)]).toEqual([
    3,
    'paused',
    'reviewer(failed)',
  ]);
  expect(stderr.trim().split('\n').at(-1)).toBe(`troupe retry ${status.id}`);

  const retried = await next('retry', '--json');
  expect(trail(retried.status).slice(2)).toEqual(['reviewer(failed)', 'reviewer:APPROVED']);
  expect([retried.status.outcome, retried.status.usage.calls, requests.length]).toEqual([
    'green',
    6,
    6,
  ]);
});

test('test_fix repairs once an iteration inside a loop, and discards a repair that makes things worse', async () => {
  const { status, requests, stderr } = await run(
    `[qa_write, senior_engineer, ${loop('test_fix')}]`,
    {
      senior_engineer: [
        ...writeAll({ ...calculator.code, 'src/add.js': calculator.wrongAdd }),
        submit(),
      ],
      test_fix: inTurn(
        [write('src/multiply.js', 'export const multiply = () => 0;\n'), submit()],
        [write('src/add.js', calculator.code['src/add.js']), submit()],
      ),
    },
  );
  expect(trail(status).slice(2)).toEqual(['test_fix:NEEDS_REVISION', 'test_fix:APPROVED']);
  expect([status.outcome, stderr.includes('discarded')]).toEqual(['green', true]);
  expect(promptsOf(requests, 'test_fix')[0]).toMatch(/AC-1 adds[\s\S]*-1 !== 5/);
});

test('a revision that breaks a green suite is handed the failures before it may submit', async () => {
  const { status, requests } = await run(`[qa_write, junior_engineer, ${loop('reviewer')}]`, {
    reviewer: inTurn(object('Rename it'), approve),
    senior_engineer: inTurn([write('src/add.js', calculator.wrongAdd), submit()], asUsual),
  });
  expect(requests.findLast(({ stage }) => stage === 'senior_engineer').last).toMatch(
    /Not accepted[\s\S]*AC-1 adds/,
  );
  expect(status.outcome).toBe('green');
});

test('a failed smoke check goes to deploy_fix', async () => {
  const { status } = await run('[senior_engineer, deploy_tester, deploy_fix]', {
    deploy_tester: [submit({ summary: 'Run it', command: 'sh start.sh' })],
    deploy_fix: [write('start.sh', 'test -f src/add.js\n'), submit()],
  });
  expect(trail(status)).toEqual([
    'senior_engineer',
    'deploy_tester:NEEDS_REVISION',
    'deploy_fix:APPROVED',
  ]);
  expect(status.outcome).toBe('untested');
});

test("the user's own stages run like the built-in ones, side by side where asked", async () => {
  const together = meeting(2);
  const { status, requests } = await world.run(
    team({
      threats: [submit({ document: 'Numbers may overflow.' })],
      reviewer: together(approve),
      security: together(inTurn(object('Check the bounds'), approve)),
      docs: [write('README.md', '# Calculator\n'), submit()],
    }),
    {
      files: {
        'pipeline.yaml': `stages: [threats, junior_engineer, ${loop('{ parallel: { stages: [reviewer, security] } }')}, docs, has_docs]\n`,
        '.troupe/stages/threats.md': '---\nkind: document\n---\nList the threats.\n',
        '.troupe/stages/security.md': '---\nkind: review\n---\nLook for security holes.\n',
        '.troupe/stages/docs.md': '---\nkind: code\n---\nWrite the manual.\n',
        '.troupe/stages/has_docs.md': '---\nkind: command\ncommand: test -f README.md\n---\n',
        '.troupe/stages/reviewer.md': 'Insist on British spelling.\n',
      },
    },
  );
  expect(trail(status)).toEqual([
    'threats',
    'junior_engineer',
    'reviewer:APPROVED',
    'security:CHANGES REQUESTED',
    'senior_engineer',
    'reviewer:APPROVED',
    'security:APPROVED',
    'docs',
    'has_docs:APPROVED',
  ]);
  expect(promptsOf(requests, 'junior_engineer')[0]).toContain('Numbers may overflow.');
  expect(promptsOf(requests, 'reviewer')[0]).toContain('Insist on British spelling.');
  expect(delivered(status, 'README.md')).toBe('# Calculator');
});
