import type { RunInput, RunSummary } from './contract.ts';

/** The summary of a run that is under way. */
export function summaryOf({ title, repo, run, state, past }: RunInput): RunSummary {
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
    tests: state.counts,
    spent: past.spent,
    forgotten: past.forgotten,
    stored: { shared: run.shared, objectFormat: run.objectFormat, base, commit, documents, finishedAt: null },
  };
}
