import { readGithubRun } from '../../github/github-run.ts';
import type { RunRecord } from '../../runs/records.ts';
import { say } from '../say.ts';

const patienceMilliseconds = 15_000;

/** A run that nobody was working on is cancelled from outside, and so cannot tell GitHub itself. Does nothing for a local run. */
export async function tellGithubOfCancel({ summary, status }: RunRecord): Promise<void> {
  if (!(await readGithubRun(status.id))) return;
  const { showStatus } = await import('../../github/publish/status.ts');
  const patience = { notify: say, signal: AbortSignal.timeout(patienceMilliseconds) };
  await showStatus(patience, status.id, { ...summary, stages: status.stages });
}
