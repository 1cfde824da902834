import { isDeepStrictEqual } from 'node:util';
import type { Notify } from '../core/errors.ts';
import type { PersonReply } from '../core/run.ts';
import { engineChecks, type Module, type MutationResult, type RunState } from '../core/state.ts';
import { getFirstLine } from '../core/text.ts';
import { noUsage } from '../core/usage.ts';
import { updateFailingFiles } from '../verify/affected.ts';
import { prepareChecks } from '../verify/checks/run.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { checkCommand, checkSmoke } from '../verify/commands.ts';
import { runOldTests } from '../verify/old-tests.ts';
import { saveScreenshots } from '../verify/pages.ts';
import type { CheckResult, SmokeResult, SuiteResult } from '../verify/results.ts';
import { checkAffectedTests, checkSuite } from '../verify/suite.ts';
import type { AgentRunner } from './agent-runner.ts';
import { acceptChange, type ChangeRequest, type Proposal, proposeChange } from './changes.ts';
import type { Attempt, StageInput, StageResult } from './contract.ts';
import type { EarlySuite } from './early-suite.ts';
import { holdForJoin, joinPendingWork } from './join.ts';
import { buildInParallel } from './modules.ts';
import { outputSchemas } from './output-schemas.ts';
import { toRetryContext } from './progress.ts';
import { mergeReads } from './reads.ts';
import { listCaveats } from './report/agent-notes.ts';
import type {
  AgentOutputs,
  ChangeTask,
  OutputKind,
  Stage,
  StageContext,
  StepInfo,
  Task,
  WorkResult,
} from './stage.ts';

/** Outputs that do not make their stage the author to whom a person's rejection goes. */
const byProducts = ['repairs', 'smoke', 'summary'];
const maxNoteLength = 160;
const maxCaveats = 5;

interface StageServices {
  agents: AgentRunner;
  runner: CleanRunner;
  attempt: Attempt;
  earlySuite: EarlySuite;
}

/** Runs one stage on the state in its input, and returns what that changed. */
export async function runStage(
  stage: Stage,
  input: StageInput,
  services: StageServices,
): Promise<StageResult> {
  const { agents, runner } = services;
  const { state } = input;
  const reasonToSkip = stage.skipIf?.(state);
  if (reasonToSkip) return { status: 'skipped', note: reasonToSkip, usage: noUsage, changes: {} };

  const context = new RunningStage(input, services);
  const output = await stage.run(context);
  const artifact = stage.outputs.find((made) => !byProducts.includes(made));
  if (artifact && !output.ask) context.update({ lastAuthor: { stage: stage.name, artifact } });
  if (context.state.commit !== state.commit) await runner.store.refs.keep(context.state.commit);

  const check = stage.checks?.check ?? stage.name;
  const stops = !output.ask && stage.stopIf?.(context.state);
  return {
    status: 'done',
    ...output,
    note: getFirstLine(output.note, maxNoteLength),
    check: output.verdict && { name: check, isReview: !engineChecks.includes(check) },
    stop: stops ? (stage.stopMessage ?? `${stage.name} stopped the run.`) : undefined,
    usage: agents.usage,
    wrote: artifact,
    changes: diffStates(
      state,
      input.step.apart
        ? holdForJoin(state, context.state, stage.outputs.includes('tests'))
        : context.state,
    ),
  };
}

/** The abilities that a running stage has. */
class RunningStage implements StageContext {
  state: RunState;
  readonly step: StepInfo;
  readonly reply: PersonReply | null;
  readonly notify: Notify;
  private readonly agents: AgentRunner;
  private readonly runner: CleanRunner;
  private readonly attempt: Attempt;
  /** The run of the tests whose counts were shown last. */
  private counted: string | undefined;
  private isPreview = false;

  constructor(
    private readonly input: StageInput,
    private readonly services: StageServices,
  ) {
    const { agents, runner, attempt } = services;
    [this.agents, this.runner, this.attempt] = [agents, runner, attempt];
    const { run, step, position, later } = input;
    const { model, overrides } = run.settings.llm;
    this.state = input.state;
    this.step = {
      stage: step.name,
      inLoop: position.rounds.length > 0,
      later,
      maxTestRetries: run.settings.pipeline.max_test_retries,
      apart: step.apart === true,
      generation: run.generation,
      hasTiers: (overrides.junior_engineer ?? model) !== (overrides.senior_engineer ?? model),
    };
    this.reply = input.reply;
    this.notify = toRetryContext(attempt).notify;
  }

  update(changes: Partial<RunState>): void {
    this.state = { ...this.state, ...changes };
  }

  warn(text: string): void {
    this.attempt.emit({ kind: 'warning', text });
  }

  save(text: string): Promise<string> {
    return this.runner.store.saveText(text);
  }

  async runReadOnlyAgent<Kind extends OutputKind>(
    kind: Kind,
    task: Task,
  ): Promise<AgentOutputs[Kind]> {
    const { output } = await this.agents.run<AgentOutputs[Kind]>({
      task,
      state: this.state,
      outputSchema: outputSchemas[kind],
    });
    this.recordTask(task);
    return output;
  }

  async runWritingAgent(task: ChangeTask): Promise<WorkResult> {
    const { validate } = task;
    const [proposal] = await Promise.all([
      proposeChange(this.agents, this.runner, this.state, {
        task,
        validate: validate && (async (candidate) => validate(await this.preview(task, candidate))),
      }),
      task.access === 'tests' && prepareChecks(this.runner, this.state),
    ]);
    await this.accept(task, proposal.commit, [proposal]);
    this.warnOfCaveats(task, [proposal]);
    return proposal.work;
  }

  async runWritingAgentsInParallel(
    modules: Module[],
    createTask: (module: Module) => ChangeTask,
  ): Promise<WorkResult[]> {
    const { agents, runner, state } = this;
    const { merged, proposals } = await buildInParallel(modules, {
      store: runner.store,
      base: state.commit,
      maxAgents: runner.run.settings.team.engineers,
      createTask,
      propose: (request) => proposeChange(agents, runner, state, request),
      notify: this.notify,
    });
    if (modules[0]) await this.accept(createTask(modules[0]), merged, proposals);
    if (modules[0]) this.warnOfCaveats(createTask(modules[0]), proposals);
    return proposals.map(({ work }) => work);
  }

  async joinPendingWork(task: ChangeTask): Promise<void> {
    const { agents, runner, notify } = this;
    const propose = (state: RunState, request: ChangeRequest): Promise<Proposal> =>
      proposeChange(agents, runner, state, request);
    this.update(await joinPendingWork(runner, this.state, { task, propose, notify }));
  }

  async runSuite(): Promise<SuiteResult> {
    return this.recordTests(await checkSuite(this.runner, this.state));
  }

  async runAffectedTests(): Promise<SuiteResult> {
    const result = await checkAffectedTests(this.runner, this.state);
    // A repair comes next. Before the join, the tests are meant to fail.
    if (!result.passed && !this.step.apart) await this.services.earlySuite.stop();
    return this.recordTests(result);
  }

  async runOldTests(): Promise<void> {
    await runOldTests(this.runner, this.state);
  }

  async runSmoke(): Promise<SmokeResult> {
    const result = await checkSmoke(this.runner, this.state);
    const { smoke, commit } = this.state;
    if (!this.isPreview) await saveScreenshots(this.runner.store, result);
    if (smoke) this.update({ smoke: { ...smoke, passedOn: result.passed ? commit : null } });
    return result;
  }

  async runMutants(): Promise<MutationResult | undefined> {
    const { runMutants } = await import('../verify/mutants/run.ts');
    return runMutants(this.runner, this.state, this.services.earlySuite.ended);
  }

  runCommand(command: string): Promise<CheckResult> {
    return checkCommand(this.runner, this.state.commit, command, 'The command');
  }

  private warnOfCaveats({ stage = this.step.stage }: Task, proposals: Proposal[]): void {
    for (const text of proposals.flatMap(({ output }) => listCaveats(output)).slice(0, maxCaveats))
      this.warn(`Not checked, says ${stage}: "${text}"`);
  }

  private recordTests(suite: SuiteResult): SuiteResult {
    const { counts, onlyFiles } = suite;
    if (onlyFiles?.length === 0) return suite;
    const counted = `${this.state.commit}${onlyFiles ? ' in part' : ''}`;
    if (counts && !this.isPreview && this.counted !== counted)
      this.attempt.emit({ kind: 'tests', counts });
    this.counted = counted;
    this.update({ counts });
    // Before the code is written, QA's tests are meant to fail.
    if (!onlyFiles && this.state.built.length > 0)
      this.update({ failingFiles: updateFailingFiles(this.state, suite) });
    return suite;
  }

  /** A copy of this context in which the proposal has been accepted. */
  private async preview(task: ChangeTask, proposal: Proposal): Promise<StageContext> {
    const input = { ...this.input, state: this.state };
    const context = new RunningStage(input, this.services);
    // Formatting takes a moment, and often changes nothing.
    this.offerEarly(task, proposal.commit);
    await context.accept(task, proposal.commit, [proposal]);
    // Its counts are shown only if the work is really accepted.
    context.isPreview = true;
    return context;
  }

  private async accept(task: ChangeTask, merged: string, proposals: Proposal[]): Promise<void> {
    const change = { task, stage: this.step.stage, merged, proposals };
    this.update(await acceptChange(this.runner, this.state, change));
    this.offerEarly(task, this.state.commit);
    this.recordTask(task);
  }

  private offerEarly({ access }: ChangeTask, commit: string): void {
    const { apart, later } = this.step;
    if (!apart || !later.includes('test_runner') || access === 'smoke') return;
    this.services.earlySuite.offer(this.runner, this.input.state.commit, access, {
      ...this.state,
      commit,
    });
  }

  /** Notes what a task's agents read, and that the findings which it was to answer are answered. */
  private recordTask({ revises }: Task): void {
    if (this.agents.reads.length > 0)
      this.update({ reads: mergeReads(this.state.reads ?? [], this.agents.reads) });
    const checks = Object.entries(this.state.unanswered).map(([check, subject]) => [
      check,
      subject === revises ? null : subject,
    ]);
    this.update({ unanswered: Object.fromEntries(checks) });
  }
}

/** Only what changed, so that the results of parallel stages can be laid over each other. */
function diffStates(before: RunState, after: RunState): Partial<RunState> {
  const changes = pickChanged(before, after);
  for (const table of ['documents', 'reviews', 'unanswered'] as const) {
    if (table in changes)
      Object.assign(changes, { [table]: pickChanged<object>(before[table], after[table]) });
  }
  return changes;
}

function pickChanged<Table extends object>(before: Table, after: Table): Partial<Table> {
  const changed = Object.entries(after).filter(
    ([key, value]) => !isDeepStrictEqual(value, before[key as keyof Table]),
  );
  return Object.fromEntries(changed) as Partial<Table>;
}
