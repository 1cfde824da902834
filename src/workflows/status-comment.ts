import { CancellationScope, condition } from '@temporalio/workflow';
import type { Closed, CommentInput } from '../activities/contract.ts';
import { runActivity } from './activity.ts';
import type { RunInput, RunSummary } from './contract.ts';

const maxStages = 40;
/** GitHub limits how often content may be written. */
const minTimeBetweenEdits = '10 seconds';
const maxWaitWhenCancelled = '15 seconds';

/**
 * Keeps a GitHub run's status comment up to date in the background. Only the latest status is sent,
 * and a failure does not stop the run.
 */
export class StatusComment {
  private latest = '';
  private unsent: CommentInput | undefined;
  private isSending = false;
  private isFlushing = false;

  constructor(
    private readonly input: RunInput,
    private readonly onClosed: (reason: string) => void,
  ) {}

  update({ outcome, reasons, tests, spent, pullRequest }: RunSummary): void {
    const stages = this.input.past.executions
      .slice(-maxStages)
      .map(({ name, status, verdict }) => ({ name, status, verdict }));
    const comment: CommentInput = {
      run: this.input.run,
      outcome,
      reasons,
      tests,
      spent,
      pullRequest,
      stages,
    };
    if (JSON.stringify(comment) === this.latest) return;
    this.latest = JSON.stringify(comment);
    this.unsent = comment;
    if (!this.isSending) void CancellationScope.nonCancellable(() => this.send());
  }

  /** Sends the status now, and waits until GitHub has accepted or refused it. */
  async flush(summary: RunSummary): Promise<void> {
    this.update(summary);
    this.isFlushing = true;
    await condition(() => !this.isSending);
  }

  /** `flush` for a cancelled run, which must not wait for a rate limit to end. */
  async flushWithTimeout(summary: RunSummary): Promise<void> {
    this.update(summary);
    this.isFlushing = true;
    await CancellationScope.nonCancellable(() =>
      condition(() => !this.isSending, maxWaitWhenCancelled),
    );
  }

  private async send(): Promise<void> {
    this.isSending = true;
    this.isFlushing = false;
    while (this.unsent) {
      const comment = this.unsent;
      this.unsent = undefined;
      const sent = await runActivity<Closed | undefined>(
        'troupe.comment',
        'Status comment',
        comment,
      );
      if ('result' in sent && sent.result) this.onClosed(sent.result.closed);
      if (!this.isFlushing) await condition(() => this.isFlushing, minTimeBetweenEdits);
    }
    this.isSending = false;
  }
}
