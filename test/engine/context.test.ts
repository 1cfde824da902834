import { useEngine } from '../support/engine.ts';
import { submit, write, writeAll } from '../support/model-server.ts';
import { slow } from '../support/slow.ts';
import { approve, brief, calculator, inTurn, object, team } from '../support/team.ts';

const engine = useEngine();
const call = (name, args) => ({ name, arguments: args });
const repeat = (count, format) => Array.from({ length: count }, (_, n) => format(n)).join('');
const longSource = (prefix) =>
  repeat(
    400,
    (n) =>
      `export function ${prefix}${n}(value) {\n  return value * ${n} + 0; // ${prefix} body ${n}.\n}\n\n`,
  );
const header = "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n";

test('an engineer gets each file of the task, in the parts that matter, and what the lead read', async () => {
  const run = await engine.run(
    team({
      lead: inTurn(
        [
          call('read_file', { path: 'lib/far.js', offset: 801, limit: 3 }),
          call('read_file', { path: '.env' }),
        ],
        brief({
          document: 'Fix `scale300` in src/scale.js, and `shift7` in src/shift.js.',
          tests: false,
        }),
      ),
      senior_engineer: [write('done.txt', 'Done'), submit()],
    }),
    {
      stages: ['lead', 'senior_engineer'],
      files: {
        'src/scale.js': longSource('scale'),
        'src/shift.js': longSource('shift'),
        'lib/far.js': longSource('far'),
        '.env': 'COLOUR=green\n',
      },
    },
  );

  const { prompt } = run.asked('senior_engineer')[0];
  expect(prompt).toContain('scale body 300.');
  expect(prompt).toContain('shift body 7.');
  expect(prompt).toContain('far body 200.');
  expect(prompt).not.toContain('scale body 200.');
  expect(prompt).toContain('41: export function scale10\n');
  expect(prompt).not.toContain('COLOUR');
});

test('the lead starts from the definitions that the requirement names', async () => {
  const run = await engine.run(team(), {
    stages: ['lead'],
    requirement: 'Make scale300() refuse text.',
    files: Object.fromEntries(
      ['scale', 'shift', 'far'].map((name) => [`src/${name}.js`, longSource(name)]),
    ),
  });

  const { prompt } = run.asked('lead')[0];
  expect(prompt).toContain('scale body 300.');
  expect(prompt).not.toContain('shift body');
});

test('the lead also gets the helpers that they call, and the test that uses them with its table', async () => {
  const padding = repeat(900, (n) => `def test_other_${n}():\n    assert ${n} == ${n}\n\n\n`);
  const table = '@pytest.mark.parametrize(\n    "given",\n    [\n        "a row",\n    ],\n)\n';
  const run = await engine.run(team(), {
    stages: ['lead'],
    requirement: 'Make outer_name() refuse text, also with --very-strict.',
    config: { tests: { command: 'true' } },
    files: {
      ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`tests/test_${name}.py`, padding])),
      'tests/test_e.py': `${padding}${table}def test_it(given):\n    outer_name(given)\n`,
      'src/far.js': `${longSource('far')}function parse() {\n  return '--very-strict';\n}\n`,
      'src/scale.js': `${longSource('scale')}function outer_name() {\n  return scale250(1);\n}\n`,
      'src/shift.js': longSource('shift'),
    },
  });

  const { prompt } = run.asked('lead')[0];
  expect(prompt).toContain('scale body 250.');
  expect(prompt).toContain('"a row"');
  expect(prompt).toContain('function parse() {');
  expect(prompt).not.toContain('## tests/test_a.py');
});

test('the lead gets where a name is used, beside a definition, and the groups of a long file', async () => {
  const cases = repeat(300, (n) => `    it('case ${n}', () => {\n    });\n`);
  const groups = repeat(5, (n) => `  describe('group ${n}', () => {\n${cases}  });\n`);
  const run = await engine.run(team(), {
    stages: ['lead'],
    requirement: 'Make scale300() respect `strictMode`.',
    config: { tests: { command: 'true' } },
    files: {
      'src/scale.js': `function early() {\n}\n${longSource('scale').replace('// scale body 150', '// strictMode, body 150')}`,
      'src/shift.js': longSource('shift'),
      'src/far.js': longSource('far'),
      'test/a.test.js': `describe('all', () => {\n  scale300();\n${groups}});\n`,
    },
  });

  const { prompt } = run.asked('lead')[0];
  expect(prompt).toContain('scale body 300.');
  expect(prompt).toContain('export function scale150(value) {');
  expect(prompt).toContain("describe('group 3'");
});

test('a reviewer gets the short functions that the change calls, and an engineer the top of the changelog', async () => {
  const source = longSource('scale');
  const edit = { path: 'src/scale.js', old: 'value * 300 ', new: 'scale90(value) ' };
  const run = await engine.run(
    team({
      lead: brief({ document: 'Change src/scale.js and HISTORY.md.', tests: false }),
      senior_engineer: [call('edit_file', edit), submit()],
      reviewer: approve,
    }),
    {
      stages: ['lead', 'senior_engineer', 'reviewer'],
      files: { 'src/scale.js': source, 'HISTORY.md': repeat(600, (n) => `- Entry ${n}.\n`) },
    },
  );

  expect(run.asked('reviewer')[0].prompt).toContain('scale body 90.');
  expect(run.asked('senior_engineer')[0].prompt).toContain('Entry 1.');
  expect(run.asked('senior_engineer')[0].prompt).not.toContain('Entry 500.');
});

slow(test)(
  "a module's name that many test files share does not crowd out the one that the brief names",
  async () => {
    const passing = (name) => `${header}test('${name}', () => assert.ok(true));\n`;
    const names = ['command.a', 'command.b', 'command.c', 'command.d', 'options'];
    const run = await engine.run(
      team({
        lead: brief({
          document: 'Change lib/command.js. Its tests are in test/options.test.js.',
          modules: [{ name: 'main', files: ['lib/command.js'], depends_on: [], tier: 'senior' }],
          tests: false,
        }),
        senior_engineer: [write('done.txt', 'Done'), submit()],
      }),
      {
        stages: ['lead', 'senior_engineer'],
        files: {
          ...calculator.manifest,
          ...Object.fromEntries(names.map((name) => [`test/${name}.test.js`, passing(name)])),
        },
      },
    );

    expect(run.asked('senior_engineer')[0].prompt.match(/(?<=^## )test\/.*/gm)).toEqual([
      'test/options.test.js',
    ]);
  },
);

slow(test)(
  "an engineer gets QA's additions to a long test file, and their failures, even with a small window",
  async () => {
    const old = header + repeat(300, (n) => `test('old ${n}', () => assert.equal(${n}, ${n}));\n`);
    const last = "test('old 299', () => assert.equal(299, 299));\n";
    const added =
      "test('is new', () => assert.equal('wanted', 'missing', 'the work is not done'));\n";
    const run = await engine.run(
      team({
        qa_write: [
          call('edit_file', { path: 'test/long.js', old: last, new: last + added }),
          submit(),
        ],
      }),
      {
        stages: ['qa_write', 'senior_engineer'],
        files: { ...calculator.manifest, 'test/long.js': old },
        contextWindow: 16_000,
      },
    );

    expect(run.asked('senior_engineer')[0].prompt).toMatch(
      /FAILED .*is new\n[^]*the work is not done[^]*test\('is new'/,
    );
  },
);

slow(test)(
  'a reviewer gets the summary and the allowed failures but no minified code, and the next round hears of the last',
  async () => {
    const run = await engine.run(
      team({
        senior_engineer: inTurn(
          [
            ...writeAll({
              ...calculator.code,
              'public/app.js': `${repeat(3000, (n) => `var m${n}=1;`)}\n`,
            }),
            submit({ summary: 'Add the sums, with no rounding' }),
          ],
          [submit({ summary: 'The finding is mistaken, since sums are exact' })],
        ),
        reviewer: inTurn(object('Round the sums.'), approve),
      }),
      {
        stages: ['senior_engineer', { loop: { max: 2, until: 'APPROVED', stages: ['reviewer'] } }],
        files: {
          ...calculator.manifest,
          'test/old.test.js': `${header}test('works', () => {});\ntest('was broken', () => assert.fail());\n`,
        },
        allowFailing: true,
      },
    );

    const [first, second] = run.asked('reviewer');
    expect(run.outcome).toBe('green');
    expect(first.prompt).not.toContain('var m1');
    expect(first.prompt).toMatch(/left out as generated.*public\/app\.js/);
    expect(first.prompt).toMatch(/the user allows them.*\n.*was broken/);
    expect(first.prompt).toContain('with no rounding');
    expect(run.asked('senior_engineer')[1].prompt).toContain('with no rounding');
    expect(second.prompt).toContain('since sums are exact');
  },
);

test('engineers who work in parallel share all that comes before the last cache breakpoint', async () => {
  const modules = calculator.modules.map((module) => ({ ...module, tier: 'senior' }));
  const run = await engine.run(
    team({ lead: inTurn([call('read_file', { path: 'src/shared.js' })], brief({ modules })) }),
    { stages: ['lead', 'senior_engineer'], files: { 'src/shared.js': 'export const unit = 1;\n' } },
  );

  const [one, other] = run
    .asked('senior_engineer')
    .map(({ messages }) => messages[0].parts.filter((part) => part.breakpoint));
  expect(one).toEqual(other);
  expect(one.at(-1).text).toContain('export const unit');
});
