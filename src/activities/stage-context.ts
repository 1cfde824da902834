import type {
  ChangeTask,
  CheckResult,
  Form,
  PersonReply,
  Place,
  SmokeResult,
  StageContext,
  Submissions,
  SuiteResult,
  Task,
  Work,
} from '../registry/context.ts';
import type { Module, RunState } from '../registry/state.ts';
import { accept, type Committed, makeChange } from './agents/change.ts';
import { Crew } from './agents/crew.ts';
import { forms } from './agents/forms.ts';
import { buildSideBySide } from './agents/side-by-side.ts';
import type { StageInput } from './contract.ts';
import { checkCommand, checkSmoke } from './green/commands.ts';
import { checkSuite } from './green/suite.ts';
import type { Scope } from './scope.ts';

/** Gives a stage its abilities. */
export class RunningStage implements StageContext {
  readonly place: Place;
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
    this.place = { stage: step.name, inLoop: position.rounds.length > 0, later, maxTestRetries };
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

  async consult<F extends Form>(form: F, task: Task): Promise<Submissions[F]> {
    const { submission } = await (
      await this.crew()
    ).run<Submissions[F]>({ task, state: this.state, form: forms[form] });
    this.markAnswered(task);
    return submission;
  }

  async change(task: ChangeTask): Promise<Work> {
    const { vet } = task;
    const done = await makeChange(this.scope, await this.crew(), this.state, {
      task,
      vet: vet && (async (candidate) => vet(await this.asItWouldBe(task, candidate))),
    });
    await this.accept(task, done.commit, [done]);
    return done.work;
  }

  async changeSideBySide(
    modules: Module[],
    taskFor: (module: Module) => ChangeTask,
  ): Promise<Work[]> {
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
    this.update(await accept(this.scope, this.state, task, commit, done, this.place.stage));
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
