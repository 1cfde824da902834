import { addAbortListener } from 'node:events';
import type { Backend } from '../agents/agent.ts';
import { chooseBackend } from '../agents/backends.ts';
import { retryOnFullDisk } from '../core/disk.ts';
import { getHomeFolder } from '../core/paths.ts';
import type { RunSpec } from '../core/run.ts';
import type { LlmSettings, MachineSettings } from '../core/settings.ts';
import { applySetup } from '../core/setup.ts';
import type { RunState } from '../core/state.ts';
import { toUsage } from '../core/usage.ts';
import type { Sandbox } from '../environment/sandbox/index.ts';
import { importBaseIfRewritten, selectBase } from '../git/base-branch.ts';
import { deliver } from '../git/delivery.ts';
import type { Store } from '../git/store.ts';
import { keepDeliverable } from '../git/user-files.ts';
import { CleanRunner } from '../verify/clean-runner.ts';
import { KnownBases } from '../verify/known-bases.ts';
import { saveScreenshots } from '../verify/pages.ts';
import { verifyRun } from '../verify/verdict.ts';
import { AgentRunner } from './agent-runner.ts';
import { readBlockSpending } from './budget.ts';
import type {
  Attempt,
  BaseMoved,
  FinishInput,
  FinishResult,
  SetupInput,
  SetupNeeded,
  StageInput,
  StageResult,
  StartInput,
  SyncInput,
} from './contract.ts';
import { findOrigin, type OpenRun, OpenRuns } from './open-runs.ts';
import { collectWarnings, toRetryContext } from './progress.ts';
import { listFindings } from './report/findings.ts';
import { writeReport } from './report/report.ts';
import { runStage } from './run-stage.ts';
import { findSetup } from './setup-agent.ts';
import type { Stage } from './stage.ts';
import { runStart, type WithSetup } from './start.ts';
import { syncWork } from './sync.ts';

export interface EngineOptions {
  machine: MachineSettings;
  sandbox(): Promise<Sandbox>;
  /** Reads the providers again, so that a stage uses the keys as they are when it starts. */
  readProviders?(): Promise<MachineSettings['providers']>;
  /** Makes the backend for one execution of a stage. By default, the settings choose it. */
  createBackend?(llm: LlmSettings, machine: MachineSettings): Backend;
}

/**
 * Does the steps of runs: the start, each stage, and the finish. Each is a function of its input and
 * the run's store, and so is safe to repeat. The caller decides their order, and keeps the state.
 */
export class Engine {
  private readonly runs: OpenRuns;

  constructor(private readonly options: EngineOptions) {
    this.runs = new OpenRuns(options.machine, options.sandbox);
  }

  /** Runs the repository's own tests, before any model is paid. */
  async start(input: StartInput, caller: Attempt): Promise<Partial<RunState> | SetupNeeded> {
    const attempt = collectWarnings(caller);
    const { sandbox } = this.options.machine;
    const result = await runStart(input, this.lendRunner(input, attempt), sandbox, attempt);
    return { ...result, warnings: attempt.warnings };
  }

  /** Has an agent find the commands that install and test, after a start that failed. */
  setUp(input: SetupInput, caller: Attempt): Promise<StageResult> {
    return this.runAgents(input, caller, (agents, runner, attempt) =>
      findSetup(agents, runner, this.lendRunner(input, attempt), input, attempt),
    );
  }

  /** Lends runners for the commands that are being tried. No other step may run meanwhile. */
  lendRunner({ run, state }: Pick<StartInput, 'run' | 'state'>, attempt: Attempt): WithSetup {
    return (setup, work) =>
      this.use({ run, state: { ...state, setup } }, attempt, async (open, runner) => {
        try {
          return await work(runner);
        } finally {
          await startCheckouts(open, run, state);
        }
      });
  }

  runStage(stage: Stage, input: StageInput, caller: Attempt): Promise<StageResult> {
    return this.runAgents(input, caller, (agents, runner, attempt, { earlySuite }) =>
      runStage(stage, input, { agents, runner, attempt, earlySuite }),
    );
  }

  /** Carries the work over to a new base. */
  sync(input: SyncInput, caller: Attempt): Promise<StageResult> {
    return this.runAgents(input, caller, (agents, runner, attempt) =>
      syncWork(agents, runner, input.state, input.onto, attempt),
    );
  }

  private runAgents(
    input: StageInput,
    caller: Attempt,
    work: (
      agents: AgentRunner,
      runner: CleanRunner,
      attempt: Attempt,
      open: OpenRun,
    ) => Promise<StageResult>,
  ): Promise<StageResult> {
    const attempt = collectWarnings(caller);
    const { machine, createBackend = chooseBackend } = this.options;
    return this.use(input, attempt, async (open, runner) => {
      if (input.block) open.ledger.raiseTo(await readBlockSpending(open.store, input.block));
      const providers = { ...machine.providers, ...(await this.options.readProviders?.()) };
      const backend = createBackend(input.run.settings.llm, { ...machine, providers });
      const agents = new AgentRunner(backend, open, runner, { ...input, run: runner.run }, attempt);
      const result = await work(agents, runner, attempt, open);
      const { warnings } = attempt;
      return {
        ...result,
        heard: agents.inbox.heard,
        changes: { ...result.changes, ...(warnings.length > 0 && { warnings }) },
      };
    });
  }

  /** Checks the final commit, writes the report, and delivers the branch. */
  finish(
    { run: given, state, stopped, spent, time }: FinishInput,
    caller: Attempt,
  ): Promise<FinishResult | BaseMoved> {
    const attempt = collectWarnings(caller);
    return this.use({ run: given, state }, attempt, async ({ store }, runner) => {
      const { run } = runner;
      await selectBase(run.id, state.base);
      const commit = await keepDeliverable(store, run.id, state.commit);
      const verification = await verifyRun(runner, { ...state, commit }, stopped);
      await saveScreenshots(store, verification.smoke);
      if (verification.smoke.warning)
        attempt.emit({ kind: 'warning', text: verification.smoke.warning });
      // A GitHub run's clone is troupe's own, and its push step looks at the remote.
      const moved = run.github ? undefined : await importBaseIfRewritten(store, run.id);
      if (moved) return { moved };
      const delivery = await deliver(store, run.id, state.commit, time, (text) =>
        attempt.emit({ kind: 'warning', text }),
      );
      const { unchecked, others } = await listFindings(runner, state, verification);
      for (const text of [...others, ...unchecked]) attempt.emit({ kind: 'warning', text });
      const { warnings } = attempt;
      const reported = {
        ...state,
        warnings: [...new Set([...(state.warnings ?? []), ...warnings])],
      };
      const report = await store.saveText(
        await writeReport(store, run, { ...verification, state: reported, usage: toUsage(spent) }),
      );
      const { outcome, reasons, suite } = verification;
      // Once it is merged or revised, this tree is the next run's base.
      if (suite.passed && suite.report && run.unlock.length === 0) {
        const known = new KnownBases(store, run, this.options.machine.sandbox);
        await known.remember(state.commit, state.tests.suites, suite.report);
      }
      return {
        outcome,
        reasons,
        warnings,
        tests: suite.counts,
        report,
        delivery: delivery ?? null,
      };
    });
  }

  /** Lends the run's store to a step that is not the engine's own, such as a push. */
  useStore<Result>(
    run: RunSpec,
    attempt: Attempt,
    work: (store: Store) => Promise<Result>,
  ): Promise<Result> {
    return this.use({ run }, attempt, ({ store }) => work(store));
  }

  /** Removes the checkouts of every run that this engine has worked on. */
  close(): Promise<void> {
    return this.runs.closeAll();
  }

  private use<Result>(
    { run, state }: { run: RunSpec; state?: RunState },
    attempt: Attempt,
    work: (open: OpenRun, runner: CleanRunner) => Promise<Result>,
  ): Promise<Result> {
    const caller = toRetryContext(attempt);
    return retryOnFullDisk(getHomeFolder(), caller, () =>
      this.runs.use(run, async (open) => {
        if (state) await startCheckouts(open, run, state);
        const spec = applySetup(run, state?.setup);
        const { store, checkouts, results, earlySuite } = open;
        const runner = new CleanRunner(store, spec, checkouts, results, caller);
        if (state) await earlySuite.stopUnlessAt(runner, state);
        const listener = addAbortListener(caller.signal, () => void earlySuite.stop());
        return work(open, runner).finally(() => listener[Symbol.dispose]());
      }),
    );
  }
}

async function startCheckouts(open: OpenRun, run: RunSpec, state: RunState): Promise<void> {
  const { settings } = applySetup(run, state.setup);
  const origin = await findOrigin(run.id, state.base);
  open.checkouts.startFrom({ start: state.start, settings, origin });
}
