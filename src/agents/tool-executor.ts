import { isDeepStrictEqual } from 'node:util';
import { assertDiskSpace } from '../core/disk.ts';
import type { Checkout } from '../environment/checkout.ts';
import type { Store } from '../git/store.ts';
import { type Part, type ToolCall, toParts } from '../models/message.ts';
import type { AgentCheckout, AgentRuntime, Submission } from './agent.ts';
import { filterEntries, findWorkToRestore, toContent } from './journal.ts';
import { type ParsedCall, type Tool, ToolError } from './tools/tool.ts';

/** A view of an agent's files, as its tools have left them so far. */
export interface AgentFiles {
  readonly store: Store;
  listFiles(): Promise<string[]>;
  isLocked(path: string): boolean;
}

/** A reply that comes sooner than this would overtake any snapshot. */
const quickReplyMilliseconds = 30;

/** Errors in the path that the model gave, as opposed to a full disk. */
const pathErrorCodes = ['EACCES', 'EEXIST', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'ENOTDIR', 'EPERM'];

/**
 * Runs an agent's tool calls in its checkout, which is opened only once it is needed.
 *
 * A snapshot costs as much as the repository is large, so it is taken while the model thinks. If the
 * reply comes first, the snapshot is dropped: a resumed agent restores the one before, and repeats
 * the calls since then.
 */
export class ToolExecutor implements AgentFiles {
  private opening: Promise<Checkout> | undefined;
  private snapshotting: Promise<unknown> = Promise.resolve();
  private snapshotsWaiting = 0;
  private changes = 0;
  private changesSaved = 0;
  private hasRunCommands = false;

  constructor(
    private readonly source: AgentCheckout,
    readonly tools: Tool[],
    private readonly runtime: Pick<AgentRuntime, 'journal' | 'signal' | 'emit'>,
  ) {}

  get store(): Store {
    return this.source.store;
  }

  /** Runs a call. Throws a `ToolError` for what the model can fix. */
  async execute(call: ToolCall): Promise<Part[]> {
    const tool = this.findTool(call.name);
    const parsed = tool.parse(call.arguments);
    this.runtime.emit({ kind: 'activity', text: parsed.activity });
    const checkout = await this.open();
    const run = (): Promise<Part[]> => this.run(tool, call, checkout, parsed);
    return tool.effect === 'external' ? this.runOnce(call, run) : run();
  }

  /** Uses the wait for a reply to get ready for it. */
  prepare(): void {
    if (this.tools.some((tool) => tool.effect === 'writes')) this.open().catch(() => undefined);
    const { changes } = this;
    setTimeout(() => {
      const isWorthSaving =
        changes === this.changes && changes > this.changesSaved && this.snapshotsWaiting === 0;
      // A failure here is met again, and reported, by the next call that needs the result.
      if (isWorthSaving) this.save().catch(() => undefined);
    }, quickReplyMilliseconds);
  }

  async getTree(): Promise<string> {
    const hasWorked =
      this.opening || this.runtime.journal.entries.some((entry) => entry.kind === 'results');
    return hasWorked ? this.snapshot(await this.open()) : this.store.getTree(this.source.commit);
  }

  async listFiles(): Promise<string[]> {
    return this.store.listFiles(await this.getTree());
  }

  async listChangedFiles(): Promise<string[]> {
    const changes = await this.store.listChanges(this.source.commit, await this.getTree());
    return changes.map((change) => change.path);
  }

  /** What the latest snapshot left out. Only a command can have made such files unnoticed. */
  async listUnsaved(): Promise<Submission<unknown>['unsaved']> {
    if (!this.opening) return undefined;
    const { worktree } = await this.opening;
    const ignored = this.hasRunCommands ? await worktree.listIgnored() : [];
    return { ignored, oversized: worktree.listOversized() };
  }

  isLocked(path: string): boolean {
    return this.source.explainLock(path) !== undefined;
  }

  async load(tree: string): Promise<void> {
    await (await this.open()).load(tree);
    this.changes++;
  }

  /** Journals a snapshot, unless a tool has begun to change the tree meanwhile. */
  async save(): Promise<void> {
    const { changes } = this;
    const tree = await this.getTree();
    if (changes !== this.changes) return;
    this.changesSaved = changes;
    await this.runtime.journal.append({ kind: 'snapshot', tree });
  }

  async saveChanges(): Promise<void> {
    if (this.changes > this.changesSaved) await this.save();
  }

  async close(): Promise<void> {
    this.changes++;
    const checkout = await this.opening?.catch(() => undefined);
    await this.snapshotting;
    await checkout?.release();
  }

  /** Runs a call that must not be repeated. It is journalled before it begins, and again when it has ended. */
  private async runOnce(call: ToolCall, run: () => Promise<Part[]>): Promise<Part[]> {
    const { journal } = this.runtime;
    const turn = journal.entries.slice(
      journal.entries.findLastIndex(({ kind }) => kind === 'reply'),
    );
    const earlier = filterEntries(turn, 'external').findLast((entry) =>
      isDeepStrictEqual(entry.call, call),
    );
    if (earlier?.result) return [...toParts(earlier.result.text), ...(earlier.result.images ?? [])];
    if (earlier)
      throw new ToolError(
        earlier.error ??
          'troupe was interrupted during this call, so it may or may not have taken effect. Check before you repeat it.',
      );

    await journal.append({ kind: 'external', call });
    try {
      const result = await run();
      await journal.append({ kind: 'external', call, result: toContent(result) });
      return result;
    } catch (error) {
      if (error instanceof ToolError)
        await journal.append({ kind: 'external', call, error: error.message });
      throw error;
    }
  }

  private findTool(name: string): Tool {
    const tool = this.tools.find((each) => each.name === name);
    if (tool) return tool;
    const names = this.tools.map((each) => each.name).join(', ');
    throw new ToolError(`You have no tool '${name}'. You have: ${names}, submit.`);
  }

  private async run(
    tool: Tool,
    call: ToolCall,
    checkout: Checkout,
    parsed: ParsedCall = tool.parse(call.arguments),
  ): Promise<Part[]> {
    const { store, explainLock } = this.source;
    const { signal } = this.runtime;
    if (mayChangeTree(tool)) this.changes++;
    this.hasRunCommands ||= tool.effect === 'runs';
    try {
      const snapshot = (): Promise<string> => this.snapshot(checkout);
      const result = await parsed.run({
        checkout: { ...checkout, snapshot },
        store,
        signal,
        explainLock,
        explainReplacement: (file) => this.source.explainReplacement(file, call),
      });
      // What a command did when it was interrupted, or the disk was full, must not be journalled.
      signal.throwIfAborted();
      await assertDiskSpace(checkout.worktree.dir);
      return result;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw code && pathErrorCodes.includes(code) ? new ToolError(message) : error;
    }
  }

  /** Takes snapshots one at a time, since they share the worktree's index. */
  private snapshot(checkout: Checkout): Promise<string> {
    this.snapshotsWaiting++;
    const tree = this.snapshotting.then(() => checkout.snapshot());
    this.snapshotting = tree.catch(() => undefined).finally(() => this.snapshotsWaiting--);
    return tree;
  }

  private open(): Promise<Checkout> {
    return (this.opening ??= this.restore());
  }

  private async restore(): Promise<Checkout> {
    const { tree, calls, earlier } = findWorkToRestore(this.runtime.journal.entries);
    const lasting = this.tools.flatMap(
      ({ name, isLasting }) => (isLasting && earlier.findLast((call) => call.name === name)) || [],
    );
    const checkout = await this.source.open();
    try {
      if (tree) await checkout.load(tree);
      for (const call of [...lasting, ...calls]) await this.redo(call, checkout);
      return checkout;
    } catch (error) {
      await checkout.release();
      throw error;
    }
  }

  private async redo(call: ToolCall, checkout: Checkout): Promise<void> {
    try {
      const tool = this.findTool(call.name);
      if (mayChangeTree(tool)) await this.run(tool, call, checkout);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
    }
  }
}

function mayChangeTree({ effect }: Tool): boolean {
  return effect === 'writes' || effect === 'runs';
}
