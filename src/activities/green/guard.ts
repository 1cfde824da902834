import type { RunState, TestGuard } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import type { Scope } from '../scope.ts';
import { suitesIn } from './clean-runs.ts';

/** Takes the tests that changed between the state's commit and this one under the engine's guard. */
export async function guardTests(scope: Scope, state: RunState, commit: string, retired: string[]): Promise<TestGuard> {
  const { tests } = state;
  const found = await suitesIn(scope, commit);
  // A suite that QA's change has hidden must still run.
  const hidden = tests.suites.filter((suite) => !found.some(({ dir, runner }) => dir === suite.dir && runner === suite.runner));
  const suites = [...found, ...(tests.baseline ? hidden : [])];

  const changes = (await scope.store.changes(state.commit, commit)).filter(({ path }) => roleOf(path, suites) !== 'code');
  const removed = new Set(changes.filter((change) => !change.after).map((change) => change.path));
  const union = (earlier: string[], added: string[]): string[] => [...new Set([...earlier, ...added])];
  return {
    ...tests,
    suites,
    files: union(tests.files, changes.map((change) => change.path)).filter((path) => !removed.has(path)),
    retired: union(tests.retired, retired),
    rewritten: union(tests.rewritten, changes.filter((change) => change.before).map((change) => change.path)),
  };
}
