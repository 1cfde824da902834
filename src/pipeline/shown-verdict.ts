import type { Execution } from '../core/run.ts';
import { engineChecks } from '../core/state.ts';
import { builtInStages } from '../registry/index.ts';

const checkingStages = builtInStages
  .filter(({ checks }) => checks && engineChecks.includes(checks.check))
  .map(({ name }) => name);

/** Formats a verdict for display. A test stage shows PASSED, since APPROVED suggests a review. */
export function formatVerdict({
  name,
  verdict,
}: Pick<Execution, 'name' | 'verdict'>): string | null {
  return verdict === 'APPROVED' && checkingStages.includes(name) ? 'PASSED' : verdict;
}
