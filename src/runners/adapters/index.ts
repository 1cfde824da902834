import type { Suite } from '../report.ts';
import type { Runner } from '../runner.ts';
import { node } from './node.ts';
import { pytest } from './pytest.ts';

/** A command belongs to the first runner that recognises it. */
export const runners: Record<string, Runner> = { pytest, node };

export function runnerOf(suite: Pick<Suite, 'runner'>): Runner {
  const runner = runners[suite.runner];
  if (!runner) throw new Error(`Unknown test runner '${suite.runner}'`);
  return runner;
}
