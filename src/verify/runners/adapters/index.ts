import type { Suite } from '../../../core/test-report.ts';
import type { Runner } from '../runner.ts';
import { cargo } from './cargo.ts';
import { go } from './go.ts';
import { jest, mocha, node, vitest } from './javascript.ts';
import { junit } from './junit.ts';
import { maven } from './maven.ts';
import { pytest } from './pytest.ts';

/** A command belongs to the first runner that recognises it. */
export const runners: Record<string, Runner> = {
  pytest,
  jest,
  vitest,
  mocha,
  node,
  go,
  cargo,
  maven,
  junit,
};

export function getRunner(suite: Pick<Suite, 'runner'>): Runner {
  const runner = runners[suite.runner];
  if (!runner) throw new Error(`Unknown test runner '${suite.runner}'`);
  return runner;
}
