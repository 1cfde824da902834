import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { compilePipeline } from '../../src/pipeline/compile.ts';
import { loadProject } from '../../src/pipeline/project.ts';
import { builtInStages } from '../../src/registry/index.ts';

export const checkout = join(import.meta.dirname, '../..');

/** Gives each test of the file an empty TROUPE_HOME, and a way to make projects. */
export function useProjects() {
  const environment = { ...process.env };
  let scratch;
  beforeEach(() => {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-pipeline-')));
    process.env.TROUPE_HOME = join(scratch, 'home');
    delete process.env.TEMPORAL_ADDRESS;
    delete process.env.TROUPE_TEMPORAL_BIN;
  });
  afterEach(() => {
    rmSync(scratch, { recursive: true, force: true });
    process.env = { ...environment };
  });

  function project(files = {}) {
    const root = mkdtempSync(join(scratch, 'проект '));
    write(root, { '.git/HEAD': 'ref: refs/heads/main\n', ...files });
    return root;
  }
  const load = (files, choice) => loadProject(project(files), choice);
  const refusal = (files, choice) =>
    load(files, choice).then(
      () => 'accepted',
      (error) => `${error.name}: ${error.message}`,
    );
  return {
    project,
    load,
    refusal,
    userSettings: (text) => write(process.env.TROUPE_HOME, { 'config.yaml': text }),
  };
}

function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export const loop = (stages, max = 3, until = 'APPROVED') => ({ loop: { max, until, stages } });
export const parallel = (...stages) => ({ parallel: { stages } });

export function compile(stagesOrText, options = {}) {
  const text =
    typeof stagesOrText === 'string' ? stagesOrText : JSON.stringify({ stages: stagesOrText });
  return compilePipeline(text, { file: 'pipeline.yaml', stages: builtInStages, ...options });
}

/** Steps on one line: `[loop]`, `(parallel)`, `+added` and `-skipped`. */
export function outline(steps) {
  const parts = steps.map((step) => {
    if (step.kind === 'stage')
      return `${step.revises ? '+' : ''}${step.skipped ? '-' : ''}${step.key}`;
    return step.kind === 'loop' ? `[${outline(step.steps)}]` : `(${outline(step.steps)})`;
  });
  return parts.join(' ');
}
