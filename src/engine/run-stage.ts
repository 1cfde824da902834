import { isDeepStrictEqual } from 'node:util';
import type { Scope } from '../activities/scope.ts';
import { UserError } from '../core/errors.ts';
import type { PersonReply } from '../core/run.ts';
import { engineChecks, type Module, type RunState } from '../core/state.ts';
import { getFirstLine } from '../core/text.ts';
import { noUsage } from '../core/usage.ts';
import { listAllStages } from '../registry/index.ts';
import { checkCommand, checkSmoke } from '../verify/commands.ts';
import { checkSuite } from '../verify/suite.ts';
import { Crew } from './agent-runner.ts';
import { readBlockSpending } from './budget.ts';
import { accept, type Committed, makeChange } from './changes.ts';
import type { StageInput, StageResult } from './contract.ts';
import { buildSideBySide } from './modules.ts';
import { outputSchemas } from './output-schemas.ts';
import type {
  AgentOutputs,
  ChangeTask,
  CheckResult,
  OutputKind,
  SmokeResult,
  Stage,
  StageContext,
  StepInfo,
  SuiteResult,
  Task,
  WorkResult,
} from './stage.ts';

/** What a stage can give without being anyone that a person's rejection should go to. */
const byProducts = ['repairs', 'smoke', 'summary'];
const longestNote = 160;

/** A function from state to state, and so safe to run again. */
export async function runStage(scope: Scope, input: StageInput): Promise<StageResult> {
  const { step, state } = input;
  const stage = listAllStages(input.custom ? [input.custom] : []).find(
    ({ name }) => name === step.name,
  );
  if (!stage)
    throw new UserError(
      `This worker's troupe has no stage '${step.name}'. Upgrade it, then retry.`,
    );

  const reasonToSkip = stage.skipIf?.(state);
  if (reasonToSkip) return { status: 'skipped', note: reasonToSkip, usage: noUsage, changes: {} };

  if (input.block) scope.ledger.raiseTo(await readBlockSpending(scope.store, input.block));
  const context = new RunningStage(scope, input, state);
  const output = await stage.run(context);
  const artifact = stage.outputs.find((given) => !byProducts.includes(given));
  if (artifact && !output.ask) context.update({ lastAuthor: { stage: stage.name, artifact } });
  if (context.state.commit !== state.commit) await scope.store.refs.keep(context.state.commit);

  return {
    status: 'done',
    ...output,
    note: getFirstLine(output.note, longestNote),
    check: output.verdict && checkOf(stage),
    stop:
      !output.ask && stage.stopIf?.(context.state)
        ? (stage.stopMessage ?? `${stage.name} stopped the run.`)
        : undefined,
    usage: scope.usage ?? noUsage,
    changes: changesBetween(state, context.state),
  };
}

function checkOf({ name, checks: judges }: Stage): StageResult['check'] {
  return { name: judges?.check ?? name, isReview: !engineChecks.includes(judges?.check ?? name) };
}

function changesBetween(before: RunState, after: RunState): Partial<RunState> {
  const changes = differences(before, after);
  for (const table of ['documents', 'reviews', 'unanswered'] as const) {
    if (table in changes)
      Object.assign(changes, { [table]: differences<object>(before[table], after[table]) });
  }
  return changes;
}

function differences<Table extends object>(before: Table, after: Table): Partial<Table> {
  const changed = Object.entries(after).filter(
    ([key, value]) => !isDeepStrictEqual(value, before[key as keyof Table]),
  );
  return Object.fromEntries(changed) as Partial<Table>;
}

/** Gives a stage its abilities. */
class RunningStage implements StageContext {
  readonly step: StepInfo;
  readonly reply: PersonReply | null;
  private assembling: Promise<Crew> | undefined;
  private countedCommit: string | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly input: StageInput,
    public state: RunState,
  ) {
    const { step, position, later, reply } = input;
    const maxTestRetries = scope.run.settings.pipeline.max_test_retries;
    this.step = { stage: step.name, inLoop: position.rounds.length > 0, later, maxTestRetries };
    this.reply = reply;
  }

  update(changes: Partial<RunState>): void {
    this.state = { ...this.state, ...changes };
  }

  save(text: string): Promise<string> {
    return this.scope.store.saveText(text);
  }

  notify(text: string): void {
    this.scope.notify(text);
  }

  async runReadOnlyAgent<F extends OutputKind>(form: F, task: Task): Promise<AgentOutputs[F]> {
    const { submission } = await (
      await this.crew()
    ).run<AgentOutputs[F]>({ task, state: this.state, form: outputSchemas[form] });
    this.markAnswered(task);
    return submission;
  }

  async runWritingAgent(task: ChangeTask): Promise<WorkResult> {
    const { validate } = task;
    const done = await makeChange(this.scope, await this.crew(), this.state, {
      task,
      validate:
        validate && (async (candidate) => validate(await this.asItWouldBe(task, candidate))),
    });
    await this.accept(task, done.commit, [done]);
    return done.work;
  }

  async runWritingAgentsInParallel(
    modules: Module[],
    taskFor: (module: Module) => ChangeTask,
  ): Promise<WorkResult[]> {
    const { commit, built } = await buildSideBySide(
      this.scope,
      await this.crew(),
      this.state,
      modules,
      taskFor,
    );
    if (modules[0]) await this.accept(taskFor(modules[0]), commit, built);
    return built.map(({ work }) => work);
  }

  async runSuite(): Promise<SuiteResult> {
    const suite = await checkSuite(this.scope, this.state);
    const { counts } = suite;
    if (counts && this.countedCommit !== this.state.commit)
      this.scope.emit({ kind: 'tests', counts });
    this.countedCommit = this.state.commit;
    this.update({ counts });
    return suite;
  }

  async runSmoke(): Promise<SmokeResult> {
    const result = await checkSmoke(this.scope, this.state);
    const { smoke, commit } = this.state;
    if (smoke) this.update({ smoke: { ...smoke, passedOn: result.passed ? commit : null } });
    return result;
  }

  runCommand(command: string): Promise<CheckResult> {
    return checkCommand(this.scope, this.state.commit, command, 'The command');
  }

  private crew(): Promise<Crew> {
    return (this.assembling ??= Crew.assemble(this.scope, this.input));
  }

  private async asItWouldBe(task: ChangeTask, candidate: Committed): Promise<StageContext> {
    const context = new RunningStage(this.scope, this.input, this.state);
    await context.accept(task, candidate.commit, [candidate]);
    // Its counts are shown if the work is accepted.
    context.countedCommit = candidate.commit;
    return context;
  }

  private async accept(task: ChangeTask, commit: string, done: Committed[]): Promise<void> {
    this.update(await accept(this.scope, this.state, task, commit, done, this.step.stage));
    this.markAnswered(task);
  }

  private markAnswered({ revises }: Task): void {
    const checks = Object.entries(this.state.unanswered).map(([check, subject]) => [
      check,
      subject === revises ? null : subject,
    ]);
    this.update({ unanswered: Object.fromEntries(checks) });
  }
}
