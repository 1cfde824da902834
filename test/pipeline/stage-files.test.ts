import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadCustomStages } from '../../src/pipeline/project.ts';
import { listAllStages } from '../../src/registry/index.ts';
import { outline, useProjects } from './support.ts';

const { project, load, refusal } = useProjects();
const stageFile = (name, text) => ({ [`.troupe/stages/${name}`]: text });
const stageIn = async (name, text) => (await loadCustomStages(project(stageFile(name, text))))[0];

const clean =
  '---\nkind: review\nreviews: design\nlabel: Coût\n---\nJudge the cost.\n\n---\n\nBe brief.\n';

test.each([
  ['a clean file', 'cost_check.md', clean],
  ['CRLF and a byte-order mark', 'cost_check.md', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  [
    'blank lines and trailing blanks',
    'cost_check.md',
    `\n${clean.replace('---\nk', '---  \nk').replace('---\nJ', '--- \n\nJ')}\n\n`,
  ],
  [
    'other spellings',
    'Cost Check.MD',
    clean
      .replace('kind: review', 'Type: Review')
      .replace('design', 'Design')
      .replace('label', 'title'),
  ],
  [
    'anchors and comments',
    'cost_check.md',
    clean.replace('kind: review', 'x-k: &k review\nkind: *k').replace('---\nJ', '--- # end\nJ'),
  ],
  ['the kind left out', 'cost-check.md', clean.replace('kind: review\n', '')],
])('%s gives the stage', async (_name, fileName, text) => {
  expect(await stageIn(fileName, text)).toEqual({
    name: 'cost_check',
    kind: 'review',
    reviews: 'design',
    label: 'Coût',
    description: 'Judge the cost',
    category: 'review',
    prompt: 'Judge the cost.\n\n---\n\nBe brief.',
  });
});

test.each([
  ['api_reviewer.md', 'Judge the API.', { kind: 'review', reviews: 'code', label: 'Api reviewer' }],
  [
    'size.md',
    '---\ncommand: make size\n---',
    { kind: 'command', command: 'make size', description: 'Runs make size' },
  ],
  ['notes.md', '---\nkind: document\n---\nWrite notes.', { kind: 'document', category: 'input' }],
  [
    'Перевод.md',
    '---\nkind: code\n---\nПереведи.',
    { name: 'перевод', kind: 'code', category: 'engineering' },
  ],
])('%s gets its defaults', async (fileName, text, expected) => {
  expect(await stageIn(fileName, text)).toMatchObject(expected);
});

test('a stage is at once valid in the pipeline, in skips and in model overrides, and travels in the plan if it is used', async () => {
  const { plan, settings, ownFiles } = await load({
    ...stageFile('cost_check.md', clean),
    ...stageFile('size.md', '---\ncommand: make size\n---'),
    ...stageFile('unused_review.md', 'Judge.'),
    ...stageFile('README.md', 'Our stages.'),
    'pipeline.yaml':
      'stages: [architect, { loop: { max: 2, until: needs_revision, stages: [Cost-Check] } }, size]',
    'config.yaml': 'llm: { overrides: { cost check: a/b } }\npipeline: { stages: { size: skip } }',
  });
  expect(outline(plan.steps)).toBe('architect_1 [cost_check_2] -size_3');
  expect(plan.customStages.map((stage) => stage.name)).toEqual(['cost_check', 'size']);
  expect(settings.llm.overrides).toEqual({ cost_check: 'a/b' });
  expect(ownFiles).toContain('.troupe/stages/unused_review.md');
});

test('a file with a built-in’s name adds to its instructions', async () => {
  const { plan, warnings } = await load(stageFile('QA-Write.md', 'Use table tests.\r\n'));
  expect([plan.extraInstructions, plan.customStages, warnings]).toEqual([
    { qa_write: 'Use table tests.' },
    [],
    [],
  ]);
});

test.each([
  ['mine.md', 'Do it.', '1:1 Say what this stage does'],
  ['mine.md', '---\nkind: code\nDo it.', '1:1 The front matter is never closed'],
  ['api_review.md', 'kind: document\n---\nDo it.', '1:1 The front matter is not opened'],
  ['mine.md', '---\nkind: code\n---\n', '2:1 The stage has no prompt'],
  [
    'mine.md',
    '\n---\nkind: code\ndescripton: x\n---\nDo.',
    "4:1 Unknown key 'descripton'. Did you mean 'description'?",
  ],
  [
    'mine.md',
    '---\nkind: code\nmodel: a/b\n---\nDo.',
    "3:1 Unknown key 'model'. A stage's model is set in config.yaml",
  ],
  ['mine.md', '---\nkind: command\n---\nmake', "2:7 A command stage needs 'command:'"],
  ['mine.md', '---\nkind: code\ncommand: make\n---\nDo.', '3:1 A code stage runs no command'],
  ['report.md', '---\nkind: document\n---\nReport.', "1:1 'report' has another meaning"],
  ['suite.md', '---\ncommand: make\n---', "1:1 'suite' has another meaning"],
  ['a;b.md', clean, "1:1 'a;b' cannot name a stage"],
  ['test_runner.md', '---\ncommand: make\n---', "2:1 'test_runner' is built in"],
])('%s holding %j is refused', async (fileName, text, message) => {
  expect(await refusal(stageFile(fileName, text))).toContain(
    `.troupe/stages/${fileName}:${message}`,
  );
});

test('two files may not name one stage', async () => {
  expect(
    await refusal({ ...stageFile('cost-check.md', clean), ...stageFile('cost_check.md', clean) }),
  ).toContain('name the same stage');
});

test('a link cannot bring a private file into a prompt', async () => {
  const root = project(stageFile('README.md', ''));
  symlinkSync(join(project({ private: 'secret' }), 'private'), join(root, '.troupe/stages/pm.md'));
  await expect(loadCustomStages(root)).rejects.toThrow('leads out of the project');
});

test('prompts too large for a workflow’s input are refused', async () => {
  const large = ['pm', 'architect', 'reviewer'].map((name) =>
    stageFile(`${name}.md`, 'x'.repeat(200_000)),
  );
  expect(await refusal(Object.assign({}, ...large))).toContain('limit of 512 KB');
});

test('a folder too large to read quickly is refused', async () => {
  const large = Array.from({ length: 21 }, (_, index) =>
    stageFile(`no${index}_review.md`, 'x'.repeat(200_000)),
  );
  expect(await refusal(Object.assign({}, ...large))).toContain('limit of 4 MB');
});

describe('a stage of the user’s that is named like one of auto’s', () => {
  const command = '---\ncommand: npx stryker run\n---';

  test.each(['lead', 'join', 'mutation_check', 'qa_holdout'])(
    '%s is the one that their pipeline runs',
    async (name) => {
      const { plan } = await load({
        ...stageFile(`${name}.md`, command),
        'pipeline.yaml': `stages: [senior_engineer, ${name}]`,
      });
      const found = listAllStages(plan.customStages).filter((stage) => stage.name === name);
      expect(found.map((stage) => stage.description)).toEqual(['Runs npx stryker run']);
    },
  );

  test('leaves auto the built-in', async () => {
    const { plan } = await load(stageFile('lead.md', command));
    expect(plan).toMatchObject({ source: 'auto', customStages: [], extraInstructions: {} });
  });

  test('adds to the built-in if it gives no kind', async () => {
    const { plan } = await load(stageFile('lead.md', 'Be brief.'));
    expect(plan.extraInstructions).toEqual({ lead: 'Be brief.' });
  });

  test('does not stand in for the join of two writers', async () => {
    const pipeline = 'stages: [lead, { parallel: { stages: [qa_write, senior_engineer] } }]';
    expect(
      await refusal({ ...stageFile('join.md', command), 'pipeline.yaml': pipeline }),
    ).toContain('Rename your own');
  });
});
