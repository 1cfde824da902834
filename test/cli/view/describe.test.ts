import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getCommandName } from '../../../src/cli/view/command-name.ts';
import { describeEnding, describeStatus } from '../../../src/cli/view/describe.ts';
import { toPrintable } from '../../../src/core/printable.ts';
import { packageRoot } from '../../../src/core/paths.ts';
import { counts, execution, statusOf, usageOf } from './support.ts';

const paused = (kind, message, more = {}) =>
  statusOf(1, [], { outcome: 'paused', pause: { kind, key: 'pm_1', message, ...more } });

test.each([
  [paused('failure', 'The key was refused.'), 'troupe retry todo-3f2a'],
  [
    paused('budget', 'The budget of $30 is spent.', { flags: '--budget 62' }),
    'troupe retry todo-3f2a --budget 62',
  ],
  [paused('failing-tests', '2 tests fail.'), 'troupe retry todo-3f2a --fix-failing'],
  [paused('approval', 'Approve the design?'), 'troupe approve todo-3f2a'],
  [paused('question', 'Which database?'), 'troupe answer todo-3f2a "YOUR ANSWER"'],
  [statusOf(1, []), 'troupe resume todo-3f2a'],
])('an unfinished run ends on the command that continues it (%#)', (status, command) => {
  for (const text of [describeEnding(status), describeStatus(status)]) {
    expect(text.split('\n').at(-1)).toBe(command);
    expect(text).toContain(status.pause?.message ?? 'is running');
  }
});

test('an approval says how to read the document and how to reject it', () => {
  const text = describeEnding(paused('approval', 'Approve the design?', { document: 'design' }));
  expect(text).toMatch(/troupe show todo-3f2a design\n.*troupe reject todo-3f2a "WHY"/);
});

test('failing tests can also be allowed', () => {
  expect(describeEnding(paused('failing-tests', '2 tests fail.'))).toContain(
    'troupe retry todo-3f2a --allow-failing\n',
  );
});

test('a status lists each stage by the step id that retry takes, and an unknown price is not shown as free', () => {
  const usage = usageOf(1, null);
  const text = describeStatus(
    statusOf(1, [execution('reviewer_3', 'done', { iteration: 2, verdict: 'APPROVED', usage })], {
      usage,
    }),
  );
  expect(text).toMatch(/✓ reviewer_3 round 2 +12s +1\.5k +\$\? +APPROVED/);
  expect(text).toContain('1 call, 1.5k tokens, price unknown');
});

test('only a review reads as APPROVED', () => {
  const stages = ['test_fix_1', 'deploy_tester_2', 'reviewer_3'].map((key) =>
    execution(key, 'done', { verdict: 'APPROVED' }),
  );
  expect(describeStatus(statusOf(1, stages)).match(/PASSED|APPROVED/g)).toEqual([
    'PASSED',
    'PASSED',
    'APPROVED',
  ]);
});

describe('a delivered branch', () => {
  let repo;
  const identity = {
    GIT_AUTHOR_NAME: 't',
    GIT_AUTHOR_EMAIL: 't@t',
    GIT_COMMITTER_NAME: 't',
    GIT_COMMITTER_EMAIL: 't@t',
  };
  const shell = (command, cwd) =>
    execSync(command, { cwd, encoding: 'utf8', env: { ...process.env, ...identity } });
  const ending = (outcome, reasons = []) =>
    describeEnding(
      statusOf(1, [], {
        outcome,
        reasons,
        repo,
        branch: 'troupe/todo-3f2a',
        commit: '9c1e33aa99',
        tests: counts(20, 1),
      }),
    );

  beforeEach(() => {
    repo = mkdtempSync(join(tmpdir(), "troupe it's $HOME "));
    shell(
      'git init -qb main && git commit -qm base --allow-empty && git switch -qc troupe/todo-3f2a',
      repo,
    );
    shell('echo new > todo.js && git add . && git commit -qm work', repo);
  });
  afterEach(() => rmSync(repo, { recursive: true }));

  test('is reached by commands that work as printed', () => {
    expect(shell(`${/Go to the result +(.*)/.exec(ending('green'))[1]} && ls`)).toBe('todo.js\n');
    shell('git switch -q main', repo);
    expect(shell(/See the change +(.*)/.exec(ending('green'))[1])).toContain('+new');
    expect(ending('green')).toMatch(/Merge it +troupe merge todo-3f2a/);
    shell(/Merge it untested +(.*)/.exec(ending('untested'))[1]);
    expect(existsSync(join(repo, 'todo.js'))).toBe(true);
  });

  test('is not compared with the HEAD of a repository that has no commit', () => {
    shell('git switch -q --orphan empty', repo);
    expect(ending('green')).toMatch(/See the change +troupe show todo-3f2a diff\n +Merge it/);
  });

  test.each([
    ['merged', 'git merge -q'],
    ['deleted', 'git branch -qD'],
  ])('is not offered again once it is %s', (_, command) => {
    shell(`git switch -q main && ${command} troupe/todo-3f2a`, repo);
    expect(ending('green')).not.toMatch(/Merge it|See the change/);
  });

  test('is not offered for merging when red, and its reasons are only text', () => {
    shell('git switch -q main', repo);
    const text = ending('red', ['Failed: \x1b]0;title\x07adds \x1b[31mtwo']);
    expect(text).toMatch(/is red.*\n {2}- Failed: adds two\n\n {2}Tests +20\/21 passed/);
    expect(text).toContain('troupe show todo-3f2a report');
    expect(text).not.toContain('merge');
  });
});

test('the command that is advised is the one that works where troupe was started', () => {
  const script = join(packageRoot, 'scripts', 'start.js');
  const byPnpm = { npm_config_user_agent: 'pnpm/12.31.0', INIT_CWD: packageRoot, PATH: '/usr/bin' };
  expect(getCommandName(byPnpm, '/usr/local/bin/troupe')).toBe('troupe');
  expect(getCommandName(byPnpm, script)).toBe('pnpm start');
  expect(
    getCommandName({ ...byPnpm, PATH: '/home/u/.npm/_npx/1a/node_modules/.bin:/usr/bin' }, script),
  ).toBe('npx -y pnpm start');
  expect(getCommandName({ ...byPnpm, INIT_CWD: '/elsewhere' }, script)).toMatch(
    /^node .*scripts\/start\.js/,
  );
});

test('an install that only npx reaches is advised through npx, but never so that npx would fetch by the bare name', () => {
  const byNpx = { npm_config_user_agent: 'npm/11.0.0' };
  expect(getCommandName(byNpx, '/shop/node_modules/.bin/troupe')).toBe('npx troupe');
  expect(getCommandName({}, '/shop/node_modules/.bin/troupe')).toBe('troupe');
  expect(getCommandName(byNpx, '/home/u/.npm/_npx/1a/node_modules/.bin/troupe')).toMatch(/^node /);
});

test('toPrintable keeps lines, tabs and every script', () => {
  expect(toPrintable('a\r\nb\rc\td\x00\x08\x7f\x85 日本語 👩‍💻 \u202eabc')).toBe(
    'a\nb\nc\td 日本語 👩‍💻 abc',
  );
});
