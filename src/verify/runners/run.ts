import { randomBytes } from 'node:crypto';
import { cp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { packageRoot } from '../../core/paths.ts';
import type { TestSettings } from '../../core/settings.ts';
import type { LoadError, Suite, TestReport } from '../../core/test-report.ts';
import { type CommandResult, quoteShellWord, type Shell } from '../../environment/shell.ts';
import { runnerOf } from './adapters/index.ts';
import { isInside } from './layout.ts';
import { mergeReports } from './merge.ts';
import { loadError, tidy } from './messages.ts';
import { Planting } from './planting.ts';
import type { Observation } from './runner.ts';
import { emptyReport, judge } from './verdict.ts';

export interface RunOptions {
  settings: TestSettings;
  /** The checkout's files, as git lists them. */
  files: string[];
  signal?: AbortSignal;
}

interface Checkout extends RunOptions {
  shell: Shell;
  /** Its path, and the same with links resolved: runners print either. */
  roots: string[];
}

const environment = { CI: 'true', NO_COLOR: '1' };

/** Ends a run of the suites before it has any result. Its message is the report's detail. */
class CouldNotStart extends Error {}

/** Runs the suites on the checkout in `shell.dir`, which it changes, and merges their results into one report. */
export async function runSuites(
  suites: Suite[],
  shell: Shell,
  options: RunOptions,
): Promise<TestReport> {
  const checkout = { ...options, shell, roots: [await realpath(shell.dir), shell.dir] };
  try {
    if (suites.length > 0) await setUp(checkout);
    const reports: TestReport[] = [];
    for (const suite of suites) reports.push(await runSuite(suite, checkout));
    return mergeReports(reports);
  } catch (error) {
    if (error instanceof CouldNotStart) return emptyReport('could-not-start', error.message);
    throw error;
  }
}

async function setUp(checkout: Checkout): Promise<void> {
  const { setup } = checkout.settings;
  if (!setup) return;
  const { exitCode, timedOut, output } = await execute(setup, checkout);
  if (exitCode === 0) return;
  throw new CouldNotStart(
    `The set-up command \`${setup}\` ${timedOut ? 'timed out' : 'failed'}:\n${tidy(output, checkout.roots)}`,
  );
}

async function runSuite(suite: Suite, checkout: Checkout): Promise<TestReport> {
  const token = `t${randomBytes(10).toString('hex')}`;
  const errorsBefore = await runStep(suite.before, suite, checkout);
  const observation = await observe(suite, token, checkout);
  if (!observation.finished) await requireTools(suite, observation.result, checkout);
  const errorsAfter = await runStep(suite.after, suite, checkout);

  const loadErrors = [...observation.loadErrors, ...errorsBefore, ...errorsAfter];
  return judge(
    { ...observation, loadErrors },
    { suite, token, roots: checkout.roots, timeout: checkout.settings.timeout },
  );
}

/** Has the suite's adapter start the runner, with the harness at hand and the must-fail tests in place. */
async function observe(suite: Suite, token: string, checkout: Checkout): Promise<Observation> {
  const runner = runnerOf(suite);
  const folder = join(checkout.shell.scratch, token);
  const planting = new Planting(checkout.shell.dir);
  await cp(join(packageRoot, 'src/verify/runners/harness'), folder, { recursive: true });
  try {
    return await runner.run({
      suite,
      token,
      folder,
      root: checkout.shell.dir,
      args: suite.args ?? runner.args ?? [],
      files: checkout.files.filter(
        (path) => isInside(path, suite.dir) && !suite.ignore?.some((dir) => isInside(path, dir)),
      ),
      harness: (name) => quoteShellWord(join(folder, name)),
      plant: (path, text) => planting.add(path, text),
      start: (args, prelude) => {
        const command = [suite.program ?? runner.program, ...args].join(' ');
        const steps = [`cd ./${quoteShellWord(suite.dir)}`, prelude, command];
        return execute(
          withLocalTools(steps.filter(Boolean).join(' && '), suite, checkout),
          checkout,
        );
      },
    });
  } finally {
    await planting.remove();
    await rm(folder, { recursive: true, force: true });
  }
}

/** A build or a lint that the test script runs beside the runner. The script would fail with it, so the suite does. */
async function runStep(
  command: string | undefined,
  suite: Suite,
  checkout: Checkout,
): Promise<LoadError[]> {
  if (!command) return [];
  const result = await execute(withLocalTools(command, suite, checkout), checkout);
  if (result.exitCode === 0) return [];
  return [
    loadError(
      null,
      `\`${command}\`, a step of the test script, ${result.timedOut ? 'timed out' : 'failed'}:\n${result.output}`,
    ),
  ];
}

/** No model can install a program, so the lack of one pauses the run. */
async function requireTools(
  suite: Suite,
  { output }: CommandResult,
  checkout: Checkout,
): Promise<void> {
  const { tool, missingHelper } = runnerOf(suite);
  const isMissing =
    tool !== undefined && (await execute(`command -v ${tool}`, checkout)).exitCode === 1;
  const missing = isMissing ? tool : missingHelper?.(output);
  if (!missing) return;
  throw new UserError(
    `The tests (\`${suite.command}\`) need \`${missing}\`, which is not on PATH. Install it, then try again.`,
  );
}

/** As a package manager would for a script of that package. */
function withLocalTools(command: string, suite: Suite, { shell }: Checkout): string {
  return `export PATH=${quoteShellWord(join(shell.dir, suite.dir, 'node_modules/.bin'))}:"$PATH"; ${command}`;
}

async function execute(
  command: string,
  { shell, settings, signal, roots }: Checkout,
): Promise<CommandResult> {
  const result = await shell.run(command, {
    timeoutSeconds: settings.timeout,
    env: environment,
    signal,
  });
  signal?.throwIfAborted();
  if (result.notInstalled) throw new CouldNotStart(tidy(result.output, roots));
  return result;
}
