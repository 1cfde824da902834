import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { useEngine } from '../support/engine.ts';
import { call, submit, write } from '../support/model-server.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { calculator, inTurn, team } from '../support/team.ts';
import { testWith } from '../verify/runners/checkout.ts';

const engine = useEngine();
const { stages } = parse(readFileSync('modes/auto.yaml', 'utf8'));
const writeCode = (body) => [
  write('src/fee.js', `export function fee(n) {\n${body}\n}\n`),
  submit(),
];
const writeTests = (name, ...checks) => [
  write(
    `test/${name}.test.js`,
    `import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fee } from '../src/fee.js';
test('${name}', () => { ${checks.join('; ')} });
`,
  ),
  submit(),
];
const gives = (input, output) => `assert.equal(fee(${input}), ${output})`;
const run = (script) => engine.run(team(script), { stages, files: calculator.manifest });

describe('mutants', () => {
  const senior_engineer = writeCode('if (n > 100)\nreturn 0;\nreturn n * 2;');

  slow(test)('that are all caught call no model', async () => {
    const result = await run({
      senior_engineer,
      qa_write: writeTests('fees', gives(3, 6), gives(200, 0)),
    });
    expect(result).toMatchObject({ outcome: 'green', mutants: { tried: 3, caught: 3 } });
    expect(result.asked('mutation_check')).toEqual([]);
  });

  exhaustive(test)(
    'reach the tests, although the linter of the test script would refuse them',
    async () => {
      const rules = { 'no-restricted-syntax': ['error', 'BinaryExpression[operator="/"]'] };
      const files = {
        'package.json': JSON.stringify({
          type: 'module',
          scripts: { test: 'eslint src && node --test' },
          devDependencies: { eslint: '9.39.2' },
        }),
        'eslint.config.js': `export default [${JSON.stringify({ rules })}];\n`,
        'src/index.js': 'export {};\n',
      };
      const qa_write = writeTests('fees', gives(3, 6), gives(200, 0));
      const result = await engine.run(team({ senior_engineer, qa_write }), { stages, files });
      expect(result).toMatchObject({ outcome: 'green', mutants: { tried: 3, caught: 3 } });
    },
  );

  exhaustive(testWith('python3'))(
    'that the new tests miss still meet the slow old ones',
    async () => {
      const old = `import time
from fee import fee
def test_free(): assert fee(200) == 0
def test_slow(): time.sleep(1.6)
def test_name(): assert fee.__name__ == 'fee'
`;
      const code = (free, rate) =>
        `def fee(n):\n    if n > 100:\n        return ${free}\n    return n * ${rate}\n`;
      const edit = (path, before, after) => [
        call('edit_file', { path, old: before, new: after }),
        submit(),
      ];
      const script = team({
        senior_engineer: edit('fee.py', code('0', 1), code('n - 200', 2)),
        qa_write: edit(
          'test_fee.py',
          'def test_slow',
          'def test_rate(): assert fee(3) == 6\ndef test_slow',
        ),
      });
      const result = await engine.run(script, {
        stages,
        files: { 'fee.py': code('0', 1), 'test_fee.py': old },
      });
      expect(result).toMatchObject({ outcome: 'green', mutants: { tried: 2, caught: 2 } });
    },
  );

  slow(test)('that survive go to QA, whose tests then count', async () => {
    const result = await run({
      senior_engineer,
      qa_write: writeTests('fees', gives(3, 6)),
      mutation_check: writeTests('free', gives(200, 0)),
    });
    expect(result.asked('mutation_check')[0].prompt).toContain(
      'src/fee.js:3\n  now:   return 0;\n  wrong: return 1;',
    );
    expect(result).toMatchObject({
      outcome: 'green',
      mutants: { tried: 3, caught: 3 },
      tests: { passed: 2 },
    });
  });

  slow(test).each([
    ['green', gives(3, 3)],
    ['untested', 'assert.ok(fee(3))'],
  ])('that are harmless give way to others, and the run is %s', async (outcome, check) => {
    const result = await run({
      senior_engineer: writeCode('return [n, 9].at(0);'),
      qa_write: writeTests('fees', check),
    });
    expect(result.outcome).toBe(outcome);
  });

  test('that only crash under tests with no assertion leave the run untested', async () => {
    const result = await run({
      senior_engineer: writeCode('if (n === null)\nreturn 0;\nreturn n.price * 2;'),
      qa_write: writeTests('fees', 'fee(null)', 'fee({ price: 3 })'),
    });
    expect(result).toMatchObject({ outcome: 'untested', mutants: { tried: 5, caught: 2 } });
  });

  slow(test)(
    'that only remove what a test with no assertion calls leave the run untested',
    async () => {
      const source = (more) => `export const fee = {};\n${more}`;
      const feature =
        'function create() {\nreturn function (n) {\nreturn n * 2;\n};\n}\nfee.of = create();\n';
      const result = await engine.run(
        team({
          senior_engineer: [write('src/fee.js', source(feature)), submit()],
          qa_write: writeTests('fees', 'fee.of(3)'),
        }),
        { stages, files: { ...calculator.manifest, 'src/fee.js': source('') } },
      );
      expect(result).toMatchObject({ outcome: 'untested', mutants: { tried: 3, caught: 1 } });
    },
  );

  exhaustive(testWith('go'))(
    'that only panic in a subtest with no assertion leave the run untested',
    async () => {
      const source = (body) => `package fee\n\nfunc List(n int) []int {\n${body}\n}\n`;
      const tests = `package fee

import "testing"

func TestList(t *testing.T) {
\tt.Run("one", func(t *testing.T) { _ = List(3)[0] })
}
`;
      const body = '\tif n < 0 {\n\t\treturn nil\n\t}\n\treturn []int{n * 2}';
      const result = await engine.run(
        team({
          senior_engineer: [write('fee.go', source(body)), submit()],
          qa_write: [write('fee_test.go', tests), submit()],
        }),
        { stages, files: { 'go.mod': 'module fee\n\ngo 1.20\n', 'doc.go': 'package fee\n' } },
      );
      expect(result).toMatchObject({ outcome: 'untested', mutants: { tried: 5, caught: 2 } });
    },
  );

  slow(test).each([
    ['untested', "assert.match(readFileSync('src/fee.js', 'utf8'), /b\\|c/)"],
    ['green', gives("'c'", true)],
  ])('cannot be made of a pattern, so undoing the change decides: %s', async (outcome, check) => {
    const source = (pattern) =>
      `const free = ${pattern};\nexport const fee = (n) => free.test(n);\n`;
    const result = await engine.run(
      team({
        senior_engineer: [write('src/fee.js', source('/b|c/')), submit()],
        qa_write: writeTests('fees', check),
      }),
      { stages, files: { ...calculator.manifest, 'src/fee.js': source('/b/') } },
    );
    const isWeak = outcome === 'untested';
    expect(result.outcome).toBe(outcome);
    expect(result.asked('mutation_check')).toHaveLength(isWeak ? 1 : 0);
    expect(result.report().includes('No test fails if the change is undone')).toBe(isWeak);
  });

  slow(test)('that all survive QA leave the run untested, and are in the report', async () => {
    const result = await run({
      senior_engineer,
      qa_write: writeTests('fees', "assert.equal(typeof fee(3), 'number')"),
    });
    expect(result).toMatchObject({ outcome: 'untested', mutants: { tried: 6, caught: 0 } });
    expect(result.asked('mutation_check')).toHaveLength(1);
    expect(result.report()).toContain(
      '`src/fee.js:4`: no test fails if `return n * 2;` becomes `return n / 2;`',
    );
  });
});

describe('after a repair', () => {
  const script = {
    senior_engineer: writeCode('return n + 2;'),
    qa_write: writeTests('fees', gives(3, 6)),
  };
  const holdOut = () =>
    inTurn(writeTests('second', gives(4, 8)), writeTests('third', gives(5, 10)));
  const recognise = (...inputs) =>
    writeCode(`return ${JSON.stringify(inputs)}.includes(n) ? n * 2 : -1;`);

  test('right code passes tests that its author has not seen', async () => {
    const result = await run({
      ...script,
      test_fix: writeCode('return n * 2;'),
      qa_holdout: holdOut(),
    });
    expect(result).toMatchObject({ outcome: 'green', tests: { passed: 2 } });
    expect(result.asked('qa_holdout')).toHaveLength(1);
    expect(result.asked('qa_holdout')[0].prompt).not.toContain('n * 2');
  });

  slow(test)('a fixer who recognises the inputs ends red, however often it does', async () => {
    const result = await run({
      ...script,
      test_fix: inTurn(recognise(3), recognise(3, 4), recognise(3, 4, 5)),
      qa_holdout: holdOut(),
    });
    expect(result).toMatchObject({
      outcome: 'red',
      reasons: [expect.stringContaining('only tests that its author has seen')],
    });
    expect(result.asked('qa_holdout')).toHaveLength(2);
  });

  exhaustive(test)('a wrong unseen test can be disputed', async () => {
    const dispute = [
      submit({ summary: 'It is wrong', dispute: { test: 'second', reason: 'Twice 4 is 8' } }),
    ];
    const result = await run({
      ...script,
      test_fix: inTurn(writeCode('return n * 2;'), dispute),
      qa_holdout: inTurn(writeTests('second', gives(4, 9)), writeTests('second', gives(4, 8))),
    });
    expect(result.outcome).toBe('green');
    expect(result.state.rulings).toMatchObject([{ upheld: true }]);
  });
});
