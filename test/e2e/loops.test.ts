import { call, shell, submit, write, writeAll } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { approve, calculator, inTurn, createBarrier, object, team } from '../support/team.ts';
import { delivered, trail, useWorld } from '../support/troupe.ts';

const world = useWorld();
const run = (stages, script, config = '{}') =>
  world.run(team(script), {
    files: { 'pipeline.yaml': `stages: ${stages}\n`, 'config.yaml': config },
  });
const loop = (stages, max = 3) => `{ loop: { max: ${max}, until: APPROVED, stages: [${stages}] } }`;
const listPrompts = (requests, name) =>
  requests.filter(({ stage }) => stage === name).map(({ prompt }) => prompt);

slow(test)(
  'a loop that runs out of rounds is left, and the run ends red with the open findings',
  async () => {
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
    expect(exitCode).toBe(1);
    expect(status.outcome).toBe('red');
    expect(status.reasons).toEqual(['Left open by reviewer: Leaks a handle']);
    expect(listPrompts(requests, 'summariser')[0]).toContain('Leaks a handle');
  },
);

slow(test)('stop_on_review_issues ends the run as stopped', async () => {
  const config = 'pipeline: { stop_on_review_issues: true }';
  const { exitCode, status } = await run(
    '[pm, pm_reviewer, architect]',
    { pm_reviewer: object('Too vague') },
    config,
  );
  expect(exitCode).toBe(1);
  expect(status.outcome).toBe('stopped');
  expect(trail(status)).toEqual(['pm', 'pm_reviewer:NEEDS_REVISION']);
  expect(status.reasons.join()).toContain('Too vague');
});

slow(test)(
  'a loop with a skipped reviewer runs once, and the reviewer of a skipped author is skipped',
  async () => {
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
  },
);

exhaustive(test)(
  'a review that cannot be read is asked for again, then fails the stage, and a retry runs only that stage',
  async () => {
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
    expect(exitCode).toBe(3);
    expect(status.outcome).toBe('paused');
    expect(trail(status).at(-1)).toBe('reviewer(failed)');
    expect(stderr.trim().split('\n').at(-1)).toBe(`troupe retry ${status.id}`);

    const retried = await next('retry', '--json');
    expect(trail(retried.status).slice(2)).toEqual(['reviewer(failed)', 'reviewer:APPROVED']);
    expect(retried.status.outcome).toBe('green');
    expect(retried.status.usage.calls).toBe(6);
    expect(requests).toHaveLength(6);
  },
);

slow(test)(
  "the user's own stages run like the built-in ones, in parallel where asked",
  async () => {
    const together = createBarrier(2);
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
    expect(listPrompts(requests, 'junior_engineer')[0]).toContain('Numbers may overflow.');
    expect(listPrompts(requests, 'reviewer')[0]).toContain('Insist on British spelling.');
    expect(delivered(status, 'README.md')).toBe('# Calculator');
  },
);

exhaustive(test)(
  'an agent that goes in circles is warned once, then paused, and a retry starts a new conversation on its work',
  async () => {
    const circling = ({ prompt }) =>
      prompt.includes('An earlier attempt')
        ? [submit()]
        : [...writeAll(calculator.code), shell('true')];
    const { exitCode, status, requests, next } = await run('[senior_engineer]', {
      senior_engineer: circling,
    });
    expect(exitCode).toBe(3);
    expect(status.reasons[0]).toContain('going in circles');
    expect(requests.at(-1).prompt.match(/You are repeating/g)).toHaveLength(1);
    expect(delivered((await next('retry', '--json')).status, 'src/add.js')).toContain('a + b');
  },
);
