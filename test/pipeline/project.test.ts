import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readRequirement } from '../../src/pipeline/files.ts';
import { findPipelineFile, loadProject } from '../../src/pipeline/project.ts';
import { outline, useProjects } from './support.ts';

const { project, load, refusal } = useProjects();

const files = {
  'pipeline.yaml': 'stages: [pm]',
  'config.yaml': 'pipeline: { mode: quick }',
  'sub/other.yaml': 'stages: [architect]',
};

test.each([
  [{}, {}, 'auto', []],
  [{ 'config.yml': 'pipeline: { mode: TDD }' }, {}, 'tdd', ['config.yml']],
  [files, {}, 'pipeline.yaml', ['pipeline.yaml', 'config.yaml']],
  [files, { mode: 'Edit' }, 'edit', ['config.yaml']],
  [files, { pipeline: 'sub/other.yaml' }, 'sub/other.yaml', ['sub/other.yaml', 'config.yaml']],
  [{ 'Pipeline.YAML': 'stages: [pm]' }, {}, 'Pipeline.YAML', ['Pipeline.YAML']],
  [
    { 'pipeline.yaml': 'jobs: []', '.troupe/pipeline.yml': 'stages: [pm]' },
    {},
    '.troupe/pipeline.yml',
    ['.troupe/pipeline.yml'],
  ],
])('of %j with %j, %s is in effect', async (given, choice, source, ownFiles) => {
  expect(await load(given, choice)).toMatchObject({ plan: { source }, ownFiles, warnings: [] });
});

test('files are found from a subfolder, and --pipeline is relative to it', async () => {
  const root = project(files);
  expect(await loadProject(join(root, 'sub'))).toMatchObject({
    root,
    plan: { source: 'pipeline.yaml' },
  });
  expect(
    outline((await loadProject(join(root, 'sub'), { pipeline: 'other.yaml' })).plan.steps),
  ).toBe('architect_1');
  expect(findPipelineFile(join(root, 'sub'))).toBe(join(root, 'pipeline.yaml'));
});

test('a .yml beside a .yaml is not ignored silently', async () => {
  const { warnings } = await load({
    'pipeline.yaml': 'stages: [pm]',
    'pipeline.yml': 'stages: [architect]',
  });
  expect(warnings).toEqual([
    expect.stringContaining('pipeline.yml:1:1 This file is not read, because pipeline.yaml is'),
  ]);
});

test('one error names the problems of every file', async () => {
  const message = await refusal({
    'pipeline.yaml': 'stages:\n  - nobody\n  - mine\n',
    'config.yaml': 'team:\n  engineers: 0\n',
    'config.local.yaml': 'budgt: { usd: 1 }',
    '.troupe/stages/mine.md': '---\nkind: poem\n---\nWrite.',
  });
  expect(message).toMatch(/^UserError/);
  const places = message.match(/\S+:\d+:\d+/g);
  expect(places).toEqual([
    '.troupe/stages/mine.md:2:7',
    'config.yaml:2:14',
    'config.local.yaml:1:1',
    'pipeline.yaml:2:5',
  ]);
});

test.each([
  [{ mode: 'tddd' }, "--mode cannot be 'tddd'. Did you mean 'tdd'?"],
  [{ engineers: 0 }, '--engineers must be at least 1'],
  [{ budgetUsd: NaN }, '--budget must be a number'],
  [
    { modelOverrides: { reviwer: 'a/b' } },
    "Unknown stage 'reviwer' in --model-override. Did you mean 'reviewer'?",
  ],
  [{ mode: 'tdd', pipeline: 'p.yaml' }, 'Give one'],
  [{ pipeline: 'gone.yaml' }, 'gone.yaml:1:1 The file does not exist'],
])('the flags %j are refused', async (choice, message) => {
  expect(await refusal({}, choice)).toContain(message);
});

describe('a requirement file', () => {
  const read = (content) => readRequirement(join(project({ '要件.md': content }), '要件.md'));

  test('reads the same however it was saved', async () => {
    expect(await read('\uFEFFAñade 検索\r\n\r\n- fast\r\n\r\n')).toBe('Añade 検索\n\n- fast');
  });

  test.each([
    ['is empty', ' \n'],
    ['is not UTF-8', Buffer.from('\uFEFFAdd search', 'utf16le')],
    ['is not UTF-8', Buffer.from('Añade', 'latin1')],
    ['is larger than the limit of 2 MB', 'x'.repeat(2 * 1024 * 1024 + 1)],
  ])('is refused if it %s', async (message, content) => {
    await expect(read(content)).rejects.toThrow(`要件.md ${message}`);
  });
});

test('an empty .git folder is not taken for the root of a repository', async () => {
  const root = project({ 'pipeline.yaml': 'stages: [senior_engineer]' });
  mkdirSync(join(root, 'src/.git'), { recursive: true });
  expect((await loadProject(join(root, 'src'))).root).toBe(root);
});
