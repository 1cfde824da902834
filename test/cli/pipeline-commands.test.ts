import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { loadProject } from '../../src/pipeline/project.ts';
import { builtInStages } from '../../src/registry/index.ts';
import { checkout, useProjects } from '../pipeline/support.ts';

const { project } = useProjects();
const troupe = (cwd, ...args) =>
  execa('node', [join(checkout, 'dist/troupe.js'), ...args], {
    cwd,
    env: process.env,
    reject: false,
  });
const read = (root, path) => readFileSync(join(root, path), 'utf8');

describe('validate', () => {
  test('prints the plan with its added authors, skips and bounds, and warnings apart', async () => {
    const root = project({
      'config.yaml':
        'pipeline: { mode: edit, stages: { test_fix: skip } }\nsandbox: { mode: none }',
    });
    const { exitCode, stdout, stderr } = await troupe(root, 'validate');
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(
      /test_fix_2 +\(skipped.*\n +loop until APPROVED, max 3:\n +senior_engineer_3 +\(added\).*\n +reviewer_3/,
    );
    expect(stdout).toContain('at least 2, at most 7');
    expect(stderr).toMatch(/^Warning: config.yaml:2:1 'sandbox' is ignored/);
  });

  test('--json gives the plan of a named file', async () => {
    const { stdout } = await troupe(
      project({ 'mine.yml': 'stages: [pm]' }),
      'validate',
      'mine.yml',
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject({
      valid: true,
      steps: [{ key: 'pm_1' }],
      stageRuns: { least: 1, most: 1 },
    });
  });

  test('exits with 2 on a problem, which --json gives as data', async () => {
    const { exitCode, stdout, stderr } = await troupe(
      project({ 'pipeline.yaml': 'stages:\n  - code_reviewer' }),
      'validate',
      '--json',
    );
    expect(exitCode).toBe(2);
    expect(stderr).toContain("pipeline.yaml:2:5 Unknown stage 'code_reviewer' in pipeline.yaml");
    expect(JSON.parse(stdout)).toMatchObject({
      valid: false,
      problems: [{ file: 'pipeline.yaml', line: 2, column: 5 }],
    });
  });

  test('takes a settings file for what it is, and does not call one valid that it never read', async () => {
    const root = project({
      'config.yaml': 'team: { engineers: 2 }',
      'elsewhere/config.yaml': 'team: { engineers: 0 }',
    });
    expect((await troupe(root, 'validate', 'config.yaml')).exitCode).toBe(0);
    expect(await troupe(root, 'validate', 'elsewhere/config.yaml')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('does not read'),
    });
  });
});

test('stages lists the registry and the project’s own stages', async () => {
  const root = project({ '.troupe/stages/size.md': '---\ncommand: make size\n---' });
  const listed = JSON.parse((await troupe(root, 'stages', '--json')).stdout);
  expect(listed.map((stage) => stage.name)).toEqual([
    ...builtInStages.map((stage) => stage.name),
    'size',
  ]);
  expect(listed.find(({ name }) => name === 'reviewer')).toMatchObject({
    needs: ['code'],
    gives: [],
    judges: { subject: 'code', check: 'reviewer' },
  });
  expect((await troupe(root, 'stages')).stdout).toMatch(
    /size +\(yours\) Runs make size \[APPROVED, NEEDS_REVISION\]/,
  );
});

describe('init', () => {
  test('keeps the stages in effect, names the checks that it adds, and writes comments that can be switched on', async () => {
    const root = project({
      'package.json': '{ "scripts": { "lint": "eslint ." } }',
      'src/sum.test.js': '',
    });
    rmSync(join(root, '.git'), { recursive: true });
    await execa('git', ['init'], { cwd: root });
    await execa('git', ['remote', 'add', 'origin', 'git@github.com:owner/name.js.git'], {
      cwd: root,
    });
    const before = await loadProject(root);
    const { stdout } = await troupe(join(root, 'src'), 'init');
    expect(stdout).toContain('Wrote ../pipeline.yaml, from the auto mode');

    const { plan, settings, warnings } = await loadProject(root);
    expect(plan.steps).toEqual(before.plan.steps);
    expect({ settings, warnings }).toMatchObject({
      settings: { detectChecks: true, github: { repo: 'owner/name.js' } },
      warnings: [],
    });

    const switchedOn = project({
      'config.yaml': read(root, 'config.yaml').replace(/^ {2}# /gm, '  '),
    });
    expect(await loadProject(switchedOn)).toMatchObject({
      settings: { budget: settings.budget, llm: { model: expect.any(String) } },
      warnings: [],
    });
  });

  test('keeps the mode and the files that are there', async () => {
    const root = project({ 'config.yml': 'pipeline: { mode: quick }' });
    expect((await troupe(root, 'init')).stdout).toMatch(
      /^Wrote pipeline.yaml, from the quick mode.*\nKept config.yml/,
    );
    expect((await troupe(root, 'init', '--mode', 'edit')).stdout).toMatch(
      /^Kept pipeline.yaml.*delete it first/,
    );
    expect(read(root, 'pipeline.yaml')).toContain('quick mode');
  });

  test('goes under .troupe/ when the names are another program’s', async () => {
    const theirs = {
      'config.yaml': 'server: { port: 80 }',
      'pipeline.yaml': 'stages: [build, deploy]',
    };
    const root = project(theirs);
    await troupe(root, 'init');
    expect((await loadProject(root)).ownFiles).toEqual([
      '.troupe/pipeline.yaml',
      '.troupe/config.yaml',
    ]);
    expect(Object.keys(theirs).map((path) => read(root, path))).toEqual(Object.values(theirs));
  });
});
