import type { RunState } from '../../registry/state.ts';
import { roleOf } from '../../runners/index.ts';
import { isManifest } from '../../workspace/open-shell.ts';
import type { Scope } from '../scope.ts';
import { commitWithOnly, reportOn } from './clean-runs.ts';

const timeoutSeconds = 30;

/**
 * Tests that QA wrote after the code were never seen to fail. Where green would rest on them alone, they must fail with
 * the product removed. To demand that they fail without the run's work would refuse the honest tests of a refactor.
 */
export async function areTestsVacuous(scope: Scope, { commit, tests }: RunState): Promise<boolean> {
  const restsOnLateTests = tests.author !== null && tests.red === null && tests.baseline === null;
  if (!restsOnLateTests || tests.suites.length === 0) return false;

  const testsAlone = await commitWithOnly(scope, commit, (path) => {
    const role = roleOf(path, tests.suites);
    // A test of the engineers' own would fail there, and so vouch for QA's.
    return role === 'test' ? tests.files.includes(path) : role !== 'code' || isManifest(path);
  });
  const { status } = await reportOn(scope, testsAlone, tests.suites, {
    withoutProduct: { timeoutSeconds },
  });
  return status === 'passed';
}
