import { median, printTable, sum, whole } from '../support/table.js';

/** Only tasks that every one of `tools` has tried are counted, so that the rows can be compared. */
export function printSummary(results, tools) {
  const triedByAll = (task) =>
    tools.every((tool) => results.some((result) => result.task === task && result.tool === tool));
  const counted = results.filter(({ task }) => triedByAll(task));
  if (counted.length === 0) return console.log('No task has been tried by every tool yet.');
  printTable([
    [
      'Tool',
      'Tasks',
      'Solved',
      'Said done',
      'Said done but wrong',
      'Hit the cap',
      'Calls',
      'Tokens in',
      'Tokens out',
      'Seconds',
      'Load',
    ],
    ...tools.map((tool) => [tool, ...figuresOf(counted.filter((result) => result.tool === tool))]),
  ]);
  console.log('\nCalls and tokens are means for a task; seconds and load average are medians.');
}

function figuresOf(results) {
  const count = (test) => results.filter(test).length;
  const mean = (field) => sum(results.map(({ usage }) => usage[field])) / results.length;
  return [
    results.length,
    count(({ solved }) => solved),
    count(({ claimed }) => claimed),
    count(({ claimed, solved }) => claimed && !solved),
    count(({ capped }) => capped),
    mean('calls').toFixed(1),
    whole(mean('inputTokens')),
    whole(mean('outputTokens')),
    whole(median(results.map(({ seconds }) => seconds))),
    median(results.map(({ load }) => load)).toFixed(1),
  ];
}
