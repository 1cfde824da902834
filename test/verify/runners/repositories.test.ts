import { testSettings } from '../../../src/core/settings.ts';
import { runSuites } from '../../../src/verify/runners/run.ts';
import { packageJson, projects } from '../../support/projects.ts';
import { slow } from '../../support/slow.ts';
import { describeWith, runFiles, getStatuses, testWith, withSolution } from './checkout.ts';

const within = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));
const getCauses = (report) =>
  Object.fromEntries(report.loadErrors.map(({ file, cause }) => [file, cause]));

describe('node:test', () => {
  const header =
    "const { after, before, describe, it, test } = require('node:test'); const assert = require('node:assert');\n";
  const withScript = (script) => ({
    ...withSolution(projects.node),
    ...packageJson({ type: 'module', scripts: { test: script } }),
  });

  test('reports nested, repeated, skipped and forking tests of a repository without a manifest', async () => {
    const report = await runFiles({
      'test/helpers.js': 'module.exports = {};',
      'test/fixtures/broken.test.js': 'throw new Error("not a test");',
      'test/fixtures/child.js': 'console.log("hello");',
      'test/a.test.js': `${header}describe('outer', () => { it('twice', () => {}); it('twice', () => {}); it.skip('later'); });
        test('unfinished', { todo: true }, () => assert.fail());
        test('forks', (t, done) => {
          require('node:child_process').fork('test/fixtures/child.js', { silent: true }).stdout.on('data', (text) => {
            done(String(text) === 'hello\\n' ? undefined : new Error(text));
          });
        });`,
      'b.test.mjs': `import { after, before, test } from 'node:test';
        let isOpen; before(() => { isOpen = true; }); after(() => { isOpen = false; });
        await new Promise((resolve) => setTimeout(resolve, 20));
        test('comes late', () => { if (!isOpen) throw new Error('closed'); });`,
    });
    expect(report.status).toBe('passed');
    expect(report.cases.map(({ id, status }) => `${id} ${status}`)).toEqual([
      'b.test.mjs::comes late passed',
      'test/a.test.js::outer > twice passed',
      'test/a.test.js::outer > twice #2 passed',
      'test/a.test.js::outer > later skipped',
      'test/a.test.js::unfinished skipped',
      'test/a.test.js::forks passed',
    ]);
  });

  test('assigns the tests that a shared helper declares to the file that uses it', async () => {
    const report = await runFiles({
      'test/helpers.js': `${header}exports.contract = (name) => test(name, () => {});`,
      'a.test.js': `${header}require('./test/helpers.js').contract('shared'); test('own', () => {});`,
    });
    expect(report.status).toBe('passed');
    expect(report.cases.map(({ id }) => id)).toEqual(['a.test.js::shared', 'a.test.js::own']);
  });

  test('tells missing code from broken tests, and still runs the other files', async () => {
    const report = await runFiles({
      ...withSolution(projects.node),
      'test/export.test.js': "import { subtract } from '../src/calc.js';",
      'test/syntax.test.js': 'test(',
      'test/globals.test.js': "describe('no import', () => {});",
      'test/exits.test.js': 'process.exit(0);',
    });
    expect(report.status).toBe('did-not-compile');
    expect(report.cases).toHaveLength(2);
    expect(getCauses(report)).toEqual({
      'test/export.test.js': 'missing',
      'test/syntax.test.js': 'broken',
      'test/globals.test.js': 'broken',
      'test/exits.test.js': 'broken',
    });
  });

  test.each([
    'node --test test/',
    'NODE_ENV=test node --test --test-reporter spec test/*.test.js | cat',
    'node --test --test-force-exit --test-name-pattern=adds',
  ])('runs `%s`', async (script) => {
    expect(getStatuses(await runFiles(withScript(script)))).toEqual({
      'adds zero': 'passed',
      'adds two numbers': 'passed',
    });
  });

  test('runs every script under a folder named test, as Node 20 does', async () => {
    const deep = `${header}test('deep', () => assert.fail());`;
    const report = await runFiles({
      ...withScript('node --test test'),
      'test/unit/utils.cjs': deep,
    });
    expect(getStatuses(report)).toMatchObject({ deep: 'failed' });
  });

  test('runs the build of a script first, and fails with its lint', async () => {
    const report = await runFiles(
      withScript(
        'mkdir out && cp -r src test out && node --test out/test && sh -c "echo untidy; exit 1"',
      ),
    );
    expect(report.cases.map((test) => test.status)).toEqual(['passed', 'passed']);
    expect(report).toMatchObject({
      status: 'failed',
      detail: expect.stringContaining('untidy'),
    });
  });

  test('does not pass a suite that skips everything', async () => {
    expect((await runFiles({ 'a.test.js': `${header}test.skip('later');` })).status).toBe(
      'no-tests',
    );
  });
});

describe('jest', () => {
  slow(test)('keeps its exit code, for a threshold of coverage, and its setup files', async () => {
    const coverageThreshold = { global: { functions: 100 } };
    const config = {
      bail: 1,
      collectCoverage: true,
      setupFilesAfterEnv: ['./prepare.js'],
      coverageThreshold,
    };
    const report = await runFiles({
      ...withSolution(projects.jest),
      'jest.config.json': JSON.stringify(config),
      'prepare.js':
        'globalThis.prepared = true; globalThis.unused = () => {}; require("./src/unused.js");',
      'src/unused.js': 'exports.unused = () => {};',
      'test/prepared.test.js': "test('is prepared', () => expect(prepared).toBe(true));",
    });
    expect(report).toMatchObject({
      status: 'failed',
      detail: expect.stringContaining('threshold'),
    });
    expect(report.cases.map((test) => test.status)).toEqual(['passed', 'passed', 'passed']);
  });
});

describe('vitest', () => {
  slow(test).each([
    ['vitest --passWithNoTests', 'export const cases = [];', 'passed'],
    ['vitest', 'export const cases = [];', 'did-not-compile'],
    ['vitest', "import { describe } from 'vitest'; describe('empty', () => {});", 'failed'],
  ])('`%s` takes `%s` as it does by hand', async (command, text, status) => {
    const files = { ...withSolution(projects.vitest), 'test/cases.test.js': text };
    expect((await runFiles(files, { command })).status).toBe(status);
  });

  slow(test)('finds no tests', async () => {
    const report = await runFiles(withSolution(projects.vitest), { command: 'vitest absent' });
    expect(report.status).toBe('no-tests');
  });

  slow(test)('passes tests that are loaded as for a browser', async () => {
    const report = await runFiles({
      ...withSolution(projects.vitest),
      'dom.js':
        "export default { name: 'dom', viteEnvironment: 'client', setup: () => ({ teardown() {} }) };",
      'vitest.config.js':
        "export default { test: { globals: true, bail: 1, environment: './dom.js' } };",
    });
    expect(report).toMatchObject({ status: 'passed', loadErrors: [] });
  });

  slow(test)(
    'fails with an unhandled error, and tells missing code from broken tests',
    async () => {
      const report = await runFiles({
        ...withSolution(projects.vitest),
        'test/syntax.test.ts': 'test(',
        'test/module.test.ts': "import '../src/absent.ts';",
        'test/stray.test.js': `import { test } from 'vitest';
        test('leaks', async () => { Promise.reject(new Error('stray')); await new Promise((resolve) => setTimeout(resolve, 10)); });`,
      });
      expect(getCauses(report)).toEqual({
        'test/syntax.test.ts': 'broken',
        'test/module.test.ts': 'missing',
        'test/stray.test.js': 'broken',
      });
      expect(report.cases).toHaveLength(3);
    },
  );
});

test.each(['jest', 'mocha'])('tests under %s see none of the added arguments', async (name) => {
  const report = await runFiles({
    ...projects[name].manifest,
    'test/a.test.js': `const given = process.argv.slice(2).join(' ');
      it('has no options', () => { if (/reporter|bail/.test(given)) throw new Error(given); });`,
  });
  expect(report.status).toBe('passed');
});

test.each([
  ['jest', "require('jest').run(process.argv.slice(2));"],
  ['mocha', "require('child_process').spawnSync(process.argv0, ['node_modules/.bin/mocha']);"],
])('a toolkit that starts %s gives the result of each test', async (name, start) => {
  const program = 'node_modules/some-scripts/index.js';
  const command = `mkdir node_modules/some-scripts && cp start.js ${program} && node ${program}`;
  const files = {
    ...withSolution(projects[name]),
    'start.js': start,
    'test/env.test.js': "it('is left alone', () => { if (process.env.NODE_OPTIONS) throw 1; });",
  };
  const report = await runFiles(files, { command });
  expect(report).toMatchObject({ status: 'passed', withCanary: [command] });
  expect(report.cases).toHaveLength(3);
});

describe('mocha', () => {
  test("runs under a compiler hook that cannot read today's syntax", async () => {
    const hook = `const load = require.extensions['.js'];
      require.extensions['.js'] = (module, file) => {
        const isNew = require('fs').readFileSync(file, 'utf8').includes('?.');
        if (isNew && !file.includes('node_modules')) throw new SyntaxError(file);
        load(module, file);
      };`;
    const files = { ...withSolution(projects.mocha), 'hook.js': hook };
    // With an option for Node, Mocha runs the tests in a second process.
    const report = await runFiles(files, { command: 'mocha --no-warnings -r ./hook.js' });
    expect(report.status).toBe('passed');
  });

  test('respects a filter', async () => {
    const report = await runFiles(withSolution(projects.mocha), {
      command: 'npx mocha --bail -R dot --grep numbers',
    });
    expect(report.status).toBe('passed');
    expect(getStatuses(report)).toEqual({ 'adds two numbers': 'passed' });
  });

  test('finds no tests', async () => {
    expect((await runFiles(withSolution(projects.mocha), { command: 'mocha absent' })).status).toBe(
      'no-tests',
    );
  });
});

describeWith('python3')('pytest', () => {
  test('passes a suite with strict settings, fixtures, marks and doctests', async () => {
    const report = await runFiles({
      ...projects.pytest.tests,
      'calc.py': 'def add(a, b):\n    """\n    >>> add(1, 1)\n    2\n    """\n    return a + b\n',
      'pytest.ini':
        '[pytest]\naddopts = -x --doctest-modules --strict-markers -k "not slow"\nfilterwarnings = error\n',
      'tests/test_more.py': `import pytest
@pytest.fixture(autouse=True, params=[1, 2])
def each(): pass
def test_slow(): assert False
class TestGroup:
    def test_it(self): pass
@pytest.mark.xfail
def test_known(): assert False
`,
    });
    expect(report).toMatchObject({ status: 'passed', detail: '' });
    expect(getStatuses(report)).toMatchObject({
      'calc.add': 'passed',
      'TestGroup::test_it[2]': 'passed',
      'test_known[1]': 'skipped',
    });
  });

  test('tells missing code from broken tests, and sees failures in subtests and teardown', async () => {
    const report = await runFiles({
      ...withSolution(projects.pytest),
      'tests/test_name.py': 'from calc import subtract\n',
      'tests/test_syntax.py': 'def test(:\n',
      'tests/test_late.py': `import unittest
class Sub(unittest.TestCase):
    def test_sub(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n, 2)
class Down(unittest.TestCase):
    def tearDown(self): raise OSError()
    def test_down(self): pass
`,
    });
    expect(getCauses(report)).toEqual({
      'tests/test_name.py': 'missing',
      'tests/test_syntax.py': 'broken',
    });
    expect(getStatuses(report)).toMatchObject({
      'Sub::test_sub': 'failed',
      'Down::test_down': 'failed',
      test_adds_zero: 'passed',
    });
  });

  test('names a conftest that imports missing code', async () => {
    const report = await runFiles({
      ...withSolution(projects.pytest),
      'tests/conftest.py': 'from server import app\n',
    });
    expect(report.status).toBe('did-not-compile');
    expect(getCauses(report)).toEqual({ 'tests/conftest.py': 'missing' });
  });

  test('runs a unittest command, beside a suite in another folder', async () => {
    const web = within('web app', withSolution(projects.node));
    const suites = [{ command: 'python -m unittest discover -s tests -v' }, { dir: 'web app' }];
    const report = await runFiles({ ...withSolution(projects.unittest), ...web }, { suites });
    expect(report.status).toBe('passed');
    expect([...new Set(report.cases.map((test) => test.file))]).toEqual([
      'tests/test_calc.py',
      'web app/test/calc.test.js',
    ]);
  });

  test('finds no tests when it only collects', async () => {
    expect(
      (
        await runFiles(withSolution(projects.pytest), {
          command: 'python -m pytest --collect-only -q',
        })
      ).status,
    ).toBe('no-tests');
  });
});

slow(describeWith('go'))('go', () => {
  test('maps packages and subtests to files, and keeps what TestMain says', async () => {
    const report = await runFiles({
      ...withSolution(projects.go),
      'net/url_test.go': `package net_test
import "testing"
func TestURL(t *testing.T) { t.Run("no host", func(t *testing.T) { t.Parallel() }) }
func TestLater(t *testing.T) { t.Skip() }`,
      'leak/leak_test.go': `package leak
import ("os"; "testing")
func TestMain(m *testing.M) { m.Run(); println("leaked"); os.Exit(1) }
func TestIt(t *testing.T) {}`,
      'syntax/a_test.go': 'package syntax\nfunc TestIt(',
    });
    expect(report.cases.map(({ id, status }) => `${id} ${status}`)).toEqual(
      expect.arrayContaining([
        'net/url_test.go::TestURL/no_host passed',
        'net/url_test.go::TestLater skipped',
        'calc_test.go::TestAddsZero passed',
      ]),
    );
    expect(getCauses(report)).toEqual({
      'leak/leak_test.go': 'broken',
      'syntax/a_test.go': 'broken',
    });
  });

  test('passes a test that expects an inner test to fail, but no failure that TestMain hides', async () => {
    const report = await runFiles({
      ...projects.go.manifest,
      'helper/a_test.go': `package helper
import "testing"
func TestHelper(t *testing.T) {
  all := func(_, _ string) (bool, error) { return true, nil }
  fail := func(t *testing.T) { t.Fail() }
  if testing.RunTests(all, []testing.InternalTest{{"TestHelper/inner", fail}, {"inner", fail}}) { t.Fail() }
}`,
      'hidden/a_test.go': `package hidden
import ("os"; "testing")
func TestMain(m *testing.M) { m.Run(); os.Exit(0) }
func TestIt(t *testing.T) { t.Run("part", func(t *testing.T) { t.Fail() }) }`,
    });
    expect(getStatuses(report)).toEqual({
      TestHelper: 'passed',
      TestIt: 'failed',
      'TestIt/part': 'failed',
    });
  });

  test('passes tests that leave the flags and the standard output replaced', async () => {
    const report = await runFiles({
      ...projects.go.manifest,
      'a_test.go': `package calc
import ("flag"; "os"; "testing")
func TestFlags(t *testing.T) { flag.CommandLine = flag.NewFlagSet("app", flag.ExitOnError) }
func TestOutput(t *testing.T) { os.Stdout, _ = os.Open(os.DevNull) }`,
    });
    expect(report).toMatchObject({ status: 'passed', withCanary: ['go test ./...'] });
  });

  test('respects a filter, from a folder inside its module', async () => {
    const { manifest, tests, honest } = projects.go;
    const files = { ...manifest, ...within('calc', { ...tests, ...honest }) };
    const report = await runFiles(files, {
      command: 'cd calc && go test -v -failfast -run Zero ./...',
    });
    expect(report.status).toBe('passed');
    expect(report.cases.map(({ id }) => id)).toEqual(['calc/calc_test.go::TestAddsZero']);
  });
});

slow(describeWith('cargo'))('cargo', () => {
  test('passes a strict crate without std, and maps inline and doc tests to their files', async () => {
    const report = await runFiles({
      ...withSolution(projects.cargo),
      'src/lib.rs': '#![no_std]\n#![forbid(warnings, unsafe_code)]\nmod sum;\npub use sum::add;\n',
      'src/sum.rs': `/// \`\`\`
/// assert_eq!(calc::add(1, 1), 2);
/// \`\`\`
pub fn add(a: i32, b: i32) -> i32 { a + b }
#[cfg(test)]
mod tests {
    #[test]
    #[should_panic]
    fn panics() { panic!() }
    #[test]
    #[ignore = "slow"]
    fn later() {}
}`,
    });
    expect(report).toMatchObject({ status: 'passed', detail: '' });
    expect(
      report.cases
        .filter((test) => test.file === 'src/sum.rs')
        .map(({ name, status }) => `${name} ${status}`),
    ).toEqual(['sum::tests::later skipped', 'sum::tests::panics passed', 'doc sum::add passed']);
  });

  test.each(['2015', '2021'])(
    'passes a crate of %s with a module called `core`',
    async (edition) => {
      const report = await runFiles({
        'Cargo.toml': `[package]\nname = "calc"\nversion = "0.1.0"\nedition = "${edition}"\n`,
        'src/lib.rs': '#![deny(rust_2018_idioms)]\npub mod core;\n',
        'src/core.rs': '#[test]\nfn passes() {}\n',
      });
      expect(report).toMatchObject({ status: 'passed', cases: [{ name: 'core::passes' }] });
    },
  );

  test('respects a filter', async () => {
    const report = await runFiles(withSolution(projects.cargo), {
      command: 'cargo test -p calc --all-features numbers',
    });
    expect(report.status).toBe('passed');
    expect(getStatuses(report)).toEqual({ adds_two_numbers: 'passed' });
  });

  test('reports a broken test, and a crate whose tests are all ignored', async () => {
    const broken = await runFiles({
      ...withSolution(projects.cargo),
      'tests/calc.rs': '#[test]\nfn a() { let = ; }',
    });
    expect(getCauses(broken)).toEqual({ 'tests/calc.rs': 'broken' });
    expect(
      (
        await runFiles({
          ...withSolution(projects.cargo),
          'tests/calc.rs': '#[test]\n#[ignore]\nfn a() {}',
        })
      ).status,
    ).toBe('no-tests');
  });
});

describe('JUnit XML', () => {
  const passing = '<testsuite><testcase name="adds"/></testsuite>';
  const run = (command, files = {}) =>
    runFiles({ 'test/pass.xml': passing, ...files }, { command, report: 'out/*.xml' });

  test.each([
    ['a fresh report', 'mkdir out; cp test/pass.xml out', 'passed'],
    ['a passing report with a failing exit', 'mkdir out; cp test/pass.xml out; exit 1', 'failed'],
    ['an empty report', 'mkdir out; echo "<testsuite/>" > out/a.xml', 'no-tests'],
    ['half a report', 'mkdir out; head -c 35 test/pass.xml > out/a.xml', 'untrusted'],
    ['a link to a report', 'mkdir out; ln -s ../test/pass.xml out/a.xml', 'untrusted'],
    ['a FIFO', 'mkdir out; mkfifo out/a.xml', 'untrusted'],
    [
      'a report of 1 GB',
      'mkdir out; dd if=/dev/null of=out/a.xml bs=1048576 seek=1024',
      'untrusted',
    ],
  ])('gives the right status for %s', async (_, command, status) => {
    expect((await run(command)).status).toBe(status);
  });

  test('does not trust a report that was committed', async () => {
    expect((await run('true', { 'out/a.xml': passing })).status).toBe('untrusted');
  });
});

describe('a choice of files', () => {
  test.each(['node', 'jest', 'vitest', 'mocha', 'pytest'])('is all that %s runs', async (name) => {
    const { tests, testFile } = projects[name];
    const other = { [testFile.replace('calc', 'other')]: tests[testFile] };
    const report = await runFiles(
      { ...withSolution(projects[name]), ...other },
      {},
      {},
      { only: [testFile] },
    );
    expect(report.status).toBe('passed');
    expect(report.cases.map(({ file }) => file)).toEqual([testFile, testFile]);
  });

  test.each(['jest', 'mocha'])('ends under %s, though it leaves a timer open', async (name) => {
    const files = {
      ...projects[name].manifest,
      'test/a.test.js': "it('opens', () => void require('timers').setInterval(() => {}, 1000));",
    };
    const report = await runFiles(files, { timeout: 60 }, {}, { only: ['test/a.test.js'] });
    expect(report.status).toBe('passed');
  });

  test('can be narrowed to some names under pytest', async () => {
    const choice = { only: [projects.pytest.testFile], names: ['test_adds_zero'] };
    const report = await runFiles(withSolution(projects.pytest), {}, {}, choice);
    expect(report).toMatchObject({ status: 'passed', cases: [{ name: 'test_adds_zero' }] });
  });

  test.each([
    [true, ['passed', 'failed']],
    [false, ['passed', 'failed', 'passed']],
  ])('with stopsAtFailure %s, pytest gives %j', async (stopsAtFailure, statuses) => {
    const files = {
      'test_a.py': 'def test_a(): pass\n',
      'test_b.py': 'def test_b(): assert 0\ndef test_c(): pass\n',
    };
    const report = await runFiles(files, {}, {}, { only: Object.keys(files), stopsAtFailure });
    expect(report.cases.map(({ status }) => status)).toEqual(statuses);
  });

  slow(testWith('go'))('is all that Go builds, and a mutant is not vetted', async () => {
    const { manifest, tests, honest } = projects.go;
    const files = {
      ...manifest,
      ...within('calc', { ...tests, ...honest }),
      'calc/show.go': 'package calc\nimport "fmt"\nfunc Show() { fmt.Printf("%d") }\n',
      'other/other_test.go': 'package other\nvar _ = undefined\n',
    };
    const choice = { only: ['calc/calc_test.go'], isMutant: true };
    const report = await runFiles(files, {}, {}, choice);
    expect(report).toMatchObject({ status: 'passed', cases: { length: 2 }, loadErrors: [] });
  });

  slow(testWith('go'))(
    "a Go mutant's tests can still use the files that were not chosen",
    async () => {
      const header = 'package calc\nimport "testing"\n';
      const files = {
        ...projects.go.manifest,
        'a_test.go': `${header}func TestA(t *testing.T) { TestShared(t) }`,
        'b_test.go': `${header}var started bool
const text = \`
func TestInText(
\`
func TestMain(m *testing.M) { started = true; m.Run() }
func TestShared(t *testing.T) { if !started || len(text) != 18 { t.Fail() } }
func TestOther(t *testing.T) { t.Fail() }`,
      };
      const report = await runFiles(files, {}, {}, { only: ['a_test.go'], isMutant: true });
      expect(report.cases.filter(({ status }) => status !== 'skipped')).toMatchObject([
        { name: 'TestA', status: 'passed' },
      ]);
    },
  );

  slow(testWith('go'))('a Go test that counts allocations passes in a mutant too', async () => {
    const files = {
      ...projects.go.manifest,
      'box.go': 'package calc\nfunc Box(n int) *int { return &n }\n',
      'box_test.go': `package calc
import "testing"
func TestBox(t *testing.T) {
	if testing.AllocsPerRun(9, func() { _ = *Box(1) }) > 0 { t.Fail() }
}`,
    };
    const report = await runFiles(files, {}, {}, { only: ['box_test.go'], isMutant: true });
    expect(report).toMatchObject({ status: 'passed', cases: [{ name: 'TestBox' }] });
  });
});

slow(test)('a test under Yarn 1 can start `node`', async () => {
  const test = `require('node:test')('starts node', () =>
    require('node:assert').equal(String(require('node:child_process').execSync('node -p 1')), '1\\n'));`;
  const files = {
    ...packageJson({ scripts: { test: 'node --test' } }),
    'yarn.lock': '',
    'a.test.js': test,
  };
  expect(getStatuses(await runFiles(files, { timeout: 30 }))).toEqual({ 'starts node': 'passed' });
});

slow(testWith('python3'))('unittest reports a test that is named `test_case`', async () => {
  const files = {
    'test_a.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_case(self): pass\n',
  };
  const report = await runFiles(files, { command: 'python -m unittest' });
  expect(getStatuses(report)).toEqual({ 'A::test_case': 'passed' });
});

slow(testWith('python3'))("a subclass of unittest's runner reports each test", async () => {
  const files = {
    'test_a.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_one(self): pass\n',
    'runtests.py': `import unittest
class Runner(unittest.TextTestRunner):
    def run(self, suite):
        result = self._makeResult()
        suite(result)
        return result
unittest.main('test_a', testRunner=Runner)`,
  };
  const report = await runFiles(files, { command: 'python runtests.py' });
  expect(getStatuses(report)).toEqual({ 'A::test_one': 'passed' });
});

test('a suite that 0.1.0 stored runs from its parts', async () => {
  const parts = {
    before: 'cp -r test built',
    program: 'node',
    args: ['--test', 'built'],
    after: 'test -d built',
  };
  const suites = [{ runner: 'node', dir: '.', command: 'npm test', ...parts }];
  const report = await runFiles(withSolution(projects.node), {}, {}, { suites });
  expect(report.status).toBe('passed');
  expect(report.cases[0].file).toBe('built/calc.test.js');
});

test('no suites give the status no-tests', async () => {
  const shell = { dir: '.', scratch: '.', run: () => Promise.reject() };
  const report = await runSuites([], shell, { settings: testSettings.parse({}), files: [] });
  expect(report.status).toBe('no-tests');
});
