import type { RunPublisher } from '../runs/session.ts';

const commentTimeoutMilliseconds = 15_000;

/**
 * Publishes runs on GitHub. Its code is imported on demand, so that a local run never loads
 * octokit.
 */
export const githubPublisher: RunPublisher = {
  async push(context, input) {
    const { pushRun } = await import('./publish/push.ts');
    return pushRun(context, input);
  },
  async comment(context, input) {
    const { updateStatusComment } = await import('./publish/status.ts');
    return updateStatusComment(context, input.run.id, input);
  },
  async reportCancellation({ summary, status }, notify) {
    const { readGithubRun } = await import('./github-run.ts');
    if (!(await readGithubRun(status.id))) return;
    const { updateStatusComment } = await import('./publish/status.ts');
    const context = { notify, signal: AbortSignal.timeout(commentTimeoutMilliseconds) };
    await updateStatusComment(context, status.id, { ...summary, stages: status.stages });
  },
};
