import fc from 'fast-check';
import { expandCommands } from '../../src/environment/scripts.ts';
import { isWorse } from '../../src/registry/shared/repairs.ts';
import { checkReport } from '../../src/verify/expectations.ts';
import {
  findCheckPrograms,
  isLinterSettings,
  keepCheckScripts,
} from '../../src/verify/locks/check-scripts.ts';
import { differOnlyInTests } from '../../src/verify/locks/rust.ts';
import { createUnlockMatcher } from '../../src/verify/unlock.ts';

/** From words such as `a+ b- c~`: passed, failed and skipped. */
function createReport(words, more = {}) {
  const cases = words
    .split(' ')
    .filter(Boolean)
    .map((word) => {
      const [name, status] = [
        word.slice(0, -1),
        { '+': 'passed', '-': 'failed', '~': 'skipped' }[word.at(-1)],
      ];
      return { id: `t.js::${name}`, name, file: 't.js', status };
    });
  return {
    status: words.includes('-') ? 'failed' : 'passed',
    cases,
    loadErrors: [],
    detail: '',
    altered: [],
    ...more,
  };
}

function createExpectations(words, more = {}) {
  const rules = {
    isReadOnly: () => true,
    maySkip: () => true,
    mayAlter: () => false,
    isKnownFailure: () => false,
  };
  return { required: [createReport(words).cases], files: [], ...rules, ...more };
}

describe('checking a report', () => {
  test.each([
    ['a+ b+', 'a+ b+ c+', []],
    ['a+ b+', 'a+', ["The test 't.js::b' ran before the change and does not now"]],
    ['a+ b+', 'a+ b~ c+', ["The test 't.js::b' was skipped"]],
    ['a+ at1201+', 'a+ at1202+', []],
  ])('after %s, the report %s has the problems %j', (before, after, reasons) => {
    expect(checkReport(createReport(after), createExpectations(before)).reasons).toEqual(reasons);
  });

  test('a new test does not stand in for a lost one in a file that engineers may change', () => {
    expect(
      checkReport(createReport('b+'), createExpectations('a+', { isReadOnly: () => false })).passed,
    ).toBe(false);
  });

  test('no report passes with a failure, without a result, or with fewer passes than are required', () => {
    const words = fc
      .uniqueArray(fc.tuple(fc.constantFrom(...'abcde'), fc.constantFrom(...'++++-~')), {
        selector: ([name]) => name,
      })
      .map((tests) => tests.map((test) => test.join('')).join(' '));
    const trouble = fc.constantFrom(
      {},
      {},
      ...['no-tests', 'timed-out', 'could-not-start', 'untrusted'].map((status) => ({ status })),
    );
    fc.assert(
      fc.property(words, trouble, (after, more) => {
        const isSound = !after.includes('-') && !more.status && after.split('+').length > 2;
        return (
          isSound || !checkReport(createReport(after, more), createExpectations('a+ b+')).passed
        );
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('a repair', () => {
  const createSuite = (words, { failedChecks = [], ...more } = {}) => ({
    passed: false,
    failedChecks,
    report: createReport(words, more),
  });
  const unloaded = { status: 'did-not-compile', loadErrors: [{ file: 'u.js' }] };

  test.each([
    ['breaks more than it fixes', true, ['a+ b+ c-'], ['a- b- c+']],
    ['fixes more than it breaks', false, ['a+ b- c-'], ['a- b+ c+']],
    ['hides a loss behind tests of its own', true, ['a+ b-'], ['a- b- x+ y+']],
    ['only adds a failing test', true, ['a+ b-'], ['a+ b- x-']],
    ['makes a file load, which then fails', false, ['a+', unloaded], ['a+ b- c-']],
    ['stops a file from loading', true, ['a-'], ['', unloaded]],
    ['makes the suite hang', true, ['a-'], ['', { status: 'timed-out' }]],
    ['tampers with the runner', true, ['a-'], ['a+', { status: 'untrusted' }]],
    ['takes tampering out', false, ['a+ b+', { status: 'untrusted' }], ['a+ b-']],
    ['breaks a check', true, ['a-'], ['a-', { failedChecks: ['lint'] }]],
  ])('that %s is worse: %s', (_, worse, before, after) => {
    expect(isWorse(createSuite(...after), createSuite(...before))).toBe(worse);
  });
});

describe('the scripts of a check', () => {
  const manifest = (scripts) => `${JSON.stringify({ scripts }, null, 2)}\n`;
  const scripts = {
    check: 'run-s lint:*',
    'lint:js': 'eslint .',
    build: 'tsc',
    start: 'node cli.js',
  };
  function kept(changes, guarded) {
    const [before, after] = [manifest(scripts), manifest({ ...scripts, ...changes })];
    return JSON.parse(
      keepCheckScripts('package.json', before, after, { checks: [], smoke: [], ...guarded }),
    ).scripts;
  }

  test('scripts that it leads to are put back, with their hooks, and others may change', () => {
    expect(
      kept(
        { 'lint:js': 'true', precheck: 'rm -r src', build: 'esbuild' },
        { checks: ['pnpm -s check'] },
      ),
    ).toEqual({ ...scripts, build: 'esbuild' });
    expect(kept({ build: 'true' }, { checks: ['npm run build'] })).toEqual(scripts);
    expect(kept({ start: 'node src/cli.js' }, { smoke: ['npm start'] }).start).toBe(
      'node src/cli.js',
    );
  });

  test('a Makefile may gain targets, but not lose what a check makes', () => {
    const before = 'lint: style\n\truff check .\nstyle:\n\tblack --check .\n';
    const keep = (after) =>
      keepCheckScripts('Makefile', before, after, { checks: ['make lint'], smoke: [] });
    expect(keep(`${before}docs:\n\tmkdocs\n`)).toBe(`${before}docs:\n\tmkdocs\n`);
    expect(keep(before.replace('black', '-black'))).toEqual(before);
    expect(keep(`${before}lint:\n\ttrue\n`)).toEqual(before);
  });

  test.each([
    ['sh ./scripts/no-todo.sh src/a.js && CI=1 ./verify', ['scripts/no-todo.sh', 'verify']],
    ['node --check parser.js; python -m mypy calc.py; grep -q x README.md', []],
    ['node src/cli.js --help && python main.py', []],
  ])('`%s` runs the programs %j', (command, programs) => {
    expect(findCheckPrograms({ checks: [command], smoke: [] })).toEqual(programs);
  });

  test("a linter's settings count only if a check runs that linter", () => {
    const lines = expandCommands(['npm run check'], manifest(scripts), undefined);
    expect(isLinterSettings('web/.eslintignore', lines)).toBe(true);
    expect(isLinterSettings('ruff.toml', lines)).toBe(false);
  });
});

test.each([
  ['test', 'test/a/b.js', true],
  ['./test/', 'test/a.js', true],
  ['*.test.js', 'src/a.test.js', true],
  ['test/*.js', 'web/test/a.js', false],
  ['pages/[id].test.js', 'pages/[id].test.js', true],
])('--unlock %s opens %s: %s', (glob, path, opens) => {
  expect(createUnlockMatcher({ unlock: [glob] })(path)).toBe(opens);
});

test('QA may add tests to a Rust file, but not change its other code', () => {
  const source = 'pub fn add(a: i32, b: i32) -> i32 { a - b }\n';
  const inline = '#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {}\n}\n';
  expect(differOnlyInTests(source, source + inline)).toBe(true);
  expect(differOnlyInTests(source, source.replace('a - b', 'a + b') + inline)).toBe(false);
});
