import { randomBytes } from 'node:crypto';
import { cp, mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import type { TestSettings } from '../../core/settings.ts';
import type { Suite, TestReport } from '../../core/test-report.ts';
import { quote } from '../../environment/shell-words.ts';
import { type CommandResult, type Shell } from '../../environment/shell.ts';
import { getRunner } from './adapters/index.ts';
import { cleanMessage } from './failure-messages.ts';
import { readInside, writeInside } from './files.ts';
import { isInside } from './layout.ts';
import { createEmptyReport, mergeReports, toTestReport } from './report.ts';
import { joinRawReports, type ReadReport, type Shortcuts, type SuiteRun } from './runner.ts';

export interface RunOptions extends Shortcuts {
  settings: TestSettings;
  /** The checkout's files, as git lists them. */
  files: string[];
  signal?: AbortSignal;
}

/** What all the suites of one run share. */
interface RunContext extends RunOptions {
  shell: Shell;
  /** The checkout's path, with and without symlinks resolved. Runners print either. */
  roots: string[];
}

/** The suites that one command starts. */
type Group = [Suite, ...Suite[]];

/** Stops the run before there is any result. Its message becomes the report's detail. */
class CouldNotStartError extends Error {
  constructor(
    message: string,
    readonly output: string,
  ) {
    super(message);
  }
}

/**
 * Runs the suites' commands on the checkout in `shell.dir`, which it changes, and merges their
 * results into one report.
 */
export async function runSuites(
  suites: Suite[],
  shell: Shell,
  options: RunOptions,
): Promise<TestReport> {
  const context = { ...options, shell, roots: [await realpath(shell.dir), shell.dir] };
  const groups = groupByCommand(suites);
  const chosen = groups.filter((group) => options.only?.some((path) => holds(group, path)));
  try {
    if (suites.length > 0) await setUp(context);
    const reports: TestReport[] = [];
    for (const group of chosen.length > 0 ? chosen : groups)
      reports.push(await runGroup(group, context));
    return mergeReports(reports);
  } catch (error) {
    if (error instanceof CouldNotStartError)
      return { ...createEmptyReport('could-not-start', error.message), output: error.output };
    throw error;
  }
}

function groupByCommand(suites: Suite[]): Group[] {
  const groups = new Map<string, Group>();
  for (const suite of suites) {
    const key = `${toCommandLine(suite)}\0${suite.report ?? ''}`;
    const group = groups.get(key);
    groups.set(key, group ? [...group, suite] : [suite]);
  }
  return [...groups.values()];
}

function toCommandLine({ command, dir, program, args = [], before, after }: Suite): string {
  if (!program) return command;
  const runner = `cd ./${quote(dir)} && PATH="$PWD/node_modules/.bin:$PATH" && ${[program, ...args].join(' ')}`;
  return [before, runner, after].flatMap((part) => (part ? `(${part})` : [])).join(' && ');
}

function holds(suites: Suite[], path: string): boolean {
  return suites.some(
    ({ dir, ignore = [] }) => isInside(path, dir) && !ignore.some((inner) => isInside(path, inner)),
  );
}

async function setUp(context: RunContext): Promise<void> {
  const { setup } = context.settings;
  if (!setup) return;
  const { exitCode, timedOut, output } = await execute(setup, context);
  if (exitCode === 0) return;
  throw new CouldNotStartError(
    `The setup command \`${setup}\` ${timedOut ? 'timed out' : 'failed'}:\n${cleanMessage(output, context.roots)}`,
    `$ ${setup}\n${output}`,
  );
}

/** Copies the harness, runs the command with it, and removes the harness and the canary tests. */
async function runGroup(suites: Group, context: RunContext): Promise<TestReport> {
  const { shell, roots, only, settings } = context;
  const token = `t${randomBytes(10).toString('hex')}`;
  const folder = join(shell.scratch, token);
  const injectedFiles = new InjectedFiles(shell.dir);
  await cp(join(packageRoot, 'src/verify/runners/harness'), folder, { recursive: true });
  try {
    const readers = await prepareRunners(suites, context.files, {
      ...context,
      token,
      folder,
      root: shell.dir,
      inject: (path, text) => injectedFiles.add(path, text),
      wrap: (program, script) => writeWrapper(folder, program, script),
    });
    // The install has put the program of Maven's or Gradle's wrapper on PATH, behind the harness.
    const whole = toCommandLine(suites[0]).replace(/\.\/(mvn|gradle)w\b/g, '$1');
    // The install goes by the line, so this is the place to spare a mutant Go's race detector.
    const line = context.isMutant ? whole.replaceAll(/(?<=go test.*) -race(?= |$)/g, '') : whole;
    const start = `harness=${quote(folder)}; . "$harness/start.sh"`;
    const result = await execute(line, context, start);
    const raw = joinRawReports(await Promise.all(readers.map((read) => read(result))));
    if (!raw?.finished) for (const suite of suites) await requireTools(suite, result, context);

    // A part of the tests cannot meet a threshold of coverage.
    const exitCode = only && raw?.finished && raw.cases.length > 0 ? 0 : result.exitCode;
    const { timeout } = settings;
    return toTestReport(raw, { suites, result: { ...result, exitCode }, token, roots, timeout });
  } finally {
    await injectedFiles.remove();
    await rm(folder, { recursive: true, force: true });
  }
}

async function prepareRunners(
  suites: Suite[],
  files: string[],
  shared: Omit<SuiteRun, 'suite' | 'files'>,
): Promise<ReadReport[]> {
  const readers: ReadReport[] = [];
  for (const prepare of new Set(suites.map((suite) => getRunner(suite).prepare))) {
    const own = suites.filter((suite) => getRunner(suite).prepare === prepare) as Group;
    const suite = own.every(({ dir }) => dir === own[0].dir) ? own[0] : { ...own[0], dir: '.' };
    readers.push(
      await prepare({ ...shared, suite, files: files.filter((path) => holds(own, path)) }),
    );
  }
  return readers;
}

/**
 * Writes a script that `start.sh` puts on PATH, and that finds the real program in PATH as it was.
 * Once a runner has left the harness, it only passes a call on: Yarn's own `node` still leads to it.
 */
async function writeWrapper(folder: string, program: string, script: string): Promise<void> {
  const text = `#!/bin/sh
harness=${quote(folder)}
real=$(IFS= read -r PATH <"$harness/path"; command -v ${program}) || { echo "${program}: not found" >&2; exit 127; }
case $PATH in *"$harness/bin":*) ;; *) exec "$real" "$@" ;; esac
${script}
`;
  await mkdir(join(folder, 'bin'), { recursive: true });
  await writeFile(join(folder, 'bin', program), text, { mode: 0o755 });
}

/** Throws a `UserError` if a required program is missing, since only the user can install it. */
async function requireTools(
  suite: Suite,
  { output }: CommandResult,
  context: RunContext,
): Promise<void> {
  const { tool, findMissingTool } = getRunner(suite);
  const isMissing =
    tool !== undefined && (await execute(`command -v ${tool}`, context)).exitCode === 1;
  const missing = isMissing ? tool : findMissingTool?.(output);
  if (!missing) return;
  throw new UserError(
    `The tests (\`${suite.command}\`) need \`${missing}\`, which is not on PATH. Install it, then try again.`,
  );
}

async function execute(
  command: string,
  { shell, settings, signal, roots }: RunContext,
  prelude?: string,
): Promise<CommandResult> {
  const result = await shell.run(command, { timeoutSeconds: settings.timeout, signal, prelude });
  signal?.throwIfAborted();
  if (result.notInstalled)
    throw new CouldNotStartError(cleanMessage(result.output, roots), result.output);
  return result;
}

/** The files that canary tests were injected into, so that they can be restored afterwards. */
class InjectedFiles {
  private readonly files: { path: string; original: string | undefined; injected: string }[] = [];

  constructor(private readonly root: string) {}

  async add(path: string, injected: string): Promise<void> {
    this.files.push({ path, original: await readInside(this.root, path), injected });
    await writeInside(this.root, path, injected);
  }

  /** Restores the files. One that a test has changed is left, so that the change is noticed. */
  async remove(): Promise<void> {
    for (const { path, original, injected } of this.files) {
      if ((await readInside(this.root, path)) !== injected) continue;
      await (original === undefined
        ? rm(join(this.root, path))
        : writeInside(this.root, path, original));
    }
  }
}
