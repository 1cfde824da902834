import { assertDiskSpace } from '../core/disk.ts';
import type { Checkout } from '../environment/checkout.ts';
import type { ToolCall } from '../models/model.ts';
import { findWorkToRestore, type Journal } from './journal.ts';
import { parseArguments, type Tool, type ToolContext, ToolError } from './tools/tool.ts';

interface ToolExecutorOptions extends Omit<ToolContext, 'checkout'> {
  tools: Tool[];
  journal: Journal;
  /** The commit that the agent works from. */
  start: string;
  openBench(): Promise<Checkout>;
}

/** A reply that comes sooner than this would overtake any snapshot. */
const quickReplyMilliseconds = 30;

/** Faults of the path that the model gave, unlike a full disk. */
const pathErrorCodes = ['EACCES', 'EEXIST', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'ENOTDIR', 'EPERM'];

/**
 * An agent's tools and its worktree, which is checked out only once it is needed.
 *
 * A snapshot costs as much as the repository is large, so it is taken while the model thinks. If the reply comes first,
 * the snapshot is dropped: a resumed agent restores the one before and does the calls since then again.
 */
export class ToolExecutor {
  private opening: Promise<Checkout> | undefined;
  private snapshotting: Promise<unknown> = Promise.resolve();
  private snapshotsWaiting = 0;
  private changes = 0;
  private changesSaved = 0;

  constructor(private readonly fittings: ToolExecutorOptions) {}

  get tools(): Tool[] {
    return this.fittings.tools;
  }

  /** Runs a call. Throws a `ToolError` for what the model can fix. */
  async use(call: ToolCall, report: (doing: string) => void): Promise<string> {
    const { tool, args } = this.read(call);
    report(tool.describe(args));
    return this.run(tool, args, await this.open());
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

  async tree(): Promise<string> {
    const { journal, store, start } = this.fittings;
    const untouched = !this.opening && !journal.entries.some((entry) => entry.kind === 'results');
    return untouched ? store.getTree(start) : this.snapshot(await this.open());
  }

  async files(): Promise<string[]> {
    return this.fittings.store.listFiles(await this.tree());
  }

  async changedFiles(): Promise<string[]> {
    const changes = await this.fittings.store.listChanges(this.fittings.start, await this.tree());
    return changes.map((change) => change.path);
  }

  async load(tree: string): Promise<void> {
    await (await this.open()).worktree.load(tree);
    this.changes++;
  }

  /** Journals a snapshot, unless a tool has begun to change the tree meanwhile. */
  async save(): Promise<void> {
    const { changes } = this;
    const tree = await this.tree();
    if (changes !== this.changes) return;
    this.changesSaved = changes;
    await this.fittings.journal.append({ kind: 'snapshot', tree });
  }

  async close(): Promise<void> {
    this.changes++;
    const checkout = await this.opening?.catch(() => undefined);
    await this.snapshotting;
    await checkout?.release();
  }

  private read(call: ToolCall): { tool: Tool; args: unknown } {
    const tool = this.tools.find(({ name }) => name === call.name);
    if (!tool)
      throw new ToolError(
        `You have no tool '${call.name}'. You have: ${this.tools.map(({ name }) => name).join(', ')}, submit.`,
      );
    return { tool, args: parseArguments(call.arguments, tool.parameters) };
  }

  private async run(tool: Tool, args: unknown, checkout: Checkout): Promise<string> {
    if (tool.effect !== 'reads') this.changes++;
    try {
      const result = await tool.run(args, {
        ...this.fittings,
        checkout: { ...checkout, snapshot: () => this.snapshot(checkout) },
      });
      // What a command did when it was cut short, or had no room, must not be journalled as its result.
      this.fittings.signal.throwIfAborted();
      await assertDiskSpace(checkout.worktree.dir);
      return result;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw code && pathErrorCodes.includes(code) ? new ToolError(message) : error;
    }
  }

  /** One at a time, since they share the worktree's index. */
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
    const { tree, calls } = findWorkToRestore(this.fittings.journal.entries);
    const checkout = await this.fittings.openBench();
    try {
      if (tree) await checkout.worktree.load(tree);
      for (const call of calls) await this.redo(call, checkout);
      return checkout;
    } catch (error) {
      await checkout.release();
      throw error;
    }
  }

  private async redo(call: ToolCall, checkout: Checkout): Promise<void> {
    try {
      const { tool, args } = this.read(call);
      if (tool.effect !== 'reads') await this.run(tool, args, checkout);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
    }
  }
}
