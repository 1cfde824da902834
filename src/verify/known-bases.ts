import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { release } from 'node:os';
import { delimiter, join } from 'node:path';
import { parseJson } from '../core/json.ts';
import { getHomeFolder, packageRoot } from '../core/paths.ts';
import type { RunSpec } from '../core/run.ts';
import type { SandboxSettings } from '../core/settings.ts';
import type { Suite, TestReport } from '../core/test-report.ts';
import { findGrant } from '../environment/sandbox/sandbox.ts';
import { readTarget } from '../git/run-folder.ts';
import type { Store } from '../git/store.ts';

/** A dependency that is not locked, or the date, can change a result with no change that can be seen here. */
const maxAgeMilliseconds = 24 * 60 * 60 * 1000;
const toolchains = [
  'node',
  'npm',
  'python',
  'python3',
  'uv',
  'go',
  'cargo',
  'java',
  'mvn',
  'gradle',
  'cc',
];

/** The passing reports of earlier runs, so that a run on the same files need not wait for the suite. */
export class KnownBases {
  private readonly folder = join(getHomeFolder(), 'known-bases');

  constructor(
    private readonly store: Store,
    private readonly run: RunSpec,
    private readonly sandbox: SandboxSettings,
  ) {}

  async recall(commit: string, suites: Suite[]): Promise<TestReport | undefined> {
    const path = await this.locate(commit, suites);
    if (!path || !(await isFresh(path))) return undefined;
    const report = parseJson(await readFile(path, 'utf8').catch(() => '')) as
      TestReport | undefined;
    return report?.status === 'passed' && Array.isArray(report.cases) ? report : undefined;
  }

  /** Keeps a report if it passed, and drops those that are too old. */
  async remember(commit: string, suites: Suite[], report: TestReport): Promise<void> {
    const path = await this.locate(commit, suites);
    if (!path || report.status !== 'passed') return;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const temporary = `${path}.${randomUUID()}`;
    await writeFile(temporary, JSON.stringify(report));
    await rename(temporary, path);
    for (const name of await readdir(this.folder)) {
      const other = join(this.folder, name);
      if (!(await isFresh(other))) await rm(other, { force: true });
    }
  }

  /** The file for all that could change the result. Undefined if some of that is outside the repository. */
  private async locate(commit: string, suites: Suite[]): Promise<string | undefined> {
    const { store, run, sandbox } = this;
    const target = await readTarget(run.id);
    // A granted service, variable or file may be different each time.
    const grants = Object.values(findGrant(sandbox.grants, target?.repo)).flat();
    if (!target || sandbox.mode === 'none' || grants.length > 0) return undefined;
    const path = process.env.PATH ?? '';
    const programs = [
      ...path.split(delimiter).flatMap((folder) => toolchains.map((name) => join(folder, name))),
      join(packageRoot, 'package.json'),
      import.meta.filename,
    ];
    const key = JSON.stringify([
      await store.getTree(commit),
      suites,
      [run.settings.tests, run.settings.install, run.settings.env],
      target.repo,
      target.submodules,
      [process.platform, process.arch, process.version, release(), path],
      await Promise.all(programs.map(readChangeTime)),
    ]);
    return join(this.folder, `${createHash('sha256').update(key).digest('hex')}.json`);
  }
}

async function isFresh(path: string): Promise<boolean> {
  const file = await stat(path).catch(() => undefined);
  return file !== undefined && Math.abs(Date.now() - file.mtimeMs) < maxAgeMilliseconds;
}

async function readChangeTime(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.ctimeMs;
}
