import type { RunPublisher } from '../runs/session.ts';

const commentTimeoutMilliseconds = 15_000;

/** Its steps are loaded on demand, so that a local run never loads octokit. */
export const githubPublisher: RunPublisher = {
  async push(context, input) {
    const { pushRun } = await import('./publish/push-run.ts');
    return pushRun(context, input);
  },
  async comment(context, input) {
    const { showStatus } = await import('./publish/status.ts');
    await showStatus(context, input.run.id, input);
  },
  async reportCancellation({ summary, status }, notify) {
    const { readGithubRun } = await import('./github-run.ts');
    if (!(await readGithubRun(status.id))) return;
    const { showStatus } = await import('./publish/status.ts');
    const context = { notify, signal: AbortSignal.timeout(commentTimeoutMilliseconds) };
    await showStatus(context, status.id, { ...summary, stages: status.stages });
  },
};
