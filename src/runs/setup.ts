import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { removeFolder } from '../core/disk.ts';
import { type Notify, PauseError, UserError } from '../core/errors.ts';
import { setupStep } from '../core/plan.ts';
import { makeStatePrivate } from '../core/private-folders.ts';
import { mask, registerSecrets } from '../core/secrets.ts';
import type { Choice, MachineSettings } from '../core/settings.ts';
import { hasOwnCommands, type SetupCommands } from '../core/setup.ts';
import type { RunState } from '../core/state.ts';
import { countTests, type TestCounts, type TestReport } from '../core/test-report.ts';
import { joinParagraphs } from '../core/text.ts';
import { noUsage, type Usage } from '../core/usage.ts';
import type { Attempt, SetupProblem } from '../engine/contract.ts';
import { Engine } from '../engine/engine.ts';
import { collectWarnings } from '../engine/progress.ts';
import { removeAbandonedWork } from '../environment/checkout.ts';
import { openSandbox } from '../environment/sandbox/index.ts';
import { findRepository, listUncommittedPaths } from '../git/repository.ts';
import { getRunFolder, getSetupId, readTarget } from '../git/run-folder.ts';
import { requireGit } from '../git/version.ts';
import { chooseModel } from '../models/choose.ts';
import { listProviderKeys } from '../models/secrets.ts';
import { acquireProcessLock, releaseProcessLock } from '../temporal/process-lock.ts';
import { removeLogPath } from '../verify/baseline.ts';
import { type CheckRun, listChecks, runChecks } from '../verify/checks/run.ts';
import { readReport } from '../verify/clean-runner.ts';
import { describeFailures } from '../verify/runners/failure-messages.ts';
import { dropLeftOut } from '../verify/side-projects.ts';
import type { RunInput } from '../workflows/contract.ts';
import { applyChanges, createBaseInput } from '../workflows/rules.ts';
import { isFolder } from './destination.ts';
import { prepareRun } from './prepare.ts';
import { findProject } from './start.ts';

// `troupe setup`: a run's start and its setup step, in this process and with no Temporal.

export interface SetupOptions {
  folder: string;
  repo?: string | undefined;
  choice: Choice;
}

/** `troupe setup --json` prints this. */
export interface SetupResult {
  passed: boolean;
  repo: string;
  commit: string | null;
  /** Where the commands come from. */
  source: 'detection' | 'settings' | 'agent';
  install: string[];
  test: string[];
  /** Null if no test ran. */
  tests: TestCounts | null;
  checks: CheckRun[];
  /** Why the install or the tests failed, and all that they printed. */
  error: string | null;
  output: string | null;
  /** The agent's commands, as settings for config.yaml. */
  config: object | null;
  warnings: string[];
  usage: Usage;
}

const maxFailureLength = 100_000;

/** Installs the repository, and runs its tests and checks on `HEAD`. Their failure is a result, not an error. */
export async function setUpRepository(
  notify: Notify,
  { folder, repo, choice }: SetupOptions,
): Promise<SetupResult> {
  await requireGit();
  const path = resolve(folder, repo ?? '.');
  const repository = isFolder(path) && (await findRepository(path));
  if (!repository) throw new UserError(`${path} is not in a git repository. Name one with --repo.`);
  const project = await findProject(folder, { repository }, choice);
  const { machine, plan, settings, root } = project;
  registerSecrets(...listProviderKeys(machine));
  makeStatePrivate();
  const sandbox = await openSandbox(machine.sandbox, notify);

  const id = getSetupId(repository.root);
  const lock = `${getRunFolder(id)}.lock`;
  await mkdir(lock, { recursive: true });
  if (!acquireProcessLock(lock))
    throw new UserError(`Another \`troupe setup\` is at work on ${repository.root}.`);
  const engine = new Engine({ machine, sandbox: async () => sandbox });
  let mayResume = true;
  try {
    // What an interrupted command has left holds the agent's journal, and so is kept.
    const earlier = await readTarget(id);
    const isResumed = earlier?.head === repository.head && existsSync(getProblemFile(id));
    await (isResumed ? removeAbandonedWork(id) : removeFolder(getRunFolder(id)));
    const input = await prepareRun(machine, {
      id,
      requirement: 'Set up the repository',
      plan,
      settings,
      repository,
      isNew: false,
      project: { root, choice },
      include: [],
      unlock: [],
      failing: null,
    });
    const uncommitted = (await listUncommittedPaths(repository)).filter(
      (file) => !project.ownFiles.includes(file),
    );
    const session = new SetupSession(engine, input, machine, notify);
    const result = await session.run();
    mayResume = session.isPaused;
    const warnings = [
      ...project.warnings,
      ...(uncommitted.length > 0 ? ['This is HEAD: your uncommitted changes were left out.'] : []),
      ...result.warnings,
    ];
    return JSON.parse(
      mask(JSON.stringify({ ...result, repo: repository.root, commit: repository.head, warnings })),
    );
  } finally {
    await engine.close();
    if (!mayResume) await removeFolder(getRunFolder(id));
    releaseProcessLock(lock);
  }
}

function getProblemFile(id: string): string {
  return join(getRunFolder(id), 'problem.json');
}

/** Takes the steps that a workflow would, and describes how they ended. */
class SetupSession {
  /** The agent has run out of budget, and continues when the command is given again. */
  isPaused = false;
  private usage = noUsage;
  private readonly attempt: Attempt & { warnings: string[] };

  constructor(
    private readonly engine: Engine,
    private readonly input: RunInput,
    private readonly machine: MachineSettings,
    private readonly notify: Notify,
  ) {
    this.attempt = collectWarnings({
      signal: new AbortController().signal,
      confirm: () => Promise.resolve(),
      emit: (event) => {
        if (event.kind === 'usage') this.usage = event.usage;
        if (event.kind === 'notice') notify(event.text);
        if (event.kind === 'task' && event.doing.startsWith('running '))
          notify(`The setup agent is ${event.doing}`);
      },
    });
  }

  async run(): Promise<Omit<SetupResult, 'repo' | 'commit'>> {
    let problem: SetupProblem | undefined;
    let error: string | undefined;
    try {
      problem = await this.start();
      if (problem) error = await this.askAgent(problem);
      if (problem && this.input.state.setup) problem = await this.start();
    } catch (thrown) {
      if (!(thrown instanceof UserError)) throw thrown;
      this.isPaused = thrown instanceof PauseError;
      const flags = thrown instanceof PauseError && thrown.pause.flags;
      error = joinParagraphs(thrown.message, flags && `To continue: troupe setup ${flags}`);
    }
    return this.describe(problem, error);
  }

  private async start(): Promise<SetupProblem | undefined> {
    const result = await this.engine.start({ ...this.input, isSetupOnly: true }, this.attempt);
    if ('problem' in result) {
      this.apply({ warnings: result.warnings });
      return result.problem;
    }
    this.apply(result);
    return undefined;
  }

  /** Returns why the agent was of no help, if so. */
  private async askAgent(found: SetupProblem): Promise<string | undefined> {
    const { engine, input } = this;
    const { id, settings } = input.run;
    if (hasOwnCommands(settings)) return undefined;
    try {
      settings.llm = { ...settings.llm, model: chooseModel(settings.llm, this.machine) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const reason = error.message.split('\n')[0]?.replace(' Do one of these:', '');
      return `With a model, an agent would look for commands that pass. ${reason}`;
    }

    // A journal is found by its task, and the same error is seldom worded the same twice.
    const file = getProblemFile(id);
    if (!existsSync(file)) await writeFileAtomic(file, JSON.stringify(found));
    const problem = JSON.parse(await readFile(file, 'utf8'));
    this.notify(`The tests did not pass, so an agent (${settings.llm.model}) looks for the cause`);
    const result = await engine.setUp(
      {
        ...createBaseInput(input, setupStep),
        execution: 0,
        position: { key: setupStep.key, rounds: [] },
        reply: null,
        spent: input.past.spent,
        problem,
      },
      this.attempt,
    );
    this.usage = result.usage;
    this.apply(result.changes);
    return result.failure;
  }

  private describe(
    problem: SetupProblem | undefined,
    error: string | undefined,
  ): Promise<Omit<SetupResult, 'repo' | 'commit'>> {
    const { engine, input, attempt } = this;
    const { state } = input;
    const setup = state.setup ?? problem?.setup;
    return engine.lendRunner(input, attempt)(setup, async (runner) => {
      const report = await readReport(runner.store, problem?.report ?? state.tests.baseline);
      const suites = dropLeftOut(await runner.detectSuites(state.base), state.tests);
      const test = [...new Set(suites.map(({ command }) => command))];
      const couldRun = report ? report.status !== 'could-not-start' : !problem && !error;
      if (couldRun && (await listChecks(runner.store, runner.run, state.base)).length > 0)
        this.notify('Running the checks');
      const checks = couldRun ? await runChecks(runner, state.base) : [];
      const commands = checks.map(({ command }) => command);
      const exitCodeOnly = (report?.exitCodeOnly ?? []).map(
        (command) => `Only the exit code of \`${command}\` was read.`,
      );
      const ownSource = hasOwnCommands(input.run.settings) ? 'settings' : 'detection';
      return {
        passed: !problem && !error && checks.every(({ status }) => status === 'passed'),
        source: setup ? 'agent' : ownSource,
        install: await runner.listInstallCommands(state.base, [...test, ...commands]),
        test,
        tests: report?.cases.length ? countTests(report) : null,
        checks,
        error: joinParagraphs(problem && removeLogPath(problem.message), error) || null,
        output: report && report.status !== 'passed' ? toWholeOutput(report) : null,
        config: setup && !problem ? toSettings(setup, commands) : null,
        warnings: [...new Set([...(state.warnings ?? []), ...attempt.warnings, ...exitCodeOnly])],
        usage: this.usage,
      };
    });
  }

  private apply(changes: Partial<RunState>): void {
    this.input.state = applyChanges(this.input.state, changes);
  }
}

/** What the commands printed, and then the failures that went only to troupe's reporter. */
function toWholeOutput(report: TestReport): string {
  const { output = '' } = report;
  const isUnprinted = ({ message = '' }: { message?: string }): boolean =>
    !output.includes(message.trim().split('\n').at(-1) ?? '');
  const cases = report.cases.filter(isUnprinted);
  const loadErrors = report.loadErrors.filter(isUnprinted);
  const rest = { ...report, cases, loadErrors, detail: '' };
  return joinParagraphs(output.trim(), describeFailures(rest, maxFailureLength));
}

/** `checks` in config.yaml replaces the detected ones, so it lists them all. */
function toSettings({ install, env, test, checks }: SetupCommands, allChecks: string[]): object {
  const suites = test.map((command) => ({ command }));
  return {
    ...(install && { install }),
    ...(Object.keys(env).length > 0 && { env }),
    tests: suites.length === 1 ? suites[0] : { suites },
    ...(checks.length > 0 && { checks: [...new Set(allChecks)] }),
  };
}
