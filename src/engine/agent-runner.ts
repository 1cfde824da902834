import { createHash } from 'node:crypto';
import type { z } from 'zod';
import type { Scope } from '../activities/scope.ts';
import type { Agent, Finished } from '../agents/agent.ts';
import { Journal } from '../agents/journal.ts';
import { taskAids } from '../agents/text/context.ts';
import { ToolExecutor } from '../agents/tool-executor.ts';
import { runAgent } from '../agents/tool-loop.ts';
import { readingTools, writingTools } from '../agents/tools/index.ts';
import { mask } from '../core/secrets.ts';
import type { Module, RunState } from '../core/state.ts';
import { getFirstLine } from '../core/text.ts';
import { addUsage, noUsage, type Usage } from '../core/usage.ts';
import type { Model } from '../models/model.ts';
import { openModel } from '../models/open.ts';
import { wrapModel } from '../models/wrap.ts';
import type { Locks } from '../verify/locks.ts';
import { Budget, readJournalledUsage } from './budget.ts';
import type { StageInput } from './contract.ts';
import { composePrompt } from './prompt/compose.ts';
import { systemPrompt } from './prompt/system.ts';
import type { Task } from './stage.ts';

export interface Job<Submission> {
  task: Task;
  module?: Module;
  /** Its `commit` is where the agent starts. */
  state: RunState;
  form: z.ZodType<Submission>;
  /** Present for an agent that may write. */
  locks?: Locks;
  validate?: Agent<Submission>['validate'];
}

/** The agents of one execution of a stage: their journals, their models and their share of the budget. */
export class Crew {
  private readonly timesAsked = new Map<string, number>();
  private readonly budget: Budget;

  private constructor(
    private readonly scope: Scope,
    private readonly input: StageInput,
    private readonly tips: Map<string, string>,
  ) {
    this.budget = new Budget(
      scope.run.settings.budget,
      scope.ledger,
      input.spent,
      scope.usage ?? noUsage,
    );
  }

  /** Earlier attempts may have left journals, and what they spent still counts. */
  static async assemble(scope: Scope, input: StageInput): Promise<Crew> {
    const tips = await scope.store.refs.list(`journals/${input.execution}`);
    // Confirmed after they were listed, these tips are older than anything a later attempt writes, so that one always wins.
    if (tips.size > 0) await scope.confirm();
    scope.usage = (await readJournalledUsage(scope.store, tips)).usage;
    if (scope.usage.calls > 0) scope.emit({ kind: 'usage', usage: scope.usage });
    return new Crew(scope, input, tips);
  }

  async run<Submission>(job: Job<Submission>): Promise<Finished<Submission>> {
    const { scope, input } = this;
    const { store, signal, notify } = scope;
    const { task, state, locks } = job;
    const labels = {
      run: scope.run.id,
      stage: task.stage ?? input.step.name,
      task: job.module?.name ?? 'main',
    };
    const ref = this.journalRef(labels.task, job);
    const journal = await Journal.open(
      { store, ref, task: labels.task, start: state.commit, signal, notify },
      this.tips.get(ref),
    );
    const desk = new ToolExecutor({
      tools: locks ? writingTools : readingTools,
      explainLock: (path) => locks?.explain(path),
      openBench: () => scope.benches.open(state.commit, notify),
      start: state.commit,
      journal,
      store,
      signal,
    });
    const show = (phase: 'started' | 'working' | 'finished', doing: string): void =>
      scope.emit({
        kind: 'task',
        task: labels.task,
        state: phase,
        doing: getFirstLine(mask(doing), 200),
      });
    const { system, brief } = systemPrompt(
      task.role,
      locks !== undefined,
      task.stage ? undefined : input.extraInstructions,
    );

    show('started', 'starting');
    try {
      const finished = await runAgent({
        model: this.metered(openModel(labels.stage, scope.run.settings.llm, scope.machine)),
        system,
        aids: {
          ...taskAids(scope, job),
          brief,
          listFiles: () => desk.files(),
          isLocked: (path) => locks?.explain(path) !== undefined,
        },
        prompt: (room) => composePrompt(scope, job, room),
        submit: { description: 'Hand in your result and end the task.', parameters: job.form },
        validate: job.validate,
        report: (doing) => show('working', doing),
        labels,
        desk,
        journal,
        signal,
        notify,
      });
      show('finished', '');
      return finished;
    } finally {
      await desk.close();
    }
  }

  /** A journal belongs to one execution, task and input, so a later round never replays an earlier one. */
  private journalRef(name: string, { task, state }: Pick<Job<unknown>, 'task' | 'state'>): string {
    const given = JSON.stringify([name, task.assignment, state.commit, state.answers]);
    const digest = createHash('sha1').update(given).digest('hex').slice(0, 16);
    const times = (this.timesAsked.get(digest) ?? 0) + 1;
    this.timesAsked.set(digest, times);
    return `journals/${this.input.execution}/${digest}-${times}`;
  }

  private metered(model: Model): Model {
    const spend = (usage: Usage): void => {
      this.scope.usage = addUsage(this.scope.usage ?? noUsage, usage);
      this.scope.emit({ kind: 'usage', usage: this.scope.usage });
    };
    return wrapModel(model, async (request) => {
      const reply = await this.budget.call(model, request);
      if (reply.kind !== 'overflow') spend(reply.usage);
      return reply;
    });
  }
}
