// Metrics computed from the calls that the simulated model recorded.
import { median } from '../support/table.js';

/** Returns the model's seconds along the longest chain of calls that had to wait for each other. */
export function getCriticalPath({ calls, job }) {
  const needs = (task) => job.modules.find(({ name }) => name === task)?.dependsOn ?? [];
  const waitedFor = (earlier, later) =>
    earlier.ended <= later.began &&
    (earlier.stage !== later.stage ||
      later.task === 'main' ||
      [later.task, ...needs(later.task)].includes(earlier.task));
  const longest = [];
  for (const call of calls) {
    longest.push(
      call.modelMs + Math.max(0, ...longest.filter((_, index) => waitedFor(calls[index], call))),
    );
  }
  return Math.max(...longest) / 1000;
}

/** Returns the median time in ms from the end of a chosen reply to the next request. */
export function getGapAfter(calls, isChosen) {
  return median(
    calls
      .slice(0, -1)
      .flatMap((call, index) => (isChosen(call) ? calls[index + 1].began - call.ended : [])),
  );
}
