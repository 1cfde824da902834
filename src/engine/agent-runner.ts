import type { z } from 'zod';
import { AgentActions } from '../agents/actions.ts';
import type {
  AgentCheckout,
  AgentEvent,
  AgentResult,
  AgentTask,
  Backend,
  Submission,
  Validation,
} from '../agents/agent.ts';
import type { Journal } from '../agents/journal.ts';
import { readingTools, writingTools } from '../agents/tools/index.ts';
import { mask } from '../core/secrets.ts';
import type { FileRead, Module, RunState } from '../core/state.ts';
import { getFirstLine } from '../core/text.ts';
import { noUsage, type Usage } from '../core/usage.ts';
import { getText } from '../models/message.ts';
import { listChecks } from '../verify/checks/run.ts';
import type { CleanRunner } from '../verify/clean-runner.ts';
import { checkSmoke } from '../verify/commands.ts';
import type { Undone } from '../verify/corrections.ts';
import type { Locks } from '../verify/locks.ts';
import { checkAffectedTests, previewSuite } from '../verify/suite.ts';
import { Budget } from './budget.ts';
import type { Attempt, StageInput } from './contract.ts';
import { DraftWriter } from './drafts.ts';
import type { AgentExtras } from './extensions/index.ts';
import { Inbox } from './inbox.ts';
import { StageJournals } from './journals.ts';
import { leaveOut } from './left-out.ts';
import type { OpenRun } from './open-runs.ts';
import { toRetryContext } from './progress.ts';
import { composePrompt } from './prompt/compose.ts';
import { findMentions } from './prompt/relevance.ts';
import { composeSystemPrompt } from './prompt/system.ts';
import { listReads } from './reads.ts';
import { Redactor } from './redactor.ts';
import { describeForReviewer } from './report/findings.ts';
import { explainReplacement, repairRewrites } from './rewrites.ts';
import type { Task } from './stage.ts';

/** A stage's task, with what the engine adds before it goes to a backend. */
export interface Assignment<Output> {
  task: Task;
  module?: Module;
  /** Its `commit` is where the agent starts. */
  state: RunState;
  outputSchema: z.ZodType<Output>;
  /** Present for an agent that may write. */
  locks?: Locks;
  /** The reason, if a submission says that the task cannot be done. */
  findBlocker?(output: Output): string | undefined;
  /** Checks a submission, after what was locked has been put back. */
  validate?(output: Output, tree: string): Promise<ValidationError | undefined>;
}

export interface ValidationError {
  text: string;
  /** An agent that insists on such work has failed. Otherwise its work is accepted in the end. */
  fatal?: boolean;
}

/** How often a submission is returned to its agent. */
const maxReturns = 3;

/** Runs the agents of one execution of a stage, with their journals and their share of the budget. */
export class AgentRunner {
  /** What this execution's agents have read. */
  readonly reads: FileRead[] = [];
  private opening: Promise<{ journals: StageJournals; budget: Budget }> | undefined;
  private journals: StageJournals | undefined;
  readonly inbox: Inbox;
  private readonly redactor: Redactor;
  /** The tree to which each agent's locks were last applied. */
  private readonly enforcedTrees = new WeakMap<Locks, string>();

  constructor(
    private readonly backend: Backend,
    private readonly open: OpenRun,
    private readonly runner: CleanRunner,
    private readonly input: StageInput,
    private readonly attempt: Attempt,
  ) {
    this.inbox = new Inbox(input.state.told ?? [], attempt);
    this.redactor = new Redactor(open.store, input.state.start, input.run.salt ?? '');
  }

  /** All that this execution has used, in this attempt and earlier ones. */
  get usage(): Usage {
    return this.journals?.usage ?? noUsage;
  }

  async run<Output>(assignment: Assignment<Output>): Promise<AgentResult<Output>> {
    const { store, checkouts } = this.open;
    const { task, module, state, locks } = assignment;
    const { signal, notify, warn } = toRetryContext(this.attempt);
    const { journals, budget } = await (this.opening ??= this.openJournals());
    const name = module?.name ?? 'main';
    const journal = await journals.open(name, task, state);
    const redact = (text: string): string => this.redactor.redactOwnKeys(text);
    const draft = new DraftWriter(
      { run: this.input.run.id, step: this.input.step.key, task: name },
      redact,
    );

    const emit = (event: AgentEvent): void => {
      if (event.kind === 'draft') return draft.update(event.read);
      if (event.kind === 'activity') return this.show(name, 'working', event.text);
      if (event.kind === 'notice') return notify(event.text);
      if (event.kind === 'warning') return this.attempt.emit(event);
      draft.settle();
      journals.setUsage(journal, event.usage);
      this.attempt.emit({ kind: 'usage', usage: journals.usage });
    };
    const checkout: AgentCheckout = {
      store,
      commit: state.commit,
      open: () => checkouts.open(state.commit, notify, 'agent', warn),
      explainLock: (path) => locks?.explain(path),
      explainReplacement: (file, call) =>
        explainReplacement(store, state, new AgentActions(journal.entries, call), file),
    };

    this.show(name, 'started', 'starting');
    const extras = await this.open.extensions.prepare(
      task.stage ?? this.input.step.name,
      state,
      (text) => emit({ kind: 'warning', text }),
    );
    const tools = extras
      .extendTools(locks ? writingTools : readingTools)
      .map((tool) => this.redactor.wrapTool(tool));
    const running = this.backend.run(
      this.extendTask(this.createTask(name, assignment, journal), extras),
      checkout,
      tools,
      {
        journal,
        budget,
        redact,
        listen: async () => this.redactor.redact(await this.inbox.listen(journal.entries)),
        signal,
        emit,
      },
    );
    const result = await running.finally(() => draft.remove());
    journals.setUsage(journal, result.usage);
    this.reads.push(...listReads(journal.entries, new Set(await store.listFiles(state.commit))));
    this.inbox.close(journal.entries);
    this.show(name, 'finished', '');
    // The locks hold even for a backend that did not ask, or that returns another tree.
    const isChecked = !locks || this.enforcedTrees.get(locks) === result.tree;
    if (isChecked) return result;
    return { ...result, tree: (await this.enforce(state, locks, journal, result)).tree };
  }

  /** Earlier attempts may have left journals, and what they spent still counts. */
  private async openJournals(): Promise<{ journals: StageJournals; budget: Budget }> {
    const { open, input, attempt } = this;
    this.journals = await StageJournals.read(open.store, input.execution, attempt);
    const { usage } = this.journals;
    if (usage.calls > 0) attempt.emit({ kind: 'usage', usage });
    return {
      journals: this.journals,
      budget: new Budget(input.run.settings, open.ledger, input.spent, usage),
    };
  }

  /** Adds the user's own set-up to a task's prompt, and hides the secrets in all of it. */
  private extendTask<Output>(task: AgentTask<Output>, extras: AgentExtras): AgentTask<Output> {
    const { module, state } = task;
    const planned = module?.files ?? state.modules.flatMap(({ files }) => files);
    return {
      ...task,
      composePrompt: async (budget, instead) => {
        const prompt = await task.composePrompt(budget, instead);
        const quoted = [...getText(prompt).matchAll(/^(?:## |\+\+\+ b\/)(\S+)/gm)].map(
          ([, path = '']) => path,
        );

        return this.redactor.redactParts(
          this.inbox.addToPrompt(
            await extras.extendPrompt(prompt, [...planned, ...quoted], budget),
          ),
        );
      },
    };
  }

  private createTask<Output>(
    name: string,
    assignment: Assignment<Output>,
    journal: Journal,
  ): AgentTask<Output> {
    const { store } = this.open;
    const { run, step, extraInstructions, juniorInstructions } = this.input;
    const { task, module, state, locks, outputSchema } = assignment;
    const others = task.stage === 'junior_engineer' ? juniorInstructions : undefined;
    // After a brief, no reader waits for the whole suite.
    const check = state.brief ? checkAffectedTests : previewSuite;
    const prompt = {
      task,
      module,
      state,
      listChecks: () => listChecks(store, run, state.base),
      checkSuite: () => check(this.runner, state),
      describeRisks: () => describeForReviewer(this.runner, state),
      checkSmoke: () => checkSmoke(this.runner, state),
      redact: (text: string) => this.redactor.redact(text),
    };
    return {
      labels: { run: run.id, stage: task.stage ?? step.name, task: name },
      ...composeSystemPrompt(
        task.role,
        locks !== undefined,
        task.stage ? others : extraInstructions,
      ),
      intent: task.intent,
      revises: task.revises,
      module,
      state,
      outputSchema,
      composePrompt: async (budget, instead) =>
        composePrompt(
          store,
          instead ? { ...prompt, module: undefined, task: { ...task, ...instead } } : prompt,
          budget,
        ),
      listNamedFiles: async () =>
        (await store.listFiles(state.commit)).filter(await findMentions(store, prompt)),
      validate: (submission) => this.validate(name, assignment, journal, submission),
    };
  }

  private async validate<Output>(
    name: string,
    { state, locks, validate, findBlocker }: Assignment<Output>,
    journal: Journal,
    { output, tree: written, unsaved, failedWrites, earlierErrors }: Submission<Output>,
  ): Promise<Validation> {
    const blocker = findBlocker?.(output);
    if (blocker) return { status: 'failed', error: `It is blocked: ${blocker}`, tree: written };

    const isWorthReturning = ({ text, fatal }: ValidationError): boolean =>
      earlierErrors.length < maxReturns && (fatal || !earlierErrors.includes(mask(text)));

    const unseen = `Part of this reply failed, so look before you submit again:\n${failedWrites.join('\n')}`;
    if (failedWrites.length > 0 && isWorthReturning({ text: unseen })) {
      return { status: 'returned', error: unseen, tree: written };
    }
    if (!locks) {
      const problem = await validate?.(output, written);
      if (!problem) return { status: 'accepted', tree: written };
      const error = await this.redactor.redact(problem.text);
      if (isWorthReturning({ ...problem, text: error }))
        return { status: 'returned', error, tree: written };
      return problem.fatal
        ? { status: 'failed', error, tree: written }
        : { status: 'accepted', tree: written };
    }

    this.show(name, 'working', 'being checked');
    const submitted = { tree: written, unsaved };
    const { tree, locked, leftOut, damaging } = await this.enforce(
      state,
      locks,
      journal,
      submitted,
    );
    const isNews = ({ path }: Undone): boolean =>
      !earlierErrors.some((error) => error.includes(`\n${path}: `));
    const report = this.reportUndone(locked, leftOut.filter(isNews), damaging);
    const problem =
      (await this.redactor.checkChange(state.commit, tree)) ?? (await validate?.(output, tree));
    const errors = [
      report ? { text: await this.redactor.redact(report) } : undefined,
      problem && { ...problem, text: await this.redactor.redact(problem.text) },
    ].filter((error) => error !== undefined);
    const returned = errors.find(isWorthReturning);
    if (returned) return { status: 'returned', error: returned.text, tree };
    const fatal = errors.find((error) => error.fatal);
    for (const { path, why } of damaging.slice(0, 5)) {
      const text = await this.redactor.redact(`An agent's change to ${path} was undone: ${why}`);
      this.attempt.emit({ kind: 'warning', text });
    }
    return fatal ? { status: 'failed', error: fatal.text, tree } : { status: 'accepted', tree };
  }

  /** Returns the part of an agent's tree that the run may take, and what was undone to get it. */
  private async enforce(
    state: RunState,
    locks: Locks,
    journal: Journal,
    { tree, unsaved }: Pick<Submission<unknown>, 'tree' | 'unsaved'>,
  ): Promise<{ tree: string; locked: Undone[]; leftOut: Undone[]; damaging: Undone[] }> {
    const actions = new AgentActions(journal.entries);
    const allowed = await locks.enforce(tree);
    const wanted = await leaveOut(this.runner, state, actions, { tree: allowed.tree, unsaved });
    const repaired = await repairRewrites(this.open.store, state, actions, wanted.tree);
    this.enforcedTrees.set(locks, repaired.tree);
    return {
      tree: repaired.tree,
      locked: allowed.undone,
      leftOut: wanted.undone,
      damaging: repaired.undone,
    };
  }

  /** Tells the user of the changes that were not taken, and returns what to tell the agent. */
  private reportUndone(locked: Undone[], leftOut: Undone[], damaging: Undone[]): string {
    const groups = [
      [
        locked,
        'Undid changes to what is locked',
        'You changed what is locked, and that has been undone',
      ],
      [
        damaging,
        'Undid changes that damage files',
        'These changes would damage files, and have been undone',
      ],
      [
        leftOut,
        'Left out of the branch',
        'These are left out of the branch. If the work does not need them, submit again',
      ],
    ] as const;
    const reports = groups
      .filter(([undone]) => undone.length > 0)
      .map(([undone, notice, heading]) => {
        const paths = undone.slice(0, 5).map(({ path }) => path);
        toRetryContext(this.attempt).notify(`${notice}: ${paths.join(', ')}`);
        const lines = undone.slice(0, 20).map(({ path, why }) => `${path}: ${why}`);
        const more = undone.length > 20 ? [`… and ${undone.length - 20} more`] : [];
        return [`${heading}:`, ...lines, ...more].join('\n');
      });
    return reports.join('\n\n');
  }

  private show(task: string, state: 'started' | 'working' | 'finished', doing: string): void {
    this.attempt.emit({ kind: 'task', task, state, doing: getFirstLine(mask(doing), 200) });
  }
}
