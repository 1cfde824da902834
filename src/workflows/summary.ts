import type { RunInput, RunSummary } from './contract.ts';

/** What is known once the result has been checked. */
export type Delivered = Partial<
  Pick<RunSummary, 'branch' | 'commit' | 'pullRequest'> & { finishedAt: number }
>;

/** The summary of a run that is under way. */
export function summarizeRun(
  { title, repo, run, state, past }: RunInput,
  { finishedAt, ...delivery }: Delivered = {},
): RunSummary {
  const { base, commit, documents } = state;
  return {
    version: 1,
    id: run.id,
    title,
    revision: past.revision,
    outcome: 'running',
    reasons: [],
    pause: null,
    repo,
    branch: null,
    commit: null,
    ...delivery,
    tests: state.counts,
    spent: past.spent,
    forgotten: past.forgotten,
    stored: {
      shared: run.shared,
      objectFormat: run.objectFormat,
      base,
      commit,
      documents,
      finishedAt: finishedAt ?? null,
    },
  };
}
