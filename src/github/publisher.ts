import type { Publisher } from '../activities/index.ts';

/** Its steps are loaded on demand, so that a local run never loads octokit. */
export const githubPublisher: Publisher = {
  async push(scope, input) {
    const { pushRun } = await import('./publish/push-run.ts');
    return pushRun(scope, input);
  },
  async comment(scope, input) {
    const { showStatus } = await import('./publish/status.ts');
    await showStatus(scope, input.run.id, input);
  },
};
