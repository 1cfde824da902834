import type { PushInput } from '../../activities/contract.ts';
import type { PushContext } from '../../activities/index.ts';
import { UserError } from '../../core/errors.ts';
import type { RunState } from '../../core/state.ts';
import { findRepository, importRepository, type Repository } from '../../git/repository.ts';
import { type Target, writeTarget } from '../../git/run-folder.ts';

/** Lays the run's work over `tip`, which people pushed while it ran. Safe to repeat: it makes the same commits. */
export async function catchUp(
  { store, notify, start }: PushContext,
  { run, state }: PushInput,
  target: Target,
  tip: string,
  account: string,
): Promise<Partial<RunState>> {
  notify('People have pushed to the branch; checking the work again on top of their commits');
  const repository = { ...((await findRepository(target.repo)) as Repository), head: tip };
  const { base: theirFiles, submodules } = await importRepository(store, repository, []);
  const base = await store.commit(
    await store.getTree(theirFiles),
    [state.base],
    'What people pushed meanwhile',
  );

  const { tree, conflicts } = await store.merge(state.commit, base);
  if (conflicts.length > 0) {
    const remedy = `Merge the two by hand, or end this run with \`troupe cancel ${run.id}\` and start again from their commits.`;
    throw new UserError(
      `People have pushed changes to ${conflicts.join(', ')} that conflict with this run's. ${remedy}`,
    );
  }
  const commit = await store.commit(tree, [base], account);
  await store.refs.keep(commit);

  // Their commits may have added or removed tests.
  const { tests } = await start({
    run,
    state: { ...state, base, start: base },
    failing: state.tests.failing ?? 'fix',
  });
  await writeTarget(run.id, { ...target, head: tip, base, submodules });
  return {
    base,
    start: base,
    commit,
    tests: { ...state.tests, baseline: tests?.baseline ?? null },
  };
}
