// Metrics computed from the calls that the simulated model recorded.
import { median, sum } from '../support/table.js';
import { toTokens } from './simulated-model.js';

/** Returns the model's seconds along the longest chain of calls that had to wait for each other. */
export function getCriticalPath({ calls, workload }) {
  const needs = (task) => workload.modules.find(({ name }) => name === task)?.dependsOn ?? [];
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
  const working = calls.filter(({ reply }) => !reply.isBackground);
  return median(
    working
      .slice(0, -1)
      .flatMap((call, index) => (isChosen(call) ? working[index + 1].began - call.ended : [])),
  );
}

/**
 * Counts the input tokens that an ideal cache could not serve: for each request, everything after
 * the longest prefix that it shares with an earlier one.
 */
export function countUncachedTokens(calls) {
  return sum(
    calls.map(({ input }, index) => {
      const shared = Math.max(
        0,
        ...calls.slice(0, index).map((earlier) => getSharedLength(earlier.input, input)),
      );
      return toTokens(input.length - shared);
    }),
  );
}

/** Returns the percentage of input that repeats an earlier prefix, over the extra turns. */
export function getRepeatedShare({ calls }) {
  const turns = calls.filter(({ reply }) => reply.isEcho);
  return (
    100 * (1 - countUncachedTokens(turns) / sum(turns.map(({ input }) => toTokens(input.length))))
  );
}

/**
 * Counts the input tokens if each agent were sent its instructions and every document and file
 * written so far.
 */
export function countTokensIfAllSent({ calls, workload }) {
  const countWritten = ({ reply }) =>
    sum(reply.calls.map(({ args }) => (args.content ?? args.document ?? '').length));
  return sum(
    calls.map((call) => {
      const [tools, [system]] = JSON.parse(call.input);
      const written = sum(calls.filter(({ ended }) => ended <= call.began).map(countWritten));
      return toTokens(
        JSON.stringify([tools, system]).length + workload.requirement.length + written,
      );
    }),
  );
}

function getSharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
