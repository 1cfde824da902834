import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { countStageRuns, listStageSteps } from '../../src/pipeline/compile.ts';
import { readMode } from '../../src/pipeline/files.ts';
import { builtInStages } from '../../src/registry/index.ts';
import { checkout, compile, loop, outline, parallel } from './support.ts';

const engineer = 'junior_engineer';

test('step ids count the written stages, and added authors take their reviewer’s position', async () => {
  const { steps } = compile(await readMode('standard'));
  expect(outline(steps)).toBe(
    'pm_1 [+pm_2 pm_reviewer_2] architect_3 [+architect_4 architect_reviewer_4] tier_review_5 junior_engineer_6 senior_engineer_7 ' +
      '[+senior_engineer_8 reviewer_8] qa_planner_9 qa_engineer_10 test_fix_11 deploy_tester_12 deploy_fix_13',
  );
  expect(countStageRuns(steps)).toEqual({ least: 13, most: 28 });
});

test('two writers in parallel are marked and joined, unless one is skipped', () => {
  const stages = [parallel('qa_write', engineer)];
  const marks = (options) =>
    listStageSteps(compile(stages, options).steps).map(({ key, apart }) =>
      apart ? `${key} apart` : key,
    );
  expect(marks()).toEqual(['qa_write_1 apart', 'junior_engineer_2 apart', 'join_2']);
  expect(marks({ skipped: ['qa_write'] })).toEqual(['qa_write_1', 'junior_engineer_2']);
});

describe('added authors', () => {
  test.each([
    [
      'none beside a writer of the code',
      loop([engineer, 'reviewer']),
      '[junior_engineer_2 reviewer_3]',
    ],
    ['none for a stage that repairs', loop(['test_fix']), '[test_fix_2]'],
    [
      'none where that same check is repaired',
      loop(['test_runner', 'test_fix']),
      '[test_runner_2 test_fix_3]',
    ],
    [
      'one where only another check is repaired',
      loop(['test_fix', 'reviewer']),
      '[test_fix_2 +senior_engineer_3 reviewer_3]',
    ],
    [
      'one for two reviewers of a subject',
      loop(['test_runner', 'reviewer']),
      '[+senior_engineer_2 test_runner_2 reviewer_3]',
    ],
    [
      'in front of a parallel',
      loop([parallel('qa_planner', 'reviewer')]),
      '[+senior_engineer_3 (qa_planner_2 reviewer_3)]',
    ],
    [
      'in the innermost loop only',
      loop([loop(['reviewer']), 'test_runner']),
      '[[+senior_engineer_2 reviewer_2] test_runner_3]',
    ],
    [
      'in an inner loop, whatever the outer holds',
      loop([engineer, loop(['reviewer'])]),
      '[junior_engineer_2 [+senior_engineer_3 reviewer_3]]',
    ],
    [
      'none in a loop until a rejection',
      loop(['reviewer'], 3, 'CHANGES REQUESTED'),
      '[reviewer_2]',
    ],
    ['none for an approval', loop(['approval']), '[approval_2]'],
  ])('%s', (_name, step, expected) => {
    expect(outline(compile([engineer, step]).steps)).toBe(`junior_engineer_1 ${expected}`);
  });

  test('one for each subject', () => {
    const { steps } = compile([
      'pm',
      'architect',
      loop([parallel('pm_reviewer', 'architect_reviewer')]),
    ]);
    expect(outline(steps)).toBe(
      'pm_1 architect_2 [+pm_3 +architect_4 (pm_reviewer_3 architect_reviewer_4)]',
    );
  });

  test.each([
    [[engineer], '[-junior_engineer_1 +senior_engineer_2 reviewer_2]', 3],
    [[engineer, 'senior_engineer'], '[-junior_engineer_1 reviewer_2]', 3],
    [['reviewer'], '[junior_engineer_1 -reviewer_2]', 1],
  ])('with %j skipped', (skipped, expected, max) => {
    const { steps } = compile([loop([engineer, 'reviewer'])], { skipped });
    expect([outline(steps), steps[0].max]).toEqual([expected, max]);
  });
});

test.each([
  [
    ['architect', loop(['architect_reviewer']), 'qa_planner', engineer],
    'architect_1 [+architect_2 architect_reviewer_2] approval_2 qa_planner_3 junior_engineer_4',
  ],
  [['pm', 'qa_planner', 'qa_write'], 'pm_1 qa_planner_2 approval_2 qa_write_3'],
  [['qa_write'], 'approval_0 qa_write_1'],
  [['qa_write', 'architect', engineer], 'qa_write_1 architect_2 approval_2 junior_engineer_3'],
  [
    [loop(['architect', engineer, 'reviewer'])],
    '[architect_1 approval_1 junior_engineer_2 reviewer_3]',
  ],
  [['architect', 'approval', engineer], 'architect_1 approval_2 junior_engineer_3'],
])('--plan places the approval in %j', (stages, expected) => {
  expect(outline(compile(stages, { approveDesign: true }).steps)).toBe(expected);
});

test('--plan adds its own approval when the written one is skipped', () => {
  const { steps } = compile(['architect', 'approval', engineer], {
    approveDesign: true,
    skipped: ['approval'],
  });
  expect(outline(steps)).toBe('architect_1 approval_1 -approval_2 junior_engineer_3');
  expect(
    outline(compile(['approval', engineer], { approveDesign: true, skipped: ['approval'] }).steps),
  ).toBe('-approval_1 approval_0 junior_engineer_2');
});

describe('problems', () => {
  test('all come at once, each with its position', () => {
    const { steps, problems } = compile(
      'stages:\n  - code_reviewer\n  - loop:\n      max: 0\n      until: DONE\n      stages: []\n',
    );
    expect(steps).toBeUndefined();
    expect(
      problems.map(({ line, column, path }) => `${line}:${column} ${path.join('.')}`).sort(),
    ).toEqual([
      '2:5 stages.0',
      '4:12 stages.1.loop.max',
      '5:14 stages.1.loop.until',
      '6:7 stages.1.loop.stages',
    ]);
    const names = builtInStages.map((stage) => stage.name).join(', ');
    expect(problems[0].message).toBe(
      `Unknown stage 'code_reviewer' in pipeline.yaml. Did you mean 'reviewer'?\nValid stages: ${names}`,
    );
  });

  test.each([0, -1, 101, 2.5, 'many', '', true, null, [3]])('max %j is refused', (max) => {
    expect(compile([loop(['test_fix'], max)]).problems).toMatchObject([
      { message: expect.stringContaining('whole number from 1 to 100') },
    ]);
  });

  test.each([
    [
      ['reviewer', engineer],
      "'reviewer' needs the code from an earlier stage. Put junior_engineer or senior_engineer before it.",
    ],
    [[parallel('pm', 'pm_reviewer')], "'pm_reviewer' needs the prd"],
    [
      [loop([engineer, 'reviewer'], 3, 'NEEDS_REVISION')],
      'Its stages can give: APPROVED, CHANGES REQUESTED.',
    ],
    [[loop(['pm'])], 'Its stages give no verdict'],
    [[parallel(engineer, 'senior_engineer')], 'both change code'],
    [[parallel('qa_write', 'qa_engineer')], 'both change code'],
    [[parallel('qa_write', 'test_fix')], 'both change code'],
    [[parallel('pm', 'pm')], 'both produce the prd'],
    [[parallel('pm', loop(['test_fix']))], 'plain stages only'],
    [[parallel('pm', 'approval')], 'waits for a person'],
    [['enginer', loop(['reviewer'])], "Unknown stage 'enginer'"],
    [[{ pm: 'skip' }], 'A stage takes no keys'],
    [[{ lop: {} }], "Did you mean 'loop'?"],
    [[{ loop: { ...loop(['test_fix']).loop, untill: 'x' } }], "Did you mean 'until'?"],
    ['stages:\n  - loop:\n    max: 3\n', 'Indent it further'],
    ['stage: [pm]', "Did you mean 'stages'?"],
    ['steps: [{ command: make }]', '.troupe/pipeline.yaml'],
    ['stages: [pm]\nmax: 3', 'belongs to a step'],
    ['- pm', "starts with the line 'stages:'"],
  ])('%j has just the one problem: %s', (pipeline, message) => {
    expect(compile(pipeline).problems).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
  });

  test('inputs are provided by a stage that the settings skip', () => {
    expect(outline(compile(['pm', 'pm_reviewer'], { skipped: ['pm'] }).steps)).toBe(
      '-pm_1 pm_reviewer_2',
    );
  });

  test('a top-level key of no use is named, and one that describes or holds anchors is not', () => {
    const { steps, warnings } = compile(
      'name: Mine\nx-notes: a\nshared: &s [pm]\nowner: me\nstages: *s\n',
    );
    expect(outline(steps)).toBe('pm_1');
    expect(warnings).toMatchObject([{ line: 4, message: expect.stringContaining("'owner'") }]);
  });
});

test('any pipeline that compiles keeps its stages in order under unique step ids, however it is laid out', () => {
  const name = fc.constantFrom(...builtInStages.map((stage) => stage.name));
  const { list } = fc.letrec((tie) => ({
    list: fc.array(tie('step'), { minLength: 1, maxLength: 3 }),
    step: fc.oneof({ maxDepth: 2 }, name, tie('loop')),
    loop: fc
      .tuple(tie('list'), fc.integer({ min: 1, max: 4 }))
      .map(([inner, max]) => loop([...inner, 'reviewer'], max)),
  }));
  const written = (entries) =>
    entries.flatMap((entry) => (entry.loop ? written(entry.loop.stages) : [entry]));

  const holds = fc.property(list, fc.boolean(), (rest, approveDesign) => {
    const stages = ['pm', 'architect', engineer, 'deploy_tester', ...rest];
    const { steps } = compile(stages, { approveDesign });
    expect(
      compile(stringify({ stages }).replaceAll('\n', ' \r\n'), { approveDesign }).steps,
    ).toEqual(steps);

    const keys = listStageSteps(steps).map((step) => step.key);
    expect(new Set(keys).size).toBe(keys.length);
    const own = listStageSteps(steps).filter((step) => !step.revises && step.key !== 'approval_2');
    expect(own.map((step) => step.key)).toEqual(
      written(stages).map((stage, index) => `${stage}_${index + 1}`),
    );
  });
  fc.assert(holds, { seed: 2, numRuns: 100 });
});

test.each(['lean', 'review-loops', 'rigorous'])('the example %s pipeline is valid', (name) => {
  expect(
    compile(readFileSync(join(checkout, 'examples/pipelines', `${name}.yaml`), 'utf8')),
  ).toMatchObject({
    problems: [],
    warnings: [],
  });
});

test('the compiler bundles for a browser', async () => {
  const entryPoints = [join(checkout, 'src/pipeline/compile.ts')];
  expect(
    (await build({ entryPoints, bundle: true, platform: 'browser', write: false })).errors,
  ).toHaveLength(0);
});
