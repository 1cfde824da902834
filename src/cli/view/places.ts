import type { Plan, Step } from '../../core/plan.ts';
import type { Execution } from '../../core/run.ts';

export interface Place {
  key: string;
  name: string;
  /** Of the innermost loop around it. */
  maxRounds: number | undefined;
  /** False if it is turned off, or runs only to answer findings. */
  expected: boolean;
}

/** The plan's stages, in order. */
export function placesOf(plan: Plan | undefined): Place[] {
  return flatten(plan?.steps ?? [], undefined);
}

/** The same from one status to the next, which its index is not: a very long run forgets its oldest executions. */
export function identityOf({ key, iteration, startedAt }: Execution): string {
  return `${key} ${iteration} ${startedAt}`;
}

export function maxRoundsAt(key: string, places: Place[]): number | undefined {
  return places.find((place) => place.key === key)?.maxRounds;
}

/** The places after the last one that started. */
export function placesAhead(places: Place[], executions: Execution[]): Place[] {
  const running = new Set(
    executions
      .filter((execution) => execution.status === 'running')
      .map((execution) => execution.key),
  );
  const reached = places.findIndex((place) => place.key === executions.at(-1)?.key);
  return places.slice(reached + 1).filter((place) => place.expected && !running.has(place.key));
}

function flatten(steps: Step[], maxRounds: number | undefined): Place[] {
  return steps.flatMap((step) => {
    if (step.kind !== 'stage')
      return flatten(step.steps, step.kind === 'loop' ? step.max : maxRounds);
    return { key: step.key, name: step.name, maxRounds, expected: !step.skipped && !step.revises };
  });
}
