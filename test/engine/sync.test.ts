import { useEngine } from '../support/engine.ts';
import { submit, write } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { git, writeFiles } from '../support/troupe.ts';

const engine = useEngine();
const addTest = calculator.tests['test/add.test.js'];
const files = {
  ...calculator.manifest,
  'src/add.js': calculator.code['src/add.js'],
  'test/add.test.js': addTest,
  'password.txt': 'hunter2\n',
};

/** Runs `stages` while the user amends the starting commit with `edits`, and prunes the old one. */
function runWhileAmended(edits, work, agents = {}, stages = ['senior_engineer']) {
  const cwd = engine.repository(files);
  function engineer() {
    writeFiles(cwd, edits);
    git(cwd, 'rm', '--quiet', 'password.txt');
    git(cwd, 'commit', '--quiet', '--all', '--amend', '--no-edit');
    git(cwd, 'reflog', 'expire', '--expire=now', '--all');
    git(cwd, 'gc', '--quiet', '--prune=now');
    return [...work, submit({ summary: 'Add the new function' })];
  }
  return engine.run(team({ senior_engineer: engineer, ...agents }), { cwd, stages });
}

test('work whose starting commit was pruned is carried over, with no model call', async () => {
  const run = await runWhileAmended({}, [write('src/multiply.js', 'export {};\n')]);
  expect(run.outcome).toBe('green');
  expect(run.files()).not.toContain('password.txt');
  expect(run.files()).toContain('src/multiply.js');
  expect(git(run.repo, 'rev-parse', `${run.branch}^`)).toBe(git(run.repo, 'rev-parse', 'main'));
  expect(run.asked('sync')).toEqual([]);
});

slow(test)('a file that the user removed stays removed, though the work changed it', async () => {
  const run = await runWhileAmended({}, [write('a.txt', 'a\n'), write('password.txt', 'new\n')], {
    sync: [submit()],
  });
  expect(run.outcome).toBe('green');
  expect(run.files()).not.toContain('password.txt');
});

slow(test)(
  'a conflict in a test is resolved only between its markers, which reach no commit',
  async () => {
    const [ours, theirs] = ['QA', 'user'].map((who) => `test('by ${who}', () => {});\n`);
    const weakened = addTest.replace('add(2, 3), 5', '5, 5');
    const resolve = (text) => [write('test/add.test.js', text), submit()];
    const run = await runWhileAmended(
      { 'test/add.test.js': addTest + theirs },
      [write('a.txt', 'a\n')],
      {
        qa_engineer: resolve(addTest + ours),
        sync: inTurn(
          [submit()],
          resolve(weakened + theirs + ours),
          resolve(addTest + theirs + ours),
        ),
      },
      ['senior_engineer', 'qa_engineer'],
    );
    expect(run.asked('sync')[1].last).toContain('still has conflict markers');
    expect(run.asked('sync')[2].last).toContain('change only what is between');
    expect(run.outcome).toBe('green');
    expect(run.tests.passed).toBe(4);
    expect(git(run.repo, 'log', '--patch', run.branch)).not.toContain('<<<<<<<');
  },
);

slow(test)("a resolution that drops QA's test is red", async () => {
  const [ours, theirs] = ['QA', 'user'].map((who) => `test('by ${who}', () => {});\n`);
  const run = await runWhileAmended(
    { 'test/add.test.js': addTest + theirs },
    [write('a.txt', 'a\n')],
    {
      qa_engineer: [write('test/add.test.js', addTest + ours), submit()],
      sync: inTurn([write('test/add.test.js', addTest + theirs), submit()], [submit()]),
    },
    ['senior_engineer', 'qa_engineer'],
  );
  expect(run.outcome).toBe('red');
});
