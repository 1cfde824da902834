import {
  adderTeam,
  addsTwo,
  addsZero,
  formatTests,
  honest,
  manifest,
  quickStages,
  sourceFile,
  submitFiles,
  testFile,
  tests,
  wrong,
} from '../support/adder.ts';
import { useEngine } from '../support/engine.ts';
import { projects } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { inTurn } from '../support/team.ts';
import { trail } from '../support/troupe.ts';
import { testWith } from '../verify/runners/checkout.ts';

const engine = useEngine();

describe('the red check', () => {
  test('pauses the run if QA insists on tests that already pass', async () => {
    const run = await engine.run(adderTeam(), {
      stages: quickStages,
      files: { ...manifest, ...honest },
    });
    expect(run.outcome).toBe('paused');
    expect(trail(run)).toEqual(['qa_write(failed)']);
    expect(run.reasons[0]).toContain('No test fails');
  });

  const python = { 'calc.py': 'def add(a, b):\n    return a + c\n' };
  const pythonTests = 'def test_adds():\n    assert add(2, 3) == 5\n';
  const scriptTests = "import { test } from 'node:test';\ntest('adds', () => add(2, 3));\n";
  test.each([
    [
      'returns a JavaScript test that does not import what it calls',
      manifest,
      testFile,
      scriptTests,
      true,
    ],
    ['returns such a Python test', python, 'test_calc.py', pythonTests, true],
    [
      'takes a test that finds an undefined name in the source code',
      python,
      'test_calc.py',
      `from calc import add\n${pythonTests}`,
      false,
    ],
    [
      'takes a test that imports every name',
      { 'calc.py': '' },
      'test_calc.py',
      `from calc import *\n${pythonTests}`,
      false,
    ],
  ])('%s', async (_what, files, path, text, isBroken) => {
    const run = await engine.run(adderTeam({ qa_write: submitFiles({ [path]: text }) }), {
      stages: ['qa_write'],
      files,
    });
    expect(run.asked('qa_write').at(-1).last.includes('broken in themselves')).toBe(isBroken);
  });

  test.each([
    ['calls a function that is yet to be written', 'calc.add(2, 3)', 'red'],
    ['reaches code that throws', 'calc.fail()', 'red'],
    ['uses a name that it never imports', 'add(2, 3)', 'paused'],
  ])('where an error ends the run, and a test %s', async (_what, call, outcome) => {
    const written = { 'test/b.js': `const calc = require('../calc.js');\n${call};\n` };
    const run = await engine.run(adderTeam({ qa_write: submitFiles(written) }), {
      stages: ['qa_write'],
      files: {
        'package.json': JSON.stringify({ scripts: { test: 'node test/a.js' } }),
        'calc.js': "exports.fail = () => { throw new RangeError('too big'); };\n",
        'test/a.js': `console.log('TAP version 13\\nok 1 first');
if (require('fs').existsSync('test/b.js')) require('./b.js');
console.log('ok 2 last\\n1..2');
`,
      },
    });
    expect(run.outcome).toBe(outcome);
  });

  slow(testWith('go')).each([
    ['panics', 'panic("not written")', true],
    ['exits', 'os.Exit(1)', true],
    ['is only wrong', '', false],
  ])('where Go code %s, knows whether QA lost the later test', async (_what, body, isTaken) => {
    const header = 'package calc\n\nimport "testing"\n\n';
    const old = 'func TestOld(t *testing.T) {}\n';
    const skipped = 'func TestOld(t *testing.T) { t.Skip() }\n';
    const added = 'func TestAdds(t *testing.T) { if Add(2, 3) != 5 { t.Fail() } }\n';
    const written = {
      'calc_test.go': isTaken ? header + added + old : `${header}${added}${skipped}`,
    };
    const run = await engine.run(adderTeam({ qa_write: submitFiles(written) }), {
      stages: ['qa_write'],
      files: {
        ...projects.go.manifest,
        'calc.go': `package calc\n\nimport "os"\n\nvar _ = os.Exit\n\nfunc Add(a, b int) int {\n${body}\nreturn 0\n}\n`,
        'calc_test.go': header + old,
      },
    });
    expect(run.asked('qa_write').at(-1).last.includes('Every test must run')).toBe(!isTaken);
    expect(run.outcome).toBe(isTaken ? 'red' : 'paused');
  });

  slow(test)(
    'returns a broken test, and leaves out source code that QA wrote, but keeps and locks its helper',
    async () => {
      const helped = {
        [testFile]: `import '../helper.js';\n${tests[testFile]}`,
        'helper.js': '// QA\n',
      };
      const run = await engine.run(
        adderTeam({
          qa_write: inTurn(
            submitFiles({ [testFile]: 'test(' }),
            submitFiles({ ...helped, ...honest }),
          ),
          senior_engineer: submitFiles({ ...wrong, 'helper.js': '// Mine\n' }),
        }),
        { stages: quickStages.slice(0, 2), files: manifest },
      );
      expect(
        run.asked('qa_write').map(({ last }) => last.includes('broken in themselves')),
      ).toEqual([false, true]);
      expect(run.outcome).toBe('red');
      expect(run.file('helper.js')).toBe('// QA\n');
    },
  );
});

describe('QA', () => {
  const files = { ...manifest, ...honest, ...tests, 'test/other.test.js': formatTests(addsZero) };

  slow(test)('cannot drop a test of the repository without naming it', async () => {
    const qaEngineer = submitFiles(
      { [testFile]: formatTests(addsZero) },
      { retired_tests: ['s', 'numbers'] },
    );
    const run = await engine.run(adderTeam({ qa_engineer: qaEngineer }), {
      stages: ['qa_engineer'],
      files,
    });
    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual([expect.stringMatching(/adds two numbers' ran before/)]);
  });

  slow(test)(
    'may add to a file of tests, which the report tells from a change to one',
    async () => {
      const qaEngineer = submitFiles({
        [testFile]: `${tests[testFile]}test('loads', () => {});\n`,
      });
      const run = await engine.run(adderTeam({ qa_engineer: qaEngineer }), {
        stages: ['qa_engineer'],
        files,
      });
      expect(run.report()).toContain('which the repository had, gained lines and lost none');
    },
  );

  slow(test)('may retire one by name and rename another, and the report says so', async () => {
    const qaEngineer = submitFiles(
      { [testFile]: formatTests(['adds nothing', addsZero[1]]) },
      { retired_tests: ['adds two numbers'] },
    );
    const run = await engine.run(adderTeam({ qa_engineer: qaEngineer }), {
      stages: ['qa_engineer'],
      files,
    });
    expect(run.outcome).toBe('green');
    expect(run.report()).toMatch(
      /which the repository had, was changed\n.*adds zero` was removed or renamed\n.*adds two numbers` was removed/,
    );
  });

  slow(test)('cannot delete its own failing test once engineers have worked to it', async () => {
    const script = adderTeam({
      senior_engineer: submitFiles(wrong),
      qa_engineer: submitFiles({ [testFile]: formatTests(addsZero) }),
    });
    const run = await engine.run(script, {
      stages: ['qa_write', 'senior_engineer', 'qa_engineer'],
      files: manifest,
    });
    expect(run.outcome).toBe('red');
    expect(run.reasons).toEqual([expect.stringMatching(/adds two numbers' ran before/)]);
  });
});

describe('tests written after the code', () => {
  const stages = ['senior_engineer', 'qa_engineer'];

  test('leave the run untested if they pass with the source code removed, whatever the engineers tested', async () => {
    const run = await engine.run(
      adderTeam({
        senior_engineer: submitFiles({ ...honest, 'test/mine.test.js': formatTests(addsTwo) }),
        qa_engineer: submitFiles({
          [testFile]: "import { test } from 'node:test';\ntest('adds', () => {});\n",
        }),
      }),
      { stages, files: manifest },
    );
    expect(run.outcome).toBe('untested');
    expect(run.reasons).toEqual([expect.stringContaining('with the source code removed')]);
    expect(run.usage.calls).toBe(2);
  });

  slow(test)('may pass without the work, as those of a refactor do', async () => {
    const tidied = { [sourceFile]: `// Sums.\n${honest[sourceFile]}` };
    const script = adderTeam({
      senior_engineer: submitFiles(tidied),
      qa_engineer: submitFiles(tests),
    });
    expect((await engine.run(script, { stages, files: { ...manifest, ...honest } })).outcome).toBe(
      'green',
    );
  });
});
