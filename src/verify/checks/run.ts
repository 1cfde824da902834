import { constants } from 'node:fs';
import { access, readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../../core/errors.ts';
import type { RunSpec } from '../../core/run.ts';
import type { RunState } from '../../core/state.ts';
import { getFirstLine, truncate } from '../../core/text.ts';
import { withoutFiles } from '../../environment/ci/linters.ts';
import type { CommandResult } from '../../environment/shell.ts';
import { runUserGit } from '../../git/git.ts';
import { readTarget } from '../../git/run-folder.ts';
import type { Store } from '../../git/store.ts';
import type { CleanRunner } from '../clean-runner.ts';
import { addSetup, toCheckResult } from '../commands.ts';
import type { CheckResult, CommandCheck } from '../results.ts';
import { detectChecks, type RepositoryCheck, type RepositoryChecks } from './detect.ts';

/** One check with its result. */
export interface CheckRun extends CommandCheck {
  output: string;
}

const maxAtOnce = 3;
/** A command that cannot start says so at once. */
const startSeconds = 10;
const missingProgram =
  /Missing script|ERR_PNPM_NO_SCRIPT|Command "[^"]+" not found|Couldn't find a script|No rule to make target|^\S*python[\d.]*: (No module named|can't open file)|^(ba)?sh: (\d+: )?[Cc]an(not|'t) open|no such (sub)?command|is not installed for the toolchain|could not determine executable|npx canceled|ENOTCACHED|^npm (error|ERR!) code (EAI_AGAIN|ENOTFOUND)|Failed to spawn|^make.*Error 127|Cannot find module '[^']+'[^]*requireStack: \[\]/m;
const managedHook = /pre-commit\.com|husky|lefthook|simple-git-hooks|git[ -]lfs/i;
const nothing: RepositoryChecks = { checks: [], formatters: [], unsupported: [] };

const detected = new WeakMap<Store, Map<string, Promise<RepositoryChecks>>>();

/** The checks and formatters that the repository declares at a commit, less those that the settings turn off. */
export async function findRepositoryChecks(
  store: Store,
  { settings }: RunSpec,
  commit: string,
): Promise<RepositoryChecks> {
  if (!settings.detectChecks && settings.checks.length === 0) return nothing;
  const known = detected.get(store) ?? new Map<string, Promise<RepositoryChecks>>();
  detected.set(store, known);
  const files = await store.listFiles(commit);
  const present = new Set(files);
  const read = async (path: string): Promise<string | undefined> =>
    present.has(path) ? store.readFile(commit, path) : undefined;
  const finding = known.get(commit) ?? detectChecks({ files, read });
  known.set(commit, finding);
  finding.catch(() => known.delete(commit));
  const found = await finding;
  return settings.detectChecks ? found : { ...nothing, formatters: found.formatters };
}

/** The commands of the checks: those of the settings, or else the repository's own. */
export async function listChecks(store: Store, run: RunSpec, base: string): Promise<string[]> {
  const { checks } = await findRepositoryChecks(store, run, base);
  return [...run.settings.checks, ...checks.map(({ command }) => command)];
}

/** Installs what the tests and the checks use, while a model thinks about the first change. */
export async function prepareChecks(
  runner: CleanRunner,
  { base, start, commit, tests }: RunState,
): Promise<void> {
  if (commit !== start) return;
  const checks = await listChecks(runner.store, runner.run, base);
  const commands = [...tests.suites.map(({ command }) => command), ...checks];
  if (commands.length > 0) await runner.prepare(commit, commands);
}

/** Runs the checks of the settings, or else those that the repository declares, on one commit. */
export async function runChecks(runner: CleanRunner, commit: string): Promise<CheckRun[]> {
  const { store, run } = runner;
  const checks = [
    ...run.settings.checks.map((command) => ({ command, source: 'the settings' })),
    ...(await findRepositoryChecks(store, run, commit)).checks,
  ];
  return mapInParallel(checks, async (check): Promise<CheckRun> => {
    const { command, source } = check;
    const result = await execute(runner, commit, check, true);
    const failure = cannotStart(result) ? 'cannot-run' : 'failed';
    const status = result.exitCode === 0 ? 'passed' : failure;
    return { command, source, status, output: result.output };
  });
}

/**
 * Runs the checks on the state's commit. One that the repository declares is required only if it
 * passes on the base, where it is run only once it has failed here. One that the package's test
 * script runs is not run again if that script passes.
 */
export async function checkCommands(
  runner: CleanRunner,
  { base, commit }: RunState,
  withDetected: boolean,
  passesTestScript: () => Promise<boolean>,
): Promise<(CommandCheck & CheckResult)[]> {
  const { store, run } = runner;
  const own = run.settings.checks.map((command) => ({ command, source: 'the settings' }));
  const found = withDetected ? (await findRepositoryChecks(store, run, base)).checks : [];
  return mapInParallel([...own, ...found], async (check: RepositoryCheck) => {
    const { command, source } = check;
    if (check.isInTestScript && (await passesTestScript()))
      return { command, source, status: 'passed', passed: true, reasons: [], details: '' };
    const result = await execute(runner, commit, check);
    const failed = result.exitCode !== 0;
    const before = failed && !own.includes(check) ? await execute(runner, base, check) : undefined;
    if (before && before.exitCode !== 0) {
      const status = cannotStart(before) ? 'cannot-run' : 'failed-before';
      return { command, source, status, passed: true, reasons: [], details: '' };
    }
    const status = failed ? 'failed' : 'passed';
    return { command, source, status, ...toCheckResult(runner, command, 'The check', result) };
  });
}

/** Throws if a check of the settings cannot start, which no agent could fix. */
export async function assertChecksStart(runner: CleanRunner, { start }: RunState): Promise<void> {
  const { store, run } = runner;
  // In a new repository, the agents have yet to write what the check runs.
  if (run.settings.checks.length === 0 || (await store.listFiles(start)).length === 0) return;
  await mapInParallel(run.settings.checks, async (command) => {
    const options = { skipCache: true, timeoutSeconds: startSeconds };
    const result = await runner.runCommands(start, addSetup(runner, command), options);
    if (!cannotStart(result)) return;
    throw new UserError(
      `The check \`${getFirstLine(command, 120)}\` cannot start here:\n${truncate(result.output.trim(), 1500)}\n` +
        'Correct it under `checks` in config.yaml, or add what it needs to the dependencies.',
    );
  });
}

/** A sentence for each check that was found and that did not count. */
export async function describeUncounted(
  { store, run }: CleanRunner,
  { base }: RunState,
  checks: CommandCheck[],
): Promise<string[]> {
  const { unsupported } = await findRepositoryChecks(store, run, base);
  const hooks = run.settings.detectChecks ? await listUntrackedHooks(store, run, base) : [];
  return [
    ...checks.flatMap(({ command, source, status }) => {
      const name = `The check \`${getFirstLine(withoutFiles(command), 120)}\` of ${source}`;
      if (status === 'cannot-run') return `${name} was not run: it cannot start here.`;
      return status === 'failed-before'
        ? `${name} was not required: it fails here, as it did before the change.`
        : [];
    }),
    ...unsupported.map(
      (phrase) => `These checks were not run, as they cannot run here: ${phrase}.`,
    ),
    ...hooks.map((path) => `Your git hook ${path} was not run: the sandbox does not hold it.`),
  ];
}

function mapInParallel<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(maxAtOnce);
  return Promise.all(items.map((item) => limit(work, item)));
}

function execute(
  runner: CleanRunner,
  commit: string,
  { command, builds = [] }: RepositoryCheck,
  isVerbose = false,
): Promise<CommandResult> {
  return runner.runCommands(commit, addSetup(runner, ...builds, command), { isVerbose });
}

function cannotStart({ exitCode, output, notInstalled }: CommandResult): boolean {
  if (exitCode === 0 || exitCode === null) return false;
  return notInstalled === true || [126, 127].includes(exitCode) || missingProgram.test(output);
}

/** The user's hooks for a commit or a push, where nothing that the repository tracks stands for them. */
async function listUntrackedHooks(store: Store, run: RunSpec, base: string): Promise<string[]> {
  const repo = (await readTarget(run.id))?.repo;
  if (!repo) return [];
  const ask = (...args: string[]): Promise<string> => runUserGit(repo, args).catch(() => '');
  const [configured, gitFolder] = await Promise.all([
    // troupe's own git commands set the path, so only the files are asked.
    ask('config', '--local', '--type=path', 'core.hooksPath'),
    ask('rev-parse', '--git-common-dir'),
  ]);
  const tracked = await store.listFiles(base);
  const found: string[] = [];
  for (const name of ['pre-commit', 'pre-push']) {
    const file = resolve(repo, configured || `${gitFolder}/hooks`, name);
    const path = relative(repo, file);
    const text = await access(file, constants.X_OK)
      .then(() => readFile(file, 'utf8'))
      .catch(() => undefined);
    const isRead = /^\.(husky|githooks|hooks)\//.test(path) && tracked.includes(path);
    if (text !== undefined && !isRead && !managedHook.test(`${path}\n${text}`)) found.push(path);
  }
  return found;
}
