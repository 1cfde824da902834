import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { submit, write, writeAll } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, team } from '../support/team.ts';
import { git, trail, useWorld } from '../support/troupe.ts';

const world = useWorld();
const planned = ['pm', 'pm_reviewer:APPROVED', 'architect', 'architect_reviewer:APPROVED'];
const built = ['tier_review', 'junior_engineer', 'senior_engineer'];
const deployed = ['deploy_tester:APPROVED', 'deploy_fix(skipped)'];

slow(test)(
  'the standard mode takes a requirement to a green branch in a new repository',
  async () => {
    const cwd = world.folder();
    const { exitCode, status, requests, stderr } = await world.run(team(), {
      cwd,
      args: ['--id', 'first', '--mode', 'standard'],
    });

    expect(trail(status)).toEqual([
      ...planned,
      ...built,
      'reviewer:APPROVED',
      'qa_planner',
      'qa_engineer',
      'test_fix:APPROVED',
      ...deployed,
    ]);
    expect(exitCode).toBe(0);
    expect(status).toMatchObject({
      id: 'first',
      outcome: 'green',
      reasons: [],
      repo: join(cwd, 'workspace', 'first'),
      branch: 'troupe/first',
      commit: git(status.repo, 'rev-parse', 'HEAD'),
      tests: { passed: 4, failed: 0, skipped: 0 },
      usage: { calls: requests.length },
    });
    expect(status.stages[7]).toMatchObject({ key: 'reviewer_8', iteration: 1 });
    expect(git(status.repo, 'status', '--short', '--branch')).toBe('## troupe/first');
    const asTheUser = { cwd: status.repo, encoding: 'utf8', env: { PATH: process.env.PATH } };
    expect(execFileSync('node', ['--test', '--test-reporter=tap'], asTheUser)).toContain(
      '# pass 4',
    );
    expect(
      requests
        .filter(({ stage }) => stage.endsWith('or_engineer'))
        .map(({ run, stage, task }) => `${run} ${stage} ${task}`),
    ).toEqual([
      'first junior_engineer add',
      'first senior_engineer multiply',
      'first senior_engineer main',
    ]);
    expect(stderr).toContain('troupe/first');
    expect(readdirSync(join(world.home, 'runs', 'first', 'work'))).toEqual([]);
  },
);

test('the tdd mode writes the tests first, and its report is the evidence', async () => {
  const { status, next } = await world.run(team(), { args: ['--mode', 'tdd'] });
  expect(trail(status)).toEqual([
    ...planned,
    'qa_planner',
    'qa_write',
    ...built,
    'test_fix:APPROVED',
    'reviewer:APPROVED',
    ...deployed,
  ]);
  expect(status.outcome).toBe('green');
  expect((await next('show', 'report')).stdout).toContain(
    '| AC-1 Numbers are added. | AC-1 adds; AC-1 adds zero | red | green |',
  );
});

slow(test)('the quick mode needs two model calls', async () => {
  const { status } = await world.run(team(), { args: ['--mode', 'quick'] });
  expect(trail(status)).toEqual(['qa_write', 'senior_engineer', 'test_fix:APPROVED']);
  expect(status).toMatchObject({ outcome: 'green', usage: { calls: 2 } });
});

slow(test)(
  'the edit mode is untested where nobody supplied a test, and keeps a file byte for byte',
  async () => {
    const readme = '# Use\n\n```sh\nnpm test\n```\n\n````md\n```\n````\n';
    const cwd = world.repository({ 'README.md': '# Use\n' });
    const script = team({ senior_engineer: [write('README.md', readme), submit()] });
    const { exitCode, status } = await world.run(script, { cwd, args: ['--mode', 'edit'] });
    expect(exitCode).toBe(0);
    expect(status.outcome).toBe('untested');
    expect(status.tests).toBeNull();
    expect(`${git(cwd, 'show', `${status.branch}:README.md`)}\n`).toBe(readme);
    expect(git(cwd, 'status', '--short', '--branch')).toBe('## main');
  },
);

slow(test)('a Python project is tested with pytest', async () => {
  const { status } = await world.run(
    team({
      qa_write: [
        write(
          'tests/test_double.py',
          'from double import double\n\ndef test_doubles():\n    assert double(4) == 8\n',
        ),
        submit(),
      ],
      senior_engineer: [write('double.py', 'def double(n):\n    return 2 * n\n'), submit()],
    }),
    { args: ['--mode', 'quick'] },
  );
  expect(status).toMatchObject({ outcome: 'green', tests: { passed: 1 } });
  expect(git(status.repo, 'ls-files').split('\n')).toEqual([
    '.gitignore',
    'double.py',
    'tests/test_double.py',
  ]);
});

slow(test)(
  'a run whose tests stay red exits 1, names the test, and still delivers its branch',
  async () => {
    const wrong = [
      ...writeAll({ ...calculator.code, 'src/add.js': calculator.wrongAdd }),
      submit(),
    ];
    const files = { 'config.yaml': 'pipeline: { mode: quick, max_test_retries: 2 }\n' };
    const { exitCode, status, requests, stderr } = await world.run(
      team({ senior_engineer: wrong, test_fix: wrong }),
      { files },
    );
    expect(exitCode).toBe(1);
    expect(status.outcome).toBe('red');
    expect(status.tests).toEqual({ passed: 3, failed: 1, skipped: 0 });
    expect(status.reasons).toEqual([expect.stringContaining('AC-1 adds')]);
    expect(stderr).toContain('3/4');
    expect(requests.filter(({ stage }) => stage === 'test_fix')).toHaveLength(2);
    expect(git(status.repo, 'rev-parse', status.branch)).toBe(status.commit);
  },
);

exhaustive(test)(
  'the demo goes from red to green and through a review round, and says that its replies are replayed',
  async () => {
    const { exitCode, status, stderr } = await world.troupe(['demo', '--json'], {
      cwd: world.folder(),
    });
    expect(exitCode).toBe(0);
    expect(status.outcome).toBe('green');
    expect(status.tests.passed).toBe(14);
    expect(status.mutants).toEqual({ tried: 10, caught: 10 });
    expect(trail(status).filter((step) => /^(reviewer|senior_engineer$)/.test(step))).toEqual([
      'senior_engineer',
      'reviewer:CHANGES REQUESTED',
      'senior_engineer',
      'reviewer:APPROVED',
    ]);
    expect(stderr).toMatch(/replayed[\s\S]*8\/11[\s\S]*10\/11[\s\S]*11\/11/);
    expect(stderr).not.toContain('\u001B');
  },
);

describe('nothing is started', () => {
  test.each([
    ['with no key', ['run', 'x'], {}, /OPENAI_API_KEY[\s\S]*troupe demo/],
    ['with no requirement', ['run'], {}, /Say what should be built/],
    [
      'with an unknown stage',
      ['run', 'x'],
      { 'pipeline.yaml': 'stages:\n  - code_reviewer\n' },
      /2:5.*Unknown stage 'code_reviewer' in pipeline.yaml/,
    ],
    [
      'with an id that is no branch name',
      ['run', 'x', '--id', '../up'],
      {},
      /cannot be a run's id/,
    ],
    [
      'unconfined on a queue',
      ['run', 'x', '--queue', 'q', '--sandbox', 'none'],
      {},
      /cannot be used with --queue/,
    ],
    [
      'in a folder that is in use',
      ['run', 'x', '--new', '.'],
      { 'a.txt': '' },
      /not an empty folder/,
    ],
  ])('%s', async (_, args, files, message) => {
    const cwd = world.folder(files);
    const { exitCode, stderr } = await world.troupe(args, { cwd });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(exitCode).toBe(2);
    expect(existsSync(join(cwd, 'workspace'))).toBe(false);
  });
});

const samples = join(import.meta.dirname, '../../examples/pipelines');
slow(test).each([
  ['lean.yaml', 'untested', 4],
  ['review-loops.yaml', 'green', 11],
  ['rigorous.yaml', 'green', 13],
])('the sample pipeline %s runs unchanged', async (file, outcome, executions) => {
  const { exitCode, status } = await world.run(team(), {
    args: ['--pipeline', join(samples, file)],
  });
  expect(exitCode).toBe(0);
  expect(status.outcome).toEqual(outcome);
  expect(status.stages.length).toEqual(executions);
});
