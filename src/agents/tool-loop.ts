import { UserError } from '../core/errors.ts';
import { mask } from '../core/secrets.ts';
import { addUsage } from '../core/usage.ts';
import { type AssistantMessage, type Part, type ToolCall, toParts } from '../models/message.ts';
import { type Model, type ModelRequest, type ToolSpec, wrapModel } from '../models/model.ts';
import type { AgentResult, AgentRuntime, AgentTask, Backend, Validation } from './agent.ts';
import {
  filterEntries,
  findLatestStep,
  getCurrentAttempt,
  getCurrentConversation,
  type JournalMessage,
  sumUsage,
  toContent,
  toMessages,
  writeRecap,
} from './journal.ts';
import { findReasonToStop, warnOfCircle } from './stalls.ts';
import { type AgentFiles, ToolExecutor } from './tool-executor.ts';
import { parseArguments, toJsonSchema, ToolError } from './tools/tool.ts';

/** The model that a loop talks to. */
export interface Connection {
  model: Model;
  /** What an adapter around the model noted about a reply: that it is partial, or why it is unusable. */
  readNote?(message: AssistantMessage): { isHalf?: true; problem?: string } | undefined;
  /** Ends whatever was started for this task. */
  close?(): void;
}

const charactersPerToken = 3;
const maxPromptBudget = 150_000;
const maxOverflows = 4;

/**
 * A backend that asks a model, runs the tools that it calls, and repeats until it submits. `connect`
 * wraps each model in `withBudget`, so that a fallback is counted at its own price.
 */
export function createLoopBackend(
  connect: (
    task: AgentTask<unknown>,
    files: AgentFiles,
    withBudget: (model: Model) => Model,
  ) => Connection,
): Backend {
  return {
    async run(task, checkout, tools, runtime) {
      const executor = new ToolExecutor(checkout, tools, runtime);
      const withBudget = (model: Model): Model =>
        wrapModel(model, (request) => runtime.budget.call(model, request));
      const connection = connect(task, executor, withBudget);
      try {
        return await new ToolLoop(task, connection, executor, runtime).run();
      } finally {
        connection.close?.();
        await executor.close();
      }
    },
  };
}

/**
 * One task's conversation. Each step follows from the journal's latest entry and ends by adding one,
 * so a new attempt continues exactly where the last one stopped.
 */
class ToolLoop<Output> {
  constructor(
    private readonly task: AgentTask<Output>,
    private readonly connection: Connection,
    private readonly executor: ToolExecutor,
    private readonly runtime: AgentRuntime,
  ) {}

  async run(): Promise<AgentResult<Output>> {
    const { journal, signal } = this.runtime;
    const { model, readNote } = this.connection;
    const earlier = findLatestStep(journal.entries);
    if (earlier && earlier.kind !== 'done') await journal.append({ kind: 'claim' });
    if (!earlier || earlier.kind === 'gave-up') await this.startConversation(0);

    for (;;) {
      signal.throwIfAborted();
      const step = findLatestStep(journal.entries);
      if (step?.kind === 'done') {
        return {
          output: step.submission as Output,
          tree: step.tree,
          usage: sumUsage(journal.entries),
        };
      }
      if (step?.kind === 'gave-up') {
        throw new UserError(
          `The ${this.task.labels.stage} agent (${model.name}) was stopped. ${step.reason}`,
        );
      }
      if (step?.kind === 'reply') {
        await this.actOn(step.message, step.cut);
        continue;
      }
      const reason = findReasonToStop(
        getCurrentAttempt(journal.entries),
        (reply) => readNote?.(reply)?.problem,
      );
      try {
        if (reason) await this.executor.saveChanges();
        await (reason ? journal.append({ kind: 'gave-up', reason }) : this.askModel());
      } catch (error) {
        // The run may stop here for good, and `cancel` and `recover` read only snapshots.
        if (!signal.aborted) await this.executor.saveChanges().catch(() => undefined);
        throw error;
      }
    }
  }

  private async askModel(): Promise<void> {
    const { journal, emit } = this.runtime;
    const { model } = this.connection;
    await this.listen();
    if (this.isNearWindow()) await this.compact(0);
    for (let overflows = 0; overflows < maxOverflows; overflows++) {
      emit({ kind: 'activity', text: 'thinking' });
      const replying = model.complete(this.createRequest());
      this.executor.prepare();
      const reply = await replying;
      if (reply.kind !== 'overflow') {
        const { usage } = reply;
        emit({ kind: 'usage', usage: addUsage(sumUsage(journal.entries), usage) });
        const message = JSON.parse(this.runtime.redact(JSON.stringify(reply.message)));
        return journal.append({
          kind: 'reply',
          message,
          cut: reply.kind === 'truncated',
          model: reply.model,
          usage,
        });
      }
      await this.compact(overflows + 1);
    }
    throw new UserError(
      `The task does not fit the context window of ${model.name}. Retry with a model that has a larger one.`,
    );
  }

  /** Adds what the user has said meanwhile, unless a partial reply has yet to be completed. */
  private async listen(): Promise<void> {
    const { journal, listen } = this.runtime;
    const text = await listen();
    const step = findLatestStep(journal.entries);
    const isMidReply = step?.kind === 'results' && step.messages.length === 0;
    if (text && !isMidReply) await journal.append({ kind: 'told', text });
  }

  private listTools(): ToolSpec[] {
    const tools = this.executor.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    }));
    const submit = {
      name: 'submit',
      description: 'Hand in your result and end the task.',
      parameters: toJsonSchema(this.task.outputSchema),
    };
    return [...tools, submit];
  }

  /** A conversation keeps the system prompt and tools that it began with, since providers bind reasoning to them. */
  private createRequest(): ModelRequest {
    const { journal, signal, emit } = this.runtime;
    const conversation = getCurrentConversation(journal.entries);
    const [prompt] = filterEntries(conversation, 'prompt');
    return {
      system: prompt?.system ?? mask(this.task.system),
      tools: prompt?.tools ?? this.listTools(),
      messages: toMessages(conversation),
      labels: this.task.labels,
      signal,
      notify: (text) => emit({ kind: 'notice', text }),
      warn: (text) => emit({ kind: 'warning', text }),
      onPiece: (read) => emit({ kind: 'draft', read }),
      checkPause: this.runtime.listen,
    };
  }

  private isNearWindow(): boolean {
    const conversation = getCurrentConversation(this.runtime.journal.entries);
    const replies = filterEntries(conversation, 'reply');
    const latest = replies.at(-1);
    const { contextWindow } = this.connection.model;
    // A conversation of one turn would come back no shorter.
    if (!contextWindow || !latest || replies.length < 2) return false;
    const unsent = filterEntries(conversation, 'results').at(-1)?.messages ?? [];
    const unsentTokens =
      JSON.stringify(unsent, ['role', 'callId', 'text']).length / charactersPerToken;
    const tokens = latest.usage.inputTokens + latest.usage.outputTokens + unsentTokens;
    return tokens > contextWindow - Math.min(16_384, contextWindow / 4);
  }

  /** Replaces a long conversation with the whole task and a recap, since providers refuse edited history. */
  private compact(overflows: number): Promise<void> {
    const text = "The conversation is too long for the model's window; continuing from a recap";
    this.runtime.emit({ kind: 'notice', text });
    return this.startConversation(overflows);
  }

  private async startConversation(overflows: number): Promise<void> {
    const { journal } = this.runtime;
    const windowCharacters = (this.connection.model.contextWindow ?? Infinity) * charactersPerToken;
    // The prompt gets a third of the window, and a third of that again after each overflow.
    const budget = Math.min(maxPromptBudget, windowCharacters / 3) / 3 ** overflows;
    const parts = [...(await this.task.composePrompt(budget))];
    if (filterEntries(journal.entries, 'reply').length > 0) {
      parts.push(...toParts(writeRecap(journal.entries, await this.executor.listChangedFiles())));
    }
    await journal.append({
      kind: 'prompt',
      system: mask(this.task.system),
      tools: this.listTools(),
      ...toContent(parts),
    });
  }

  /** Acts on one reply, call by call, and journals what came of it. */
  private async actOn(reply: AssistantMessage, isTruncated: boolean): Promise<void> {
    const { journal } = this.runtime;
    if (this.connection.readNote?.(reply)?.isHalf) {
      return journal.append({ kind: 'results', messages: [], usable: true });
    }
    if (reply.calls.length === 0) {
      const text = isTruncated
        ? 'Your reply was truncated at the output limit, so nothing in it was done. Do the work in smaller pieces.'
        : 'Your reply held no tool call, and only tool calls count. Continue the task, and call `submit` with the result.';
      return journal.append({ kind: 'results', messages: [{ role: 'user', text }], usable: false });
    }

    const { messages, usable, submitted } = await this.runCalls(reply.calls);
    if (submitted?.status === 'accepted') {
      return journal.append({
        kind: 'done',
        submission: submitted.output,
        tree: submitted.tree,
        messages,
      });
    }
    if (isTruncated) {
      const text =
        'Your reply was truncated at the output limit. Only the calls answered above were run. Do the rest in smaller pieces.';
      messages.push({ role: 'user', text });
    }
    messages.push(...warnOfCircle(getCurrentAttempt(journal.entries), messages));
    const objection = submitted?.status === 'returned' ? mask(submitted.error) : undefined;
    await journal.append({ kind: 'results', messages, usable, objection });
    // Validation may have put files back, which doing the calls again would not.
    if (submitted) await this.executor.save();
    if (submitted?.status === 'failed')
      await journal.append({ kind: 'gave-up', reason: mask(submitted.error) });
  }

  private async runCalls(calls: ToolCall[]): Promise<{
    messages: JournalMessage[];
    usable: boolean;
    submitted?: Validation & { output: Output };
  }> {
    const messages: JournalMessage[] = [];
    const failedWrites: string[] = [];
    let submitted: (Validation & { output: Output }) | undefined;
    let usable = false;
    for (const call of calls) {
      let result: Part[];
      try {
        if (submitted) throw new ToolError('This came after `submit`, so it was not run.');
        if (call.name === 'submit') {
          submitted = await this.submit(call, failedWrites);
          result = toParts(describeValidation(submitted));
        } else {
          result = await this.executor.execute(call);
        }
        usable = true;
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        result = toParts(`Error: ${error.message}`);
        const tool = this.executor.tools.find(({ name }) => name === call.name);
        if (tool?.effect === 'writes') failedWrites.push(error.message);
        // A missing file or a missed edit is ordinary work. Only unreadable arguments count against the model.
        usable ||= tool !== undefined && !error.unreadable;
      }
      messages.push({ role: 'tool', callId: call.id, ...toContent(result) });
    }
    return { messages, usable, submitted };
  }

  private async submit(
    call: ToolCall,
    failedWrites: string[],
  ): Promise<Validation & { output: Output }> {
    const output = parseArguments(call.arguments, this.task.outputSchema);
    const results = filterEntries(getCurrentAttempt(this.runtime.journal.entries), 'results');
    const earlierErrors = results.flatMap(({ objection }) => objection ?? []);
    const tree = await this.executor.getTree();
    const unsaved = await this.executor.listUnsaved();
    const validation = await this.task.validate({
      output,
      tree,
      unsaved,
      failedWrites,
      earlierErrors,
    });
    if (validation.tree !== tree) await this.executor.load(validation.tree);
    return { ...validation, output };
  }
}

function describeValidation(validation: Validation): string {
  if (validation.status === 'accepted') return 'Accepted.';
  return validation.status === 'returned' ? `Not accepted. ${validation.error}` : validation.error;
}
