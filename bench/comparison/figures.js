// Figures worked out from the model server's record of a run.
import { median, sum } from '../support/table.js';
import { tokensIn } from './simulated-model.js';

/** The model's seconds along the longest chain of calls in which each had to wait for the one before. */
export function criticalPath({ calls, job }) {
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

/** The median milliseconds from the end of a chosen reply to the next request. */
export function gapAfter(calls, isChosen) {
  const working = calls.filter(({ reply }) => !reply.isAside);
  return median(
    working
      .slice(0, -1)
      .flatMap((call, index) => (isChosen(call) ? working[index + 1].began - call.ended : [])),
  );
}

/** What an ideal cache could not serve: of each request, all past the longest start that it shares with an earlier one. */
export function uncachedTokens(calls) {
  return sum(
    calls.map(({ input }, index) => {
      const shared = Math.max(
        0,
        ...calls.slice(0, index).map((earlier) => sharedLength(earlier.input, input)),
      );
      return tokensIn(input.length - shared);
    }),
  );
}

/** In per cent, for the agent that took the extra turns. */
export function repeatedShare({ calls }) {
  const turns = calls.filter(({ reply }) => reply.isEcho);
  return 100 * (1 - uncachedTokens(turns) / sum(turns.map(({ input }) => tokensIn(input.length))));
}

/** The input tokens if each of troupe's agents were sent its instructions and every document and file that there was by then. */
export function tokensIfSentAll({ calls, job }) {
  const writtenIn = ({ reply }) =>
    sum(reply.calls.map(({ args }) => (args.content ?? args.document ?? '').length));
  return sum(
    calls.map((call) => {
      const [tools, [system]] = JSON.parse(call.input);
      const written = sum(calls.filter(({ ended }) => ended <= call.began).map(writtenIn));
      return tokensIn(JSON.stringify([tools, system]).length + job.requirement.length + written);
    }),
  );
}

function sharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
