import {
  adderTeam,
  noChange,
  sourceFile,
  submitFiles,
  testFile,
  tests,
  wrong,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { call, shell, submit, write, writeAll } from '../support/model-server.ts';
import { packageJson } from '../support/projects.ts';
import { overflow } from '../support/scripted-model.ts';
import { slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { delivered, git } from '../support/troupe.ts';

const engine = useEngine();

test('tools take effect in order, their errors go back to the model, and the reviewer sees the diff', async () => {
  const cwd = engine.repository({
    'AGENTS.md': 'Always use tabs.\n',
    'math.js': 'exports.add = (a, b) => a + b;\r\n',
  });
  const run = await engine.run(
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
    { cwd, stages: ['senior_engineer', 'reviewer'] },
  );

  expect(run.requests[0].prompt).toContain('Always use tabs.');
  expect(run.requests[1].last).toMatch(
    /nothing.js does not exist[\s\S]*math.js:1:exports.add[\s\S]*no tool 'fly'[\s\S]*hello\n\[Exit code 3\]/,
  );
  expect(run.requests[2].last).toMatch(/not in the file[\s\S]*Not accepted/);
  expect(delivered(run, 'math.js')).toBe(
    'exports.add = (a, b) => a + b;\r\nexports.remove = (a, b) => a - b;\r',
  );
  expect(git(cwd, 'log', '-1', '--format=%B', run.branch).trim()).toBe('Add remove beside add');
  expect(run.requests[3]).toMatchObject({
    stage: 'reviewer',
    prompt: expect.stringMatching(/^ exports.add.*\s+^\+exports.remove/m),
  });
});

test('a conversation that outgrows the window continues from a recap, with its task and its files', async () => {
  const run = await engine.run(
    team({
      senior_engineer: inTurn(writeAll(calculator.code), overflow, [submit()]),
    }),
    { stages: ['senior_engineer'] },
  );
  expect(run.requests[2].turn).toBe(0);
  expect(run.requests[2].prompt).toMatch(/Add two numbers[\s\S]*have been changed.*src\/add.js/);
  expect(delivered(run, 'src/multiply.js')).toContain('a * b');
});

test('an agent is told of a file that git ignores before its work is accepted', async () => {
  const script = adderTeam({
    senior_engineer: inTurn(submitFiles({ 'lib/a.js': '' }), [write('src/a.js', ''), submit()]),
  });
  const run = await engine.run(script, {
    stages: ['senior_engineer'],
    files: { '.gitignore': 'lib/\n' },
  });
  expect(run.asked('senior_engineer')[1].last).toMatch(/git ignores lib\/a\.js[\s\S]*Not accepted/);
  expect(run.files()).toEqual(['.gitignore', 'src/a.js']);
});

slow(test)(
  'in a monorepo, a dependency added in mid-task is installed, linked and locked',
  async () => {
    const member = (name, fields) =>
      JSON.stringify({ name, version: '1.0.0', type: 'module', ...fields });
    const root = { name: 'calc', license: 'MIT', workspaces: ['packages/*'] };
    const lock = { name: 'calc', lockfileVersion: 3, requires: true, packages: { '': root } };
    const files = {
      ...packageJson({
        license: 'MIT',
        workspaces: ['packages/*'],
        scripts: { test: 'npm test --workspaces --if-present' },
      }),
      'package-lock.json': `${JSON.stringify(lock, null, 2)}\n`,
      'packages/app/package.json': member('app', {
        scripts: { test: 'node --test' },
        dependencies: { sums: '1.0.0' },
      }),
      'packages/app/src/calc.js': "export { add } from 'sums';\n",
      'packages/app/test/calc.test.js': tests[testFile],
      'packages/sums/package.json': member('sums'),
      'packages/sums/index.js': wrong[sourceFile],
    };
    const work = {
      'packages/sums/package.json': member('sums', { dependencies: { ms: '2.1.3' } }),
      'packages/sums/index.js':
        "import ms from 'ms';\nexport const add = (a, b) => ms(`${a + b}ms`);\n",
    };
    const script = adderTeam({
      senior_engineer: inTurn(
        [...writeAll(work), shell('cd packages/app && node --test')],
        noChange,
      ),
    });
    const run = await engine.run(script, { stages: ['senior_engineer'], files, fixFailing: true });
    expect(run.outcome).toBe('green');
    expect(run.asked('senior_engineer')[1].last).toContain('[Exit code 0]');
    expect(JSON.parse(run.file('package-lock.json')).packages).toMatchObject({
      '': { license: 'MIT' },
      'packages/sums': { dependencies: { ms: '2.1.3' } },
      'node_modules/ms': { version: '2.1.3' },
    });
    const hosts = run.file('package-lock.json').match(/https?:\/\/[^/]+/g) ?? [];
    expect(hosts.filter((host) => host !== 'https://registry.npmjs.org')).toEqual([]);
  },
);
