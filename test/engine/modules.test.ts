import { useEngine } from '../support/engine.ts';
import { shell, submit, write } from '../support/model-server.ts';
import { exhaustive } from '../support/slow.ts';
import { inTurn, createBarrier, team } from '../support/team.ts';
import { delivered, git } from '../support/troupe.ts';

const engine = useEngine();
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

test('modules are built in parallel, each after those it depends on, and land as a straight line in design order', async () => {
  const together = createBarrier(2);
  const build = ({ task }) => [
    shell(`ls > ${task}.txt`),
    submit({ summary: `Add the ${task} module` }),
  ];
  const run = await engine.run(
    team({
      architect: design({ top: ['left', 'right'], left: ['root'], right: ['root'], root: [] }),
      junior_engineer: (request) =>
        (['left', 'right'].includes(request.task) ? together(build) : build)(request),
    }),
    { stages: ['architect', 'junior_engineer'] },
  );
  expect(delivered(run, 'left.txt').split('\n')).toEqual(['left.txt', 'root.txt']);
  expect(delivered(run, 'top.txt').split('\n')).toEqual([
    'left.txt',
    'right.txt',
    'root.txt',
    'top.txt',
  ]);
  const subjects = git(run.repo, 'log', '--reverse', '--format=%s', `main..${run.branch}`).split(
    '\n',
  );
  expect(subjects).toEqual([
    ...['root', 'left', 'right', 'top'].map((name) => `Add the ${name} module`),
    'Add a .gitignore',
  ]);
});

test('an engineer resolves a conflict, and cannot leave its markers', async () => {
  const resolver = inTurn([submit()], [write('index.txt', 'one\ntwo\n'), submit()]);
  const run = await engine.run(
    team({
      architect: design({ one: [], two: [] }),
      junior_engineer: (request) =>
        request.task === 'main'
          ? resolver(request)
          : [write('index.txt', `${request.task}\n`), submit()],
    }),
    { stages: ['architect', 'junior_engineer'] },
  );
  expect(run.requests.at(-1).last).toContain('Conflict markers remain in: index.txt');
  expect(delivered(run, 'index.txt')).toBe('one\ntwo');
});

exhaustive(test)(
  "QA has a writer for each module, and engineers get their own tests first, within a small model's limits",
  async () => {
    const names = ['alpha', 'beta', 'gamma', 'delta', 'omega'];
    const together = createBarrier(names.length);
    const formatTest = (name) =>
      `require('node:test')('${name}', () => require('node:fs').statSync('${name}.txt'));\n// ${'§'.repeat(4000)}\n`;
    const run = await engine.run(
      team({
        architect: design(Object.fromEntries(names.map((name) => [name, []]))),
        qa_write: together(({ task }) => [
          write(`test/${task}.test.js`, formatTest(task)),
          submit(),
        ]),
        junior_engineer: ({ task }) => [write(`${task}.txt`, ''), submit()],
      }),
      { stages: ['architect', 'qa_write', 'junior_engineer'], contextWindow: 32_000 },
    );
    expect(run).toMatchObject({ outcome: 'green', tests: { passed: 5 } });

    const { prompt } = run.requests.find(
      ({ stage, task }) => stage === 'junior_engineer' && task === 'omega',
    );
    const quoted = [...prompt.matchAll(/## (test\/\S+)\n```\n([^`]*)\n```\n\[Truncated/g)];
    expect(quoted[0][1]).toBe('test/omega.test.js');
    expect(quoted.map(([, , text]) => text.length)).toEqual([3000, 3000, 3000, 1000]);
    expect(prompt).toMatch(/Left out for length; use read_file: test\/\w+.test.js/);
  },
);
