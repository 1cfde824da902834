import { isCancellation, makeContinueAsNewFunc, workflowInfo } from '@temporalio/workflow';
import type { FinishInput, FinishResult, StageInput, StageResult, StartInput } from '../activities/contract.ts';
import type { StageStep, Step } from '../pipeline/plan.ts';
import type { PersonReply } from '../registry/context.ts';
import type { RunState } from '../registry/state.ts';
import { attempt } from './activity.ts';
import { Board } from './board.ts';
import type { RunInput, RunSummary } from './contract.ts';
import { interpret, type Judgement, type Performer, type Position, stagesOf } from './interpret.ts';
import { Pauses } from './pauses.ts';
import type { Pause } from './status.ts';
import { summaryOf } from './summary.ts';

/** One run, from the repository's own tests through the plan to the delivered branch. */
export async function troupeRun(input: RunInput): Promise<RunSummary> {
  const run = new Run(input);
  try {
    if (!input.from) await run.start();
    await interpret(input.plan.steps, run, input.from);
    return await run.finish();
  } catch (error) {
    if (isCancellation(error)) return run.cancelled();
    throw error;
  }
}

class Run implements Performer {
  private readonly board: Board;
  private readonly pauses: Pauses;
  private readonly stages: StageStep[];
  private stopped: string | null = null;

  /** `input` is kept up to date, so that continue-as-new can pass it on. */
  constructor(private readonly input: RunInput) {
    this.board = new Board(input.past);
    this.board.abandonRunning('the run was sent back');
    this.stages = input.plan.steps.flatMap(stagesOf);
    this.pauses = new Pauses(({ settings, failing }) => {
      input.run.settings = settings ?? input.run.settings;
      input.failing = failing ?? input.failing;
    });
  }

  async start(): Promise<void> {
    const { input } = this;
    const startInput = (): StartInput => ({ run: input.run, state: input.state, failing: input.failing });
    this.apply(await this.untilDone<Partial<RunState>>('start', 'The repository\'s own tests', startInput));
  }

  async perform(steps: StageStep[], position: Position): Promise<Judgement[]> {
    if (workflowInfo().continueAsNewSuggested) {
      await makeContinueAsNewFunc<typeof troupeRun>({ memo: workflowInfo().memo })({ ...this.input, from: position });
    }
    const { unanswered } = this.input.state;
    const needed = steps.filter(({ revises }) => !revises || Object.values(unanswered).includes(revises));
    const results = await Promise.all(needed.map((step) => this.decide(step, position, steps.length > 1)));
    return results.flatMap((result) => (result?.verdict && result.check ? [{ check: result.check.name, isReview: result.check.isReview, verdict: result.verdict }] : []));
  }

  shouldStop(after?: { step: Step; judgements: Judgement[] }): boolean {
    if (after && this.input.run.settings.pipeline.stop_on_review_issues) {
      const later = this.laterThan(stagesOf(after.step).at(-1)?.key);
      const open = after.judgements.find(({ check, isReview, verdict }) => isReview && verdict !== 'APPROVED' && !later.includes(check));
      if (open) this.stopped ??= `${open.check} left blocking findings open, and stop_on_review_issues is set`;
    }
    return this.stopped !== null;
  }

  async finish(): Promise<RunSummary> {
    const { input, stopped } = this;
    const time = Date.now();
    const finishInput = (): FinishInput => ({ run: input.run, state: input.state, stopped, spent: input.past.spent, time });
    const { outcome, reasons, tests, report, delivery } = await this.untilDone<FinishResult>('finish', 'Final checks and delivery', finishInput);
    this.apply({ documents: { report }, counts: tests });
    return this.publish({ outcome, reasons, ...delivery, stored: { ...summaryOf(input).stored, finishedAt: time } });
  }

  cancelled(): RunSummary {
    this.board.abandonRunning('cancelled');
    return this.publish({ outcome: 'cancelled', reasons: ['The run was cancelled'], pause: null });
  }

  /** Runs a stage, and again after each time that it sends work back to an author. */
  private async decide(step: StageStep, position: Position, hasCompany: boolean): Promise<StageResult | undefined> {
    for (;;) {
      const result = await this.execute(step, position);
      if (hasCompany) this.publish();
      if (!result?.sendBackTo) return result;
      const author = this.input.past.executions.findLast(({ name }) => name === result.sendBackTo);
      await this.execute({ kind: 'stage', name: result.sendBackTo, key: author?.key ?? step.key }, position);
    }
  }

  /** Runs a stage to its end, through any failures and questions. */
  private async execute(step: StageStep, position: Position): Promise<StageResult | undefined> {
    const { board, input } = this;
    const iteration = position.rounds.at(-1)?.iteration ?? 1;
    const execution = board.begin(step, iteration);
    if (step.skipped) return void board.end(execution, { status: 'skipped', note: 'turned off in the settings' });

    const summary = position.rounds.length > 0 ? `${step.key}, round ${position.rounds.map((round) => round.iteration).join('.')}` : step.key;
    let entry = execution;
    let reply: PersonReply | null = null;
    for (;;) {
      this.publish();
      const stageInput: StageInput = { ...this.describe(step), execution, position, reply, spent: board.spentBesides(entry) };
      const outcome = await attempt<StageResult>(step.name, summary, stageInput);
      const usage = ('result' in outcome ? outcome.result : outcome.failure).usage ?? board.at(entry).usage;
      board.setUsage(entry, usage);

      if ('failure' in outcome) {
        const { kind, message, flags } = outcome.failure;
        if (kind === 'failure') board.end(entry, { status: 'failed', note: message.slice(0, 160) });
        await this.pause({ kind, key: step.key, message, flags });
        if (kind !== 'failure') continue;
        // The new entry goes on with the same journals, and so takes over what they cost.
        board.setUsage(entry);
        entry = board.begin(step, iteration);
        board.setUsage(entry, usage);
      } else if (outcome.result.ask) {
        const { ask } = outcome.result;
        reply = await this.pause({ ...ask, key: step.key });
        if (reply?.kind === 'answer') this.apply({ answers: [...input.state.answers, { question: ask.message, answer: reply.text }] });
      } else {
        const { status, note, verdict = null, changes, stop = null } = outcome.result;
        board.end(entry, { status, note, verdict });
        this.apply(changes);
        this.stopped ??= stop;
        return outcome.result;
      }
    }
  }

  private describe(step: StageStep): Pick<StageInput, 'step' | 'later' | 'custom' | 'extraInstructions' | 'run' | 'state'> {
    const { plan, run, state } = this.input;
    const custom = plan.customStages.find(({ name }) => name === step.name);
    return { step, later: this.laterThan(step.key), custom, extraInstructions: plan.extraInstructions[step.name], run, state };
  }

  /** The stages that are sure to run after this place. */
  private laterThan(key: string | undefined): string[] {
    const later = this.stages.slice(this.stages.findIndex((stage) => stage.key === key) + 1);
    return [...new Set(later.filter((stage) => !stage.skipped && !stage.revises).map((stage) => stage.name))];
  }

  private async untilDone<Result>(key: 'start' | 'finish', summary: string, input: () => unknown): Promise<Result> {
    for (;;) {
      this.publish();
      const outcome = await attempt<Result>(`troupe.${key}`, summary, input());
      if ('result' in outcome) return outcome.result;
      await this.pause({ kind: outcome.failure.kind, key, message: outcome.failure.message });
    }
  }

  private pause(pause: Pause): Promise<PersonReply | null> {
    return this.pauses.wait(pause, () => this.publish());
  }

  private apply(changes: Partial<RunState>): void {
    const { state } = this.input;
    this.input.state = {
      ...state,
      ...changes,
      documents: { ...state.documents, ...changes.documents },
      reviews: { ...state.reviews, ...changes.reviews },
      unanswered: { ...state.unanswered, ...changes.unanswered },
    };
  }

  private publish(ending: Partial<RunSummary> = {}): RunSummary {
    const pauses = this.pauses.current;
    // A stage that runs beside a paused one is let finish first.
    const isStill = pauses.length > 0 && this.board.running <= pauses.filter(({ kind }) => kind !== 'failure').length;
    const paused: Partial<RunSummary> = isStill ? { outcome: 'paused', pause: pauses[0], reasons: pauses.map(({ message }) => message) } : {};
    return this.board.publish({ ...summaryOf(this.input), ...paused, ...ending });
  }
}
