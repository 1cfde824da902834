import { randomBytes } from 'node:crypto';
import { cp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import type { TestSettings } from '../../core/settings.ts';
import type { LoadError, Suite, TestReport } from '../../core/test-report.ts';
import { type CommandResult, quoteShellWord, type Shell } from '../../environment/shell.ts';
import { getRunner } from './adapters/index.ts';
import { cleanMessage, toLoadError } from './failure-messages.ts';
import { readInside, writeInside } from './files.ts';
import { isInside } from './layout.ts';
import { createEmptyReport, mergeReports, toTestReport } from './report.ts';
import type { RawReport } from './runner.ts';

export interface RunOptions {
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

const environment = { CI: 'true', NO_COLOR: '1' };

/** Stops the run before there is any result. Its message becomes the report's detail. */
class CouldNotStartError extends Error {}

/**
 * Runs the suites on the checkout in `shell.dir`, which it changes, and merges their results into
 * one report.
 */
export async function runSuites(
  suites: Suite[],
  shell: Shell,
  options: RunOptions,
): Promise<TestReport> {
  const context = { ...options, shell, roots: [await realpath(shell.dir), shell.dir] };
  try {
    if (suites.length > 0) await setUp(context);
    const reports: TestReport[] = [];
    for (const suite of suites) reports.push(await runSuite(suite, context));
    return mergeReports(reports);
  } catch (error) {
    if (error instanceof CouldNotStartError)
      return createEmptyReport('could-not-start', error.message);
    throw error;
  }
}

async function setUp(context: RunContext): Promise<void> {
  const { setup } = context.settings;
  if (!setup) return;
  const { exitCode, timedOut, output } = await execute(setup, context);
  if (exitCode === 0) return;
  throw new CouldNotStartError(
    `The setup command \`${setup}\` ${timedOut ? 'timed out' : 'failed'}:\n${cleanMessage(output, context.roots)}`,
  );
}

async function runSuite(suite: Suite, context: RunContext): Promise<TestReport> {
  const token = `t${randomBytes(10).toString('hex')}`;
  const errorsBefore = await runScriptStep(suite.before, suite, context);
  const raw = await runAdapter(suite, token, context);
  if (!raw.finished) await requireTools(suite, raw.result, context);
  const errorsAfter = await runScriptStep(suite.after, suite, context);

  const loadErrors = [...raw.loadErrors, ...errorsBefore, ...errorsAfter];
  return toTestReport(
    { ...raw, loadErrors },
    { suite, token, roots: context.roots, timeout: context.settings.timeout },
  );
}

/** Copies the harness, runs the suite's adapter, and removes the harness and the canary tests. */
async function runAdapter(suite: Suite, token: string, context: RunContext): Promise<RawReport> {
  const runner = getRunner(suite);
  const folder = join(context.shell.scratch, token);
  const injectedFiles = new InjectedFiles(context.shell.dir);
  await cp(join(packageRoot, 'src/verify/runners/harness'), folder, { recursive: true });
  try {
    return await runner.run({
      suite,
      token,
      folder,
      root: context.shell.dir,
      args: suite.args ?? runner.args ?? [],
      files: context.files.filter(
        (path) => isInside(path, suite.dir) && !suite.ignore?.some((dir) => isInside(path, dir)),
      ),
      getHarnessPath: (name) => quoteShellWord(join(folder, name)),
      inject: (path, text) => injectedFiles.add(path, text),
      start: (args, prelude) => {
        const command = [suite.program ?? runner.program, ...args].join(' ');
        const steps = [`cd ./${quoteShellWord(suite.dir)}`, prelude, command];
        return execute(
          addLocalToolsToPath(steps.filter(Boolean).join(' && '), suite, context),
          context,
        );
      },
    });
  } finally {
    await injectedFiles.remove();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs a build or lint step of the test script. If it fails, so does the suite. */
async function runScriptStep(
  command: string | undefined,
  suite: Suite,
  context: RunContext,
): Promise<LoadError[]> {
  if (!command) return [];
  const result = await execute(addLocalToolsToPath(command, suite, context), context);
  if (result.exitCode === 0) return [];
  return [
    toLoadError(
      null,
      `\`${command}\`, a step of the test script, ${result.timedOut ? 'timed out' : 'failed'}:\n${result.output}`,
    ),
  ];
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

/** Puts the suite's `node_modules/.bin` on PATH, as a package manager does for a script. */
function addLocalToolsToPath(command: string, suite: Suite, { shell }: RunContext): string {
  return `export PATH=${quoteShellWord(join(shell.dir, suite.dir, 'node_modules/.bin'))}:"$PATH"; ${command}`;
}

async function execute(
  command: string,
  { shell, settings, signal, roots }: RunContext,
): Promise<CommandResult> {
  const result = await shell.run(command, {
    timeoutSeconds: settings.timeout,
    env: environment,
    signal,
  });
  signal?.throwIfAborted();
  if (result.notInstalled) throw new CouldNotStartError(cleanMessage(result.output, roots));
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
