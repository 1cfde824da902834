import { call, shell, submit, write, writeAll } from '../support/model-server.ts';
import { asUsual, calculator, inTurn, meeting, team } from '../support/team.ts';
import { delivered, git, useWorld } from '../support/troupe.ts';

const world = useWorld();
const run = (stages, script, options) =>
  world.run(team(script), { files: { 'pipeline.yaml': `stages: [${stages}]\n` }, ...options });
const design = (modules) => [
  submit({
    document: 'The design.',
    modules: Object.entries(modules).map(([name, needs]) => ({
      name,
      files: [`${name}.txt`],
      depends_on: needs,
      tier: 'junior',
    })),
  }),
];

test('modules are built side by side, each after those it depends on, and land as a straight line in design order', async () => {
  const together = meeting(2);
  const build = ({ task }) => [
    shell(`ls > ${task}.txt`),
    submit({ summary: `Add the ${task} module` }),
  ];
  const { status } = await run('architect, junior_engineer', {
    architect: design({ top: ['left', 'right'], left: ['root'], right: ['root'], root: [] }),
    junior_engineer: (request) =>
      (['left', 'right'].includes(request.task) ? together(build) : build)(request),
  });
  expect(delivered(status, 'left.txt').split('\n')).toEqual(['left.txt', 'root.txt']);
  expect(delivered(status, 'top.txt').split('\n')).toEqual([
    'left.txt',
    'right.txt',
    'root.txt',
    'top.txt',
  ]);
  const subjects = git(status.repo, 'log', '--reverse', '--format=%s', 'main..').split('\n');
  expect(subjects).toEqual(
    ['root', 'left', 'right', 'top'].map((name) => `Add the ${name} module`),
  );
});

test('an engineer resolves a conflict, and cannot leave its markers', async () => {
  const resolver = inTurn([submit()], [write('index.txt', 'one\ntwo\n'), submit()]);
  const { status, requests } = await run('architect, junior_engineer', {
    architect: design({ one: [], two: [] }),
    junior_engineer: (request) =>
      request.task === 'main'
        ? resolver(request)
        : [write('index.txt', `${request.task}\n`), submit()],
  });
  expect(requests.at(-1).last).toContain('Conflict markers remain in: index.txt');
  expect(delivered(status, 'index.txt')).toBe('one\ntwo');
});

test('QA has a writer for each module, and engineers get their own tests first, within the limits', async () => {
  const names = ['alpha', 'beta', 'gamma', 'delta', 'omega'];
  const together = meeting(names.length);
  const testOf = (name) =>
    `require('node:test')('${name}', () => require('node:fs').statSync('${name}.txt'));\n// ${'§'.repeat(4000)}\n`;
  const { status, requests } = await run('architect, qa_write, junior_engineer', {
    architect: design(Object.fromEntries(names.map((name) => [name, []]))),
    qa_write: together(({ task }) => [write(`test/${task}.test.js`, testOf(task)), submit()]),
    junior_engineer: ({ task }) => [write(`${task}.txt`, ''), submit()],
  });
  expect(status).toMatchObject({ outcome: 'green', tests: { passed: 5 } });

  const { prompt } = requests.find(
    ({ stage, task }) => stage === 'junior_engineer' && task === 'omega',
  );
  const quoted = [...prompt.matchAll(/## (test\/\S+)\n```\n([^`]*)\n```\n\[Truncated/g)];
  expect(quoted[0][1]).toBe('test/omega.test.js');
  expect(quoted.map(([, , text]) => text.length)).toEqual([3000, 3000, 3000, 1000]);
  expect(prompt).toMatch(/Left out for length; use read_file: test\/\w+.test.js/);
});

test('tools take effect in order, their faults go back to the model, and the reviewer sees the diff', async () => {
  const cwd = world.repository({
    'AGENTS.md': 'Always use tabs.\n',
    'math.js': 'exports.add = (a, b) => a + b;\r\n',
  });
  const { status, requests } = await world.run(
    team({
      senior_engineer: inTurn(
        [
          call('read_file', { path: 'nothing.js' }),
          call('search', { pattern: 'exports\\.\\w+' }),
          call('fly', {}),
          shell('echo hello; exit 3'),
        ],
        [call('edit_file', { path: 'math.js', old: 'no such text', new: '' }), submit()],
        {
          text: '<think>secret plan</think>',
          calls: [
            call('edit_file', {
              path: 'math.js',
              old: 'a + b;\n',
              new: 'a + b;\nexports.remove = (a, b) => a - b;\n',
            }),
            submit({ summary: '<think>secret plan</think>Add remove beside add' }),
          ],
        },
      ),
    }),
    { cwd, args: ['--mode', 'edit'] },
  );

  expect(requests[0].prompt).toContain('Always use tabs.');
  expect(requests[1].last).toMatch(
    /nothing.js does not exist[\s\S]*math.js:1:exports.add[\s\S]*no tool 'fly'[\s\S]*hello\n\[Exit code 3\]/,
  );
  expect(requests[2].last).toMatch(/not in the file[\s\S]*Not accepted/);
  expect(delivered(status, 'math.js')).toBe(
    'exports.add = (a, b) => a + b;\r\nexports.remove = (a, b) => a - b;\r',
  );
  expect(git(cwd, 'log', '-1', '--format=%B', status.branch).trim()).toBe('Add remove beside add');
  expect(requests[3]).toMatchObject({
    stage: 'reviewer',
    prompt: expect.stringMatching(/^ exports.add.*\s+^\+exports.remove/m),
  });
});

test('a reply that was truncated is not acted on', async () => {
  const { status, requests } = await run('senior_engineer', {
    senior_engineer: inTurn(
      { calls: [write('half.js', 'const')], finish: 'length' },
      [call('write_file', '{"files":[{"pa')],
      asUsual,
    ),
  });
  expect(requests.map(({ last }) => last)).toEqual([
    expect.anything(),
    expect.stringContaining('truncated'),
    expect.stringContaining('not valid JSON'),
  ]);
  expect(git(status.repo, 'ls-files').split('\n')).toEqual(Object.keys(calculator.code));
});

test('an agent that goes in circles is warned once, then paused, and a retry starts it afresh on its work', async () => {
  const circling = ({ prompt }) =>
    prompt.includes('An earlier attempt')
      ? [submit()]
      : [...writeAll(calculator.code), shell('true')];
  const { exitCode, status, requests, next } = await run('senior_engineer', {
    senior_engineer: circling,
  });
  expect([exitCode, status.reasons[0]]).toEqual([3, expect.stringContaining('going in circles')]);
  expect(requests.at(-1).prompt.match(/You are repeating/g)).toHaveLength(1);
  expect(delivered((await next('retry', '--json')).status, 'src/add.js')).toContain('a + b');
});

test('a conversation that outgrows the window goes on from a recap, with its task and its files', async () => {
  const overflow = (_, response) =>
    void response
      .writeHead(400)
      .end('{"error":{"code":"context_length_exceeded","message":"too long"}}');
  const { status, requests } = await run('senior_engineer', {
    senior_engineer: inTurn(writeAll(calculator.code), overflow, [submit()]),
  });
  expect(requests[2].turn).toBe(0);
  expect(requests[2].prompt).toMatch(
    /Add and multiply numbers[\s\S]*have been changed.*src\/add.js/,
  );
  expect(delivered(status, 'src/multiply.js')).toContain('a * b');
});
