import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { sandboxSettings, testSettings } from '../../../src/core/settings.ts';
import { isManifest } from '../../../src/environment/dependencies/manifests.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { openShell } from '../../../src/environment/shell.ts';
import { detectSuites } from '../../../src/verify/runners/detect/index.ts';
import { runSuites } from '../../../src/verify/runners/run.ts';
import type { Files } from '../../support/projects.ts';

let sandbox;

export function detect(files: Files, settings = {}) {
  return detectSuites(
    { files: Object.keys(files), read: async (path) => files[path] },
    testSettings.parse(settings),
  );
}

/** Detects and runs the suites of these files, in the real sandbox. */
export async function runFiles(files: Files, settings = {}, env = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'troupe-runners-'));
  const [dir, scratch] = [join(folder, 'check out'), join(folder, 'scratch')];
  try {
    await mkdir(scratch);
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), content);
    }
    const paths = Object.keys(files);
    sandbox ??= await openSandbox(sandboxSettings.parse({}));
    const shell = openShell({
      sandbox,
      dir,
      scratch,
      readable: [],
      manifests: async () => paths.filter(isManifest),
    });
    const run = (command, options) =>
      shell.run(command, { ...options, env: { ...options.env, ...env } });
    return await runSuites(
      await detect(files, settings),
      { ...shell, run },
      { settings: testSettings.parse(settings), files: paths },
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A project with its tests and an honest solution. */
export function withSolution({ manifest, tests, honest }) {
  return { ...manifest, ...tests, ...honest };
}

export function getStatuses(report) {
  return Object.fromEntries(report.cases.map(({ name, status }) => [name, status]));
}

/** `describe`, or `describe.skip` on a machine without the tool. */
export function describeWith(tool: string) {
  return isOnPath(tool) ? describe : describe.skip;
}

export function testWith(tool: string) {
  return isOnPath(tool) ? test : test.skip;
}

function isOnPath(tool: string) {
  return spawnSync('sh', ['-c', `command -v ${tool}`]).status === 0;
}
