import { spawnSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sandboxSettings, testSettings } from '../../../src/core/settings.ts';
import { openSandbox } from '../../../src/environment/sandbox/index.ts';
import { detectSuites } from '../../../src/verify/runners/detect/index.ts';
import { runSuites } from '../../../src/verify/runners/run.ts';
import { startRun } from '../../support/checkout.ts';
import type { Files } from '../../support/projects.ts';

let sandbox;

export function detect(files: Files, settings = {}) {
  return detectSuites(
    { files: Object.keys(files), read: async (path) => files[path] },
    testSettings.parse(settings),
  );
}

/** Detects and runs the suites of these files, in the real sandbox. */
export async function runFiles(files: Files, settings = {}, env = {}, { suites, ...choice } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'troupe-runners-'));
  try {
    const paths = Object.keys(files);
    sandbox ??= await openSandbox(sandboxSettings.parse({}));
    const { shell } = await (
      await startRun(sandbox, join(folder, 'check out'), files)
    ).open('check');
    const run = (command, options) =>
      shell.run(command, { ...options, env: { ...options.env, ...env } });
    return await runSuites(
      suites ?? (await detect(files, settings)),
      { ...shell, run },
      { settings: testSettings.parse(settings), files: paths, ...choice },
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
  return isInstalled(tool) ? describe : describe.skip;
}

export function testWith(tool: string) {
  return isInstalled(tool) ? test : test.skip;
}

function isInstalled(tool: string) {
  // rustup puts `cargo` on PATH even where it has no toolchain.
  const command = tool === 'cargo' ? 'cargo --version' : `command -v ${tool}`;
  return spawnSync('sh', ['-c', command]).status === 0;
}
