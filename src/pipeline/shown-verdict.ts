import type { Execution } from '../core/run.ts';
import { engineChecks } from '../core/state.ts';
import { builtInStages } from '../registry/index.ts';

const checkingStages = builtInStages
  .filter(({ checks: judges }) => judges && engineChecks.includes(judges.check))
  .map(({ name }) => name);

/** The verdict as people read it. Where only tests ran, APPROVED would suggest a review. */
export function formatVerdict({
  name,
  verdict,
}: Pick<Execution, 'name' | 'verdict'>): string | null {
  return verdict === 'APPROVED' && checkingStages.includes(name) ? 'PASSED' : verdict;
}
