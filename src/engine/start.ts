import { mask } from '../core/secrets.ts';
import type { SandboxSettings } from '../core/settings.ts';
import { hasOwnCommands, type SetupCommands } from '../core/setup.ts';
import type { RunState } from '../core/state.ts';
import type { TestCounts } from '../core/test-report.ts';
import { truncate } from '../core/text.ts';
import { FirstRunError, recordAllowedFailures, runBaseline } from '../verify/baseline.ts';
import { assertChecksStart } from '../verify/checks/run.ts';
import { type CleanRunner, readReport, saveReport } from '../verify/clean-runner.ts';
import { KnownBases } from '../verify/known-bases.ts';
import { checkEveryFileRuns } from '../verify/setup/acceptance.ts';
import {
  forgetSetup,
  recallSetup,
  type RememberedSetup,
  rememberSetup,
} from '../verify/setup/memory.ts';
import { describeLeftOut } from '../verify/side-projects.ts';
import { checkUnseenTests } from '../verify/unseen-tests.ts';
import type { Attempt, SetupNeeded, StartInput } from './contract.ts';
import { toRetryContext } from './progress.ts';

// The step before the first stage: the repository's own tests, by detected or remembered commands.

/** Lends a runner whose installs and tests go by these commands, or by detection. */
export type WithSetup = <Result>(
  setup: SetupCommands | undefined,
  work: (runner: CleanRunner) => Promise<Result>,
) => Promise<Result>;

type Outcome = Partial<RunState> | FirstRunError;

/** Returns what the run must keep passing, or the problem if the setup agent may be able to solve it. */
export async function runStart(
  input: StartInput,
  withSetup: WithSetup,
  sandbox: SandboxSettings,
  attempt: Attempt,
): Promise<Partial<RunState> | SetupNeeded> {
  const { run, state, isSetupOnly } = input;
  const tryWith = (setup: SetupCommands | undefined): Promise<Outcome> =>
    withSetup(setup, (runner) => runFirstTests(runner, input, sandbox, attempt)).catch(
      (error: unknown) => {
        if (error instanceof FirstRunError) return error;
        throw error;
      },
    );

  const isOpen = !state.setup && !hasOwnCommands(run.settings);
  const remembered = isOpen ? await recallSetup(run.id) : undefined;
  let setup = state.setup ?? remembered?.commands;
  let outcome = await tryWith(setup);
  if (remembered && !(outcome instanceof FirstRunError))
    outcome = (await checkNewFiles(withSetup, remembered, state.base, outcome)) ?? outcome;

  // The repository may have changed so that detection is enough.
  if (remembered && outcome instanceof FirstRunError && outcome.mayBeSetup) {
    const byDetection = await tryWith(undefined);
    if (!(byDetection instanceof FirstRunError) && byDetection.tests?.baseline && !input.failing) {
      await forgetSetup(run.id);
      [setup, outcome] = [undefined, byDetection];
    }
  }

  if (!(outcome instanceof FirstRunError)) {
    if (setup && !isSetupOnly) attempt.emit({ kind: 'warning', text: describeSetup(setup) });
    return { ...outcome, setup };
  }
  if (!isSetupOnly && !(isOpen && outcome.mayBeSetup)) throw outcome;
  const { pause, message, report } = outcome;
  return {
    problem: {
      pause,
      message: truncate(mask(message), 4000),
      report: report && (await withSetup(setup, ({ store }) => saveReport(store, report))),
      setup,
    },
  };
}

async function runFirstTests(
  runner: CleanRunner,
  { state, failing, isSetupOnly }: StartInput,
  sandbox: SandboxSettings,
  attempt: Attempt,
): Promise<Partial<RunState>> {
  const { store, run } = runner;
  const show = {
    notify: toRetryContext(attempt).notify,
    count: (counts: TestCounts) => attempt.emit({ kind: 'tests', counts }),
  };
  const known = new KnownBases(store, run, sandbox);
  const starting = failing === 'fix' || isSetupOnly ? undefined : assertChecksStart(runner, state);
  const baseline = runBaseline(runner, state, failing, show, {
    // `troupe setup` is asked to run the tests, and the setup step has only just done so.
    async recall(commit, suites) {
      if (!state.setup) return isSetupOnly ? undefined : known.recall(commit, suites);
      const report = await runner.runTests(commit, suites, { listsModified: true });
      return report.status === 'passed' ? report : undefined;
    },
    remember: (commit, suites, report) => known.remember(commit, suites, report),
  });
  await Promise.allSettled([starting, baseline]);
  // A check may lack only what the setup agent can supply.
  const tests = await baseline;
  await starting;
  const report = await readReport(store, tests.baseline);
  const unseen = report && (await checkUnseenTests(runner, state.base, tests.suites, report));
  for (const text of [...describeLeftOut(tests), ...(unseen ? [unseen] : [])])
    attempt.emit({ kind: 'warning', text });
  const documents = await recordAllowedFailures(store, { ...state, tests });
  // With nothing to fix and no tests included, there are no tests that code could be fitted to.
  const hasNoTarget = tests.files.length === 0 && (report?.status ?? 'passed') === 'passed';
  return { tests, documents, ...(failing === 'fix' && hasNoTarget && { sawTests: false }) };
}

/** Returns an error if remembered commands pass by test files that the repository has gained since. */
async function checkNewFiles(
  withSetup: WithSetup,
  { commands, files }: RememberedSetup,
  commit: string,
  { tests }: Partial<RunState>,
): Promise<FirstRunError | undefined> {
  return withSetup(commands, async (runner) => {
    const report = await readReport(runner.store, tests?.baseline ?? null);
    if (!tests || report?.status !== 'passed') return undefined;
    const detected = await runner.detectOwnSuites(commit);
    const trial = { runner, commit, commands, detected, suites: tests.suites, report };
    const judgement = await checkEveryFileRuns(trial, files);
    if ('error' in judgement) {
      const message = `The commands that the setup agent found earlier are out of date. ${judgement.error}`;
      return new FirstRunError({ kind: 'failure' }, message, report, true);
    }
    await rememberSetup(runner.run.id, { commands, files: judgement.files });
    return undefined;
  });
}

function describeSetup({ install = [], test }: SetupCommands): string {
  const commands = [...install, ...test].map((command) => `\`${command}\``).join(', ');
  return `The setup agent chose the commands that install and test: ${truncate(commands, 600)}. \`troupe setup\` prints them for config.yaml.`;
}
