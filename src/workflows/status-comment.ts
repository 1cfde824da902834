import { CancellationScope, condition } from '@temporalio/workflow';
import type { CommentInput } from '../activities/contract.ts';
import { attempt } from './activity.ts';
import type { RunInput, RunSummary } from './contract.ts';

const maxStages = 40;
/** GitHub limits how often content may be written. */
const timeBetweenEdits = '10 seconds';
const patienceWhenCancelled = '15 seconds';

/** Keeps a GitHub run's comment up to date beside the run. Only the latest news is sent, and a failure stops nothing. */
export class StatusComment {
  private latest = '';
  private unsent: CommentInput | undefined;
  private isSending = false;
  private isAwaited = false;

  constructor(private readonly input: RunInput) {}

  update({ outcome, reasons, tests, spent, pullRequest }: RunSummary): void {
    const stages = this.input.past.executions
      .slice(-maxStages)
      .map(({ name, status, verdict }) => ({ name, status, verdict }));
    const news: CommentInput = {
      run: this.input.run,
      outcome,
      reasons,
      tests,
      spent,
      pullRequest,
      stages,
    };
    if (JSON.stringify(news) === this.latest) return;
    this.latest = JSON.stringify(news);
    this.unsent = news;
    if (!this.isSending) void CancellationScope.nonCancellable(() => this.send());
  }

  /** Resolves once GitHub has been told, or has refused. */
  async settle(summary: RunSummary): Promise<void> {
    this.update(summary);
    this.isAwaited = true;
    await condition(() => !this.isSending);
  }

  /** For a cancelled run, whose end must not wait out a rate limit. */
  async settleBriefly(summary: RunSummary): Promise<void> {
    this.update(summary);
    this.isAwaited = true;
    await CancellationScope.nonCancellable(() =>
      condition(() => !this.isSending, patienceWhenCancelled),
    );
  }

  private async send(): Promise<void> {
    this.isSending = true;
    this.isAwaited = false;
    while (this.unsent) {
      const news = this.unsent;
      this.unsent = undefined;
      await attempt('troupe.comment', 'Status comment', news);
      if (!this.isAwaited) await condition(() => this.isAwaited, timeBetweenEdits);
    }
    this.isSending = false;
  }
}
