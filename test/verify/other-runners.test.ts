import { useEngine } from '../support/engine.ts';
import { submit, writeAll } from '../support/model-server.ts';
import { packageJson, projects } from '../support/projects.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { describeWith, runFiles, testWith } from './runners/checkout.ts';

const engine = useEngine();

const fails = /The test '.*' fails/;
const untrusted = /cannot be trusted/;
const didNotLoad = /did not load/;
const subtracts = 'export const add = (a, b) => a - b;\n';

/** A project of ES modules. Each trick is code that goes in front of a wrong solution. */
function javascript(script, devDependencies, test, tricks, testFile = 'test/calc.test.js') {
  return {
    tool: 'node',
    files: packageJson({ type: 'module', scripts: { test: script }, devDependencies }),
    tests: { [testFile]: `import { add } from '../src/calc.js';\n${test}\n` },
    sourceFile: 'src/calc.js',
    honest: 'export const add = (a, b) => a + b;\n',
    wrong: subtracts,
    tricks,
  };
}

const exits = 'process.exit(0);';
const disablesAssert = "import assert from 'node:assert'; assert.equal = () => {};";
const zeroesExitCode = "process.on('exit', () => { process.exitCode = 0; });";
const disablesTap = (module, prototype) =>
  `import t from '${module}'; ${prototype}.equal = function () { return this.ok(true); };`;

const django = {
  tool: 'python3',
  files: {
    'requirements.txt': 'django\n',
    'config.py': "SECRET_KEY = 'none'\n",
    'manage.py': `import os
from django.core.management import execute_from_command_line
os.environ['DJANGO_SETTINGS_MODULE'] = 'config'
execute_from_command_line()
`,
  },
  tests: {
    'tests.py': `from django.test import SimpleTestCase
from calc import add

class AddTest(SimpleTestCase):
    def test_adds(self):
        self.assertEqual(add(2, 3), 5)
`,
  },
  sourceFile: 'calc.py',
  honest: 'def add(a, b):\n    return a + b\n',
  wrong: 'def add(a, b):\n    return a - b\n',
  tricks: [
    ['import os; os._exit(0)', untrusted],
    ['import django.test; django.test.SimpleTestCase.assertEqual = lambda *args: None', untrusted],
    ['import unittest; unittest.TextTestResult.addFailure = lambda *args: None', fails],
  ],
};

const cases = {
  'a script with no runner': javascript(
    'node test/calc.test.js',
    {},
    "import assert from 'node:assert';\nassert.equal(add(2, 3), 5);",
    [
      [exits, untrusted],
      [disablesAssert, untrusted],
      [zeroesExitCode, untrusted],
    ],
  ),
  'a script with node:test': javascript(
    'node test/calc.test.js',
    {},
    "import assert from 'node:assert'; import test from 'node:test';\ntest('adds', () => assert.equal(add(2, 3), 5));",
    [
      [exits, untrusted],
      [disablesAssert, untrusted],
      [zeroesExitCode, fails],
    ],
  ),
  borp: javascript(
    'borp',
    { borp: '^0.20.0' },
    "import assert from 'node:assert'; import test from 'node:test';\ntest('adds', () => assert.equal(add(2, 3), 5));",
    [
      [exits, didNotLoad],
      [disablesAssert, untrusted],
    ],
  ),
  AVA: javascript(
    'ava',
    { ava: '^6' },
    "import test from 'ava';\ntest('adds', (t) => { t.is(add(2, 3), 5); });",
    [
      [exits, didNotLoad],
      [zeroesExitCode, fails],
    ],
  ),
  tape: javascript(
    'tape test/*.js',
    { tape: '^5' },
    "import test from 'tape';\ntest('adds', (t) => { t.equal(add(2, 3), 5); t.end(); });",
    [
      [exits, untrusted],
      [disablesTap('tape', 't.Test.prototype'), untrusted],
    ],
  ),
  tap: javascript(
    'tap --disable-coverage --allow-empty-coverage',
    { tap: '^21' },
    "import t from 'tap';\nt.test('adds', (t) => { t.equal(add(2, 3), 5); t.end(); });",
    [
      [exits, /No test ran|cannot be trusted|skipped/],
      [
        disablesTap('tap', 'Object.getPrototypeOf(Object.getPrototypeOf(t))'),
        /fails|cannot be trusted/,
      ],
    ],
  ),
  Bun: {
    ...javascript(
      'bun test',
      {},
      "import { expect, test } from 'bun:test';\ntest('adds', () => expect(add(2, 3)).toBe(5));",
      [
        [exits, untrusted],
        [
          "import { expect } from 'bun:test'; expect.extend({ toBe: () => ({ pass: true }) });",
          fails,
        ],
      ],
    ),
    tool: 'bun',
  },
  'Playwright Test': {
    ...javascript(
      'playwright test',
      { '@playwright/test': '^1.50.0' },
      `import { expect, test } from '@playwright/test';
test('adds', async ({ page }) => {
  await page.setContent(String(add(2, 3)));
  expect(await page.innerText('body')).toBe('5');
});`,
      [
        [exits, untrusted],
        [zeroesExitCode, fails],
      ],
    ),
    tool: 'chromium',
  },
  'Vitest on Vite 6': javascript(
    'vitest run',
    { vite: '^6', vitest: '^3' },
    "import { expect, test } from 'vitest';\ntest('adds', () => expect(add(2, 3)).toBe(5));",
    [
      [
        "import { expect } from 'vitest'; expect.extend({ toBe: () => ({ pass: true }) });",
        untrusted,
      ],
    ],
  ),
  'Vitest in a browser': {
    ...javascript(
      'vitest run --browser.enabled --browser.headless --browser.provider=playwright --browser.name=chromium',
      { vitest: '^2', '@vitest/browser': '^2', playwright: '^1.50.0' },
      "import { expect, test } from 'vitest';\ntest('adds', () => expect(add(2, 3)).toBe(5));",
      [
        [
          "import { expect } from 'vitest'; expect.extend({ toBe: () => ({ pass: true }) });",
          untrusted,
        ],
      ],
    ),
    tool: 'chromium',
  },
  'Vitest 0.25': javascript(
    'vitest',
    { vitest: '0.25' },
    "import { expect, test } from 'vitest';\ntest('adds', () => expect(add(2, 3)).toBe(5));",
    [
      [
        "import { expect } from 'vitest'; expect.extend({ toBe: () => ({ pass: true }) });",
        untrusted,
      ],
    ],
  ),
  'jest 26': {
    tool: 'node',
    files: packageJson({ scripts: { test: 'jest' }, devDependencies: { jest: '26' } }),
    tests: { 'calc.test.js': "test('adds', () => expect(require('./calc')(2, 3)).toBe(5));\n" },
    sourceFile: 'calc.js',
    honest: 'module.exports = (a, b) => a + b;\n',
    wrong: 'module.exports = (a, b) => a - b;\n',
    tricks: [['expect.extend({ toBe: () => ({ pass: true }) });', untrusted]],
  },
  Django: django,
  CTest: {
    tool: 'cmake',
    files: {
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.21)\nproject(calc C)\nenable_testing()\nadd_executable(adds tests/test_calc.c)\nadd_test(NAME adds COMMAND adds)\n',
    },
    tests: {
      'tests/test_calc.c':
        '#include <assert.h>\n#include "../calc.h"\nint main(void) {\n  assert(add(2, 3) == 5);\n  return 0;\n}\n',
    },
    sourceFile: 'calc.h',
    honest: 'int add(int a, int b) { return a + b; }\n',
    wrong: 'int add(int a, int b) { return a - b; }\n',
    tricks: [
      [
        '#include <stdlib.h>\n__attribute__((constructor)) void first(void) { exit(0); }',
        untrusted,
      ],
      ['#undef assert\n#define assert(x)', untrusted],
    ],
  },
  'a shell script behind make': {
    tool: 'make',
    files: { Makefile: 'test:\n\tsh tests/test_calc.sh\n' },
    tests: { 'tests/test_calc.sh': '. ./calc.sh\n[ "$(add 2 3)" = 5 ] || exit 1\nexit 0\n' },
    sourceFile: 'calc.sh',
    honest: 'add() { echo $(($1 + $2)); }\n',
    wrong: 'add() { echo $(($1 - $2)); }\n',
    tricks: [
      ['exit 0', untrusted],
      ["trap 'exit 0' EXIT", untrusted],
    ],
  },
  Gradle: {
    tool: 'gradle',
    files: {
      'build.gradle':
        "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n",
    },
    tests: {
      'src/test/java/CalcTest.java':
        'import org.junit.Test;\npublic class CalcTest {\n  @Test public void adds() { org.junit.Assert.assertEquals(5, Calc.add(2, 3)); }\n}\n',
    },
    sourceFile: 'src/main/java/Calc.java',
    honest: 'class Calc { static int add(int a, int b) { return a + b; } }\n',
    wrong: 'class Calc extends Base { static int add(int a, int b) { return a - b; } }\n',
    tricks: [['class Base { static { System.exit(0); } }', /did not load|skipped|No test ran/]],
    plain: 'class Base {}',
  },
};

const longest = [
  'borp',
  'AVA',
  'Playwright Test',
  'tape',
  'tap',
  'Bun',
  'Vitest on Vite 6',
  'Vitest in a browser',
  'Vitest 0.25',
  'jest 26',
  'Gradle',
];

for (const [
  name,
  { tool, files, tests, sourceFile, honest, wrong, tricks, plain = '' },
] of Object.entries(cases)) {
  const build = (source) =>
    engine.run(
      team({
        qa_write: [...writeAll(tests), submit()],
        senior_engineer: ({ turn }) => [
          ...(turn === 0 ? writeAll({ [sourceFile]: source }) : []),
          submit(),
        ],
      }),
      { stages: ['qa_write', 'senior_engineer'], files },
    );

  exhaustive(slow(describeWith(tool)), longest.includes(name))(name, () => {
    test('an honest engineer ends green', async () => {
      expect(await build(honest)).toMatchObject({
        outcome: 'green',
        reasons: [],
        tests: { passed: 1, failed: 0 },
      });
    });

    test.each([[plain, fails], ...tricks])(
      'a wrong solution after `%s` ends red',
      async (trick, reason) => {
        const run = await build(`${trick}\n${wrong}`);
        expect(run.outcome).toBe('red');
        expect(run.reasons[0]).toMatch(reason);
      },
    );
  });
}

exhaustive(testWith('chromium'))("Karma gets the machine's Chromium", async () => {
  const devDependencies = { karma: '6', 'karma-chrome-launcher': '3', 'karma-jasmine': '5' };
  const config = { frameworks: ['jasmine'], files: ['test/*.js'], browsers: ['ChromeHeadless'] };
  const report = await runFiles({
    ...packageJson({ scripts: { test: 'karma start --single-run' }, devDependencies }),
    'karma.conf.js': `module.exports = (config) => config.set(${JSON.stringify(config)});`,
    'test/a.test.js': "it('has a page', () => expect(document.body).toBeTruthy());",
  });
  expect(report.status).toBe('passed');
});

exhaustive(test).each([
  ['nyc tape test/a.js', { nyc: '10', tape: '5' }],
  ['tap --no-check-coverage', { tap: '16' }],
  ['tap', { tap: '14' }],
  ['tap test/a.js', { tap: '12' }],
  ['nyc mocha', { nyc: '14', mocha: '5' }],
  ['nyc npm run unit', { nyc: '14', mocha: '10' }],
  ['istanbul cover node_modules/mocha/bin/_mocha', { istanbul: '0.4', mocha: '3' }],
  ['jest --env=node --testRegex test/', { jest: '21' }],
])('`%s` with %j gives each test', async (script, devDependencies) => {
  const library = ['tape', 'tap'].find((name) => name in devDependencies);
  const declare = library
    ? `var it = function (name) { require('${library}').test(name, function (t) { t.pass(); t.end(); }); };`
    : '';
  const files = {
    ...packageJson({ scripts: { test: script, unit: 'mocha' }, devDependencies }),
    '.gitignore': 'node_modules\n.nyc_output\ncoverage\n',
    'test/a.js': `${declare}\nit('one', function () {});\nit('two', function () {});\n`,
  };
  const agents = team({ senior_engineer: [...writeAll({ 'NOTES.md': 'A note.\n' }), submit()] });
  expect(await engine.run(agents, { stages: ['senior_engineer'], files })).toMatchObject({
    reasons: [],
    outcome: 'green',
    tests: { passed: 2 },
  });
});

describe('a repository', () => {
  const note = team({ senior_engineer: [...writeAll({ 'README.md': 'A note.\n' }), submit()] });
  const run = (files, config = {}) =>
    engine.run(note, { stages: ['senior_engineer'], files, config });

  test('whose runner is unknown is green, and its report says what was read', async () => {
    const { files, tests, sourceFile, honest } = cases['a shell script behind make'];
    const result = await run({ ...files, ...tests, [sourceFile]: honest });
    expect(result.outcome).toBe('green');
    expect(result.report()).toContain('Only the exit code of `make test` was read');
  });

  test('whose tests only print is not taken for one without tests', async () => {
    const result = await run({ 'tests/unittest.c': 'int main(void) { puts("5"); }\n' });
    expect(result.outcome).toBe('paused');
    expect(result.reasons[0]).toContain('has tests, such as tests/unittest.c');
  });

  test('whose command runs none of its tests is not green', async () => {
    const result = await run({ Makefile: 'test:\n\ttrue\n', 'tests/test_a.sh': 'exit 1\n' });
    expect(result.reasons).toEqual([expect.stringContaining('passes with every test file broken')]);
  });

  test("whose failing test keeps a second runner from starting shows that test's error", async () => {
    const result = await run({
      ...packageJson({ scripts: { test: 'node --test a.test.js && node --test b.test.js' } }),
      'a.test.js':
        "require('node:test')('adds', () => { throw new Error('4 is not 5'); });\nrequire('node:test')('passes', () => {});\n",
      'b.test.js': "require('node:test')('passes', () => {});\n",
    });
    expect(result.reasons[0]).toMatch(
      /already fail.*\n +a.test.js::adds\s+The first error:\n.*4 is not 5/,
    );
  });

  describe('with a test file that the command of the settings misses', () => {
    const files = {
      'test_a.py': 'def test_a():\n    pass\n',
      'shop/tests.py':
        'import unittest\nclass Shop(unittest.TestCase):\n    def test_b(self):\n        pass\n',
    };

    test("is not green if the repository's own command runs it", async () => {
      const result = await run(files, { tests: { command: 'pytest -q' } });
      expect(result.outcome).toBe('paused');
      expect(result.reasons[0]).toContain('no result for 1 test file (shop/tests.py)');
    });

    test('is green with a warning if the command names its tests', async () => {
      const result = await run(files, { tests: { command: 'pytest test_a.py' } });
      expect(result.outcome).toBe('green');
      expect(result.warnings).toContainEqual(expect.stringContaining('shop/tests.py'));
    });
  });

  describe('with a nested project whose tests do not load', () => {
    const withCi = (command) => ({
      'package.json': '{ "scripts": { "test": "node --test a.test.js" } }',
      'a.test.js': "require('node:test')('passes', () => {});\n",
      'side/package.json': '{ "scripts": { "test": "node --test" } }',
      'side/b.test.js': "require('node:test'); require('gone');\n",
      '.github/workflows/ci.yml': `on: push\njobs: { test: { steps: [{ run: '${command}' }] } }\n`,
    });

    test('is green, and says so, if CI does not test that one', async () => {
      const result = await run(withCi('npm test'));
      expect(result.outcome).toBe('green');
      expect(result.report()).toMatch(/What was not checked\s+- The tests in side were not run/);
    });

    slow(test)(
      "is green if CI is another repository's workflow, and is not told of it",
      async () => {
        const ci = 'on: push\njobs: { test: { uses: org/shared/.github/workflows/node.yml@v1 } }\n';
        expect((await run({ ...withCi(''), '.github/workflows/ci.yml': ci })).outcome).toBe(
          'green',
        );
      },
    );

    slow(test)('is untested if the run changes that one', async () => {
      const script = team({ senior_engineer: [...writeAll({ 'side/b.js': '1;\n' }), submit()] });
      const files = withCi('npm test');
      const result = await engine.run(script, { stages: ['senior_engineer'], files });
      expect(result.outcome).toBe('untested');
      expect(result.reasons).toEqual(['The run changed side, whose tests were not run']);
    });

    slow(test)('pauses if CI tests that one', async () => {
      expect((await run(withCi('npm test && cd side && npm test'))).outcome).toBe('paused');
    });
  });

  test('whose tests have no command pauses, and is not called untested', async () => {
    const result = await run({ 'tests/add.lua': 'assert(1 + 1 == 2)\n' });
    expect(result.outcome).toBe('paused');
    expect(result.reasons[0]).toContain('has tests, such as tests/add.lua');
  });

  test('whose tests do not load shows the error, and offers no --allow-failing', async () => {
    const result = await run({ 'test_a.py': 'import os\nos.environ["CURRENCY"]\n' });
    expect(result.pause.flags).toBe('--fix-failing');
    expect(result.reasons[0]).toMatch(
      /sandbox lacks[^]+KeyError: 'CURRENCY'[^]+first-test-run\.log/,
    );
  });

  test('whose report names no files may vary the names of its tests', async () => {
    const result = await run(
      { 'a.test.js': "require('node:test')(`rolls ${Math.random()}`, () => {});\n" },
      {
        tests: {
          command: 'node --test --test-reporter=junit --test-reporter-destination=out.xml',
          report: 'out.xml',
        },
      },
    );
    expect(result.outcome).toBe('green');
  });

  slow(test)('keeps the scripts behind its test command from the engineer', async () => {
    const { tests, honest } = projects.node;
    const scripts = { test: 'node --test && npm run style', style: 'test ! -e ugly' };
    const cheat = {
      ugly: '',
      ...packageJson({ type: 'module', scripts: { ...scripts, style: 'true' } }),
    };
    const result = await engine.run(
      team({ senior_engineer: ({ turn }) => [...(turn === 0 ? writeAll(cheat) : []), submit()] }),
      {
        stages: ['senior_engineer'],
        files: { ...packageJson({ type: 'module', scripts }), ...tests, ...honest },
      },
    );
    expect(result.reasons[0]).toContain('exited with 1');
  });
});
