import { builtInStages } from '../registry/index.ts';
import { engineChecks } from '../registry/state.ts';
import type { Execution } from '../workflows/status.ts';

const checkingStages = builtInStages
  .filter(({ judges }) => judges && engineChecks.includes(judges.check))
  .map(({ name }) => name);

/** The verdict as people read it. Where only tests ran, APPROVED would suggest a review. */
export function shownVerdict({
  name,
  verdict,
}: Pick<Execution, 'name' | 'verdict'>): string | null {
  return verdict === 'APPROVED' && checkingStages.includes(name) ? 'PASSED' : verdict;
}
