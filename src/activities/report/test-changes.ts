import { roleOf } from '../../runners/index.ts';
import { readReport } from '../green/clean-runs.ts';
import { unlockedBy } from '../green/unlock.ts';
import type { Scope } from '../scope.ts';
import type { Evidence } from './index.ts';
import { bullets, code } from './markdown.ts';

/** Whatever a reader should check was not weakened: files of tests that changed once they existed, and tests that are gone. */
export async function describeTestChanges(
  scope: Scope,
  { state, suite }: Evidence,
): Promise<string> {
  const { start, commit, tests } = state;
  const isUnlocked = unlockedBy(scope.run);
  const users = (await scope.store.changes(start, commit)).filter(
    ({ path, before }) => before && roleOf(path, tests.suites) !== 'code',
  );
  const qas = tests.rewritten.filter((path) => !users.some((change) => change.path === path));

  const earlier = await Promise.all(
    [tests.baseline, ...tests.held].map((id) => readReport(scope, id)),
  );
  const present = new Set(suite.report?.cases.map((test) => test.id));
  // In a suite that did not get as far as its tests, all of them would seem gone.
  const isComplete =
    suite.report?.loadErrors.length === 0 && ['passed', 'failed'].includes(suite.report.status);
  const earlierIds = earlier.flatMap((report) => report?.cases ?? []).map(({ id }) => id);
  const gone = new Set(isComplete ? earlierIds.filter((id) => !present.has(id)) : []);

  return (
    bullets([
      ...users.map(
        ({ path, after }) =>
          `${code(path)}, which the repository had, was ${after ? 'changed' : 'removed'}${isUnlocked(path) ? ' under `--unlock`' : ''}`,
      ),
      ...qas.map((path) => `${code(path)} was rewritten by QA`),
      ...[...gone].map((id) => `The test ${code(id)} was removed or renamed`),
    ]) || 'None.'
  );
}
