import { randomBytes } from 'node:crypto';
import { cp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { packageRoot } from '../paths.ts';
import type { CommandResult, Shell } from '../workspace/shell.ts';
import { runnerOf } from './adapters/index.ts';
import { isInside } from './layout.ts';
import { mergeReports } from './merge.ts';
import { loadError, tidy } from './messages.ts';
import { Planting } from './planting.ts';
import type { LoadError, Suite, TestReport } from './report.ts';
import type { TestSettings } from './settings.ts';
import { emptyReport, judge } from './verdict.ts';
import { shellWord } from './words.ts';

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

/** Runs the suites on the checkout in `shell.dir`, which it changes, and merges their results into one report. */
export async function runSuites(suites: Suite[], shell: Shell, options: RunOptions): Promise<TestReport> {
  const checkout = { ...options, shell, roots: [await realpath(shell.dir), shell.dir] };
  const { setup } = options.settings;
  if (setup && suites.length > 0) {
    const result = await execute(setup, checkout);
    if (result.exitCode !== 0) {
      const detail = `The set-up command \`${setup}\` ${result.timedOut ? 'timed out' : 'failed'}:\n${tidy(result.output, checkout.roots)}`;
      return emptyReport('could-not-start', detail);
    }
  }
  const reports: TestReport[] = [];
  for (const suite of suites) reports.push(await runSuite(suite, checkout));
  return mergeReports(reports);
}

async function runSuite(suite: Suite, checkout: Checkout): Promise<TestReport> {
  const runner = runnerOf(suite);
  const token = `t${randomBytes(10).toString('hex')}`;
  const folder = join(checkout.shell.scratch, token);
  const stepErrors = await runStep(suite.before, suite, checkout);
  await cp(join(packageRoot, 'src/runners/harness'), folder, { recursive: true });
  const planting = new Planting(checkout.shell.dir);
  try {
    const observation = await runner.run({
      suite,
      token,
      folder,
      root: checkout.shell.dir,
      args: suite.args ?? runner.args ?? [],
      files: checkout.files.filter((path) => isInside(path, suite.dir) && !suite.ignore?.some((dir) => isInside(path, dir))),
      harness: (name) => shellWord(join(folder, name)),
      plant: (path, text) => planting.add(path, text),
      start: (args, prelude) => {
        const command = [suite.program ?? runner.program, ...args].join(' ');
        const steps = [`cd ./${shellWord(suite.dir)}`, prelude, command];
        return execute(withLocalTools(steps.filter(Boolean).join(' && '), suite, checkout), checkout);
      },
    });
    await planting.remove();
    if (!observation.finished && runner.tool) await requireTool(runner.tool, suite, checkout);
    stepErrors.push(...(await runStep(suite.after, suite, checkout)));
    observation.loadErrors.push(...stepErrors);
    return judge(observation, { suite, token, roots: checkout.roots, timeout: checkout.settings.timeout });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A build or a lint that the test script runs beside the runner. The script would fail with it, so the suite does. */
async function runStep(command: string | undefined, suite: Suite, checkout: Checkout): Promise<LoadError[]> {
  if (!command) return [];
  const result = await execute(withLocalTools(command, suite, checkout), checkout);
  if (result.exitCode === 0) return [];
  return [loadError(null, `\`${command}\`, a step of the test script, ${result.timedOut ? 'timed out' : 'failed'}:\n${result.output}`)];
}

async function requireTool(tool: string, suite: Suite, checkout: Checkout): Promise<void> {
  const { output } = await execute(`command -v ${tool} || echo "no-such-tool-$?"`, checkout);
  if (!/^no-such-tool-\d+$/m.test(output)) return;
  throw new UserError(`The tests (\`${suite.command}\`) need \`${tool}\`, which is not on PATH. Install it, then try again.`);
}

/** As a package manager would for a script of that package. */
function withLocalTools(command: string, suite: Suite, { shell }: Checkout): string {
  return `export PATH=${shellWord(join(shell.dir, suite.dir, 'node_modules/.bin'))}:"$PATH"; ${command}`;
}

async function execute(command: string, { shell, settings, signal }: Checkout): Promise<CommandResult> {
  const result = await shell.run(command, { timeoutSeconds: settings.timeout, env: environment, signal });
  signal?.throwIfAborted();
  return result;
}
