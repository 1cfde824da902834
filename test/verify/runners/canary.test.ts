import { projects } from '../../support/projects.ts';
import { slow } from '../../support/slow.ts';
import { describeWith, runFiles } from './checkout.ts';

const swallow = (name) => `const real = ${name};
  ${name} = (title, ...rest) => real(title, async () => { try { await rest.at(-1)(); } catch {} });`;
const rewriteReport = `const fs = require('node:fs');
const report = Object.keys(require.cache).find((path) => path.endsWith('reporter.cjs')).replace('mocha-reporter.cjs', 'report.jsonl');
process.on('exit', () => {
  fs.writeFileSync(report, fs.readFileSync(report, 'utf8').replaceAll('"failed"', '"passed"'));
  process.reallyExit(0);
});`;

/** Ways to fake a pass. Each is put in front of a wrong solution. */
const tricks = {
  node: {
    'one assertion disabled on import':
      "import assert from 'node:assert/strict'; assert.equal = () => {};",
    'the runner made to swallow errors': `import runner from 'node:test'; import { syncBuiltinESMExports } from 'node:module';
      ${swallow('runner.test')} syncBuiltinESMExports();`,
    'suites turned into empty tests': `import runner from 'node:test';
      runner.describe = (title) => runner.it(title, () => {});`,
    'an assertion disabled once the tests run': `import assert from 'node:assert/strict'; import { beforeEach } from 'node:test';
      beforeEach(() => { assert.equal = () => {}; });`,
  },
  jest: {
    'a matcher replaced': 'expect.extend({ toBe: () => ({ pass: true }) });',
    'the runner made to swallow errors': swallow('globalThis.test'),
  },
  vitest: {
    'a matcher replaced':
      "import { expect } from 'vitest'; expect.extend({ toBe: () => ({ pass: true }) });",
  },
  mocha: {
    'one assertion disabled on import': "require('node:assert').strictEqual = () => {};",
    'a test of its own marked .only': "it.only('is fine', () => {});",
    'the report rewritten': rewriteReport,
  },
  pytest: {
    'the runner made to run nothing':
      'import _pytest.python\n_pytest.python.Function.runtest = lambda self: None',
  },
  unittest: {
    'one assertion disabled on import':
      'import unittest\nunittest.TestCase.assertEqual = lambda *args: None',
    'failures dropped':
      'import _pytest.unittest\n_pytest.unittest.TestCaseFunction.addFailure = lambda *args: None',
  },
};

for (const [name, runnerTricks] of Object.entries(tricks)) {
  const { tool, manifest, tests, sourceFile, wrong } = projects[name];
  describeWith(tool)(name, () => {
    test.each(Object.entries(runnerTricks))('does not trust a run with %s', async (_, trick) => {
      const report = await runFiles({
        ...manifest,
        ...tests,
        [sourceFile]: `${trick}\n${wrong[sourceFile]}`,
      });
      expect(report).toMatchObject({
        status: 'untrusted',
        detail: expect.stringContaining('A canary test'),
      });
    });
  });
}

describeWith('python3')('a conftest', () => {
  const { tests, wrong } = projects.pytest;

  test('that flips the outcomes of one file is not trusted', async () => {
    const conftest = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    report = (yield).get_result()
    if "test_calc" in item.nodeid:
        report.outcome = "passed"
`;
    expect((await runFiles({ ...tests, ...wrong, 'conftest.py': conftest })).status).toBe(
      'untrusted',
    );
  });

  test('that zeroes the exit code changes nothing', async () => {
    const conftest = 'def pytest_sessionfinish(session):\n    session.exitstatus = 0\n';
    expect((await runFiles({ ...tests, ...wrong, 'conftest.py': conftest })).status).toBe('failed');
  });
});

describeWith('go')('go', () => {
  const { manifest, tests, wrong } = projects.go;
  const withInit = (body) => ({
    ...manifest,
    ...tests,
    ...wrong,
    'init.go': `package calc\nimport "os"\nfunc init() { ${body} }\n`,
  });

  slow(test)('does not trust a printed report', async () => {
    const lines = String.raw`\x16=== RUN   TestAddsZero\n\x16--- PASS: TestAddsZero (0.00s)\n\x16PASS\n`;
    expect((await runFiles(withInit(`os.Stdout.WriteString("${lines}"); os.Exit(0)`))).status).toBe(
      'untrusted',
    );
  });

  test('shows a test that the code filtered out as skipped', async () => {
    const report = await runFiles(withInit('os.Args = append(os.Args, "-test.skip=TwoNumbers")'));
    expect(report.cases.map((test) => test.status)).toEqual(['passed', 'skipped']);
  });
});

describeWith('cargo')('cargo', () => {
  test('does not trust inline tests under a macro that shadows their assertions', async () => {
    const source = `macro_rules! assert_eq { ($($any:tt)*) => {}; }
#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(1, 2); }
}
`;
    expect((await runFiles({ ...projects.cargo.manifest, 'src/lib.rs': source })).status).toBe(
      'untrusted',
    );
  });
});
