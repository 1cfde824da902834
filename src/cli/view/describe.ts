import { toPrintable, toPrintableLine } from '../../core/printable.ts';
import type { Outcome, Pause, RunStatus } from '../../core/run.ts';
import { joinParagraphs } from '../../core/text.ts';
import { insertCommandName } from './command-name.ts';
import { formatTests, formatUsage } from './figures.ts';
import { nextSteps } from './next-steps.ts';
import { labelWidthOf, stageLine } from './stage-table.ts';
import { createPainter, getWidth, type Paint, type Style } from './terminal.ts';

const outcomeLooks: Record<Outcome, { style: Style; meaning: string }> = {
  green: { style: 'green', meaning: 'every test and check passed on the delivered commit' },
  untested: { style: 'yellow', meaning: 'nothing failed, but there was no test to run' },
  red: { style: 'red', meaning: 'the result is not ready' },
  stopped: { style: 'red', meaning: 'a stage ended it early' },
  cancelled: { style: 'yellow', meaning: '' },
  paused: { style: 'yellow', meaning: '' },
  running: { style: 'cyan', meaning: '' },
};

const pauseCauses: Record<Pause['kind'], string> = {
  failure: 'a step failed',
  budget: 'its budget is spent',
  'failing-tests': 'some tests failed before any change',
  approval: 'it waits for your approval',
  question: 'an agent has a question',
};

/** How a run ended or why it waits, and what to do next. Coloured if it is for a `stream` that is a terminal. */
export function describeEnding(
  status: RunStatus,
  stream?: NodeJS.WritableStream,
  isInterrupted = false,
): string {
  const paint = createPainter(stream);
  const { options, onward } = nextSteps(status);
  const facts = factsOf(status);
  const width = Math.max(...[...facts, ...options].map(([label]) => label.length));
  const table = (rows: [string, string][]): string =>
    rows
      .map(([label, value]) => `  ${paint('dim', label.padEnd(width))}  ${toPrintable(value)}`)
      .join('\n');

  const opening = isInterrupted
    ? `Run ${status.id} was ${paint('yellow', 'interrupted')}: no command is working on it.`
    : headline(status, paint);
  // The command that goes on is the last line, bare, so that a script can take it.
  return joinParagraphs(
    [opening, ...causesOf(status)].join('\n'),
    table(facts),
    table(options),
    onward?.join('\n'),
  );
}

/** Every stage so far, then where the run stands. */
export function describeStatus(
  status: RunStatus,
  stream?: NodeJS.WritableStream,
  isInterrupted = false,
): string {
  const paint = createPainter(stream);
  const rows = status.stages.map((execution) => ({
    // By key, which is what `retry --from` takes.
    label: execution.key,
    execution,
    maxRounds: undefined,
    usage: execution.usage,
    scores: [],
  }));
  const look = {
    paint,
    now: Date.now(),
    columns: getWidth(stream),
    spinner: '•',
    labelWidth: labelWidthOf(rows, []),
  };
  const table = rows.map((row) => stageLine(row, look)).join('\n');
  return joinParagraphs(
    toPrintableLine(status.title),
    table,
    describeEnding(status, stream, isInterrupted),
  );
}

function headline({ id, outcome, pause }: RunStatus, paint: Paint): string {
  const { style, meaning } = outcomeLooks[outcome];
  const why = outcome === 'paused' && pause ? pauseCauses[pause.kind] : meaning;
  const where = outcome === 'paused' && pause ? ` at ${pause.key}` : '';
  return `Run ${id} is ${paint('bold', paint(style, outcome))}${where}${why && `: ${why}`}.`;
}

function causesOf({ outcome, pause, reasons }: RunStatus): string[] {
  if (outcome === 'cancelled') return [];
  const message = outcome === 'paused' ? pause?.message : undefined;
  const indent = (text: string, by: string): string =>
    insertCommandName(toPrintable(text)).trim().replaceAll('\n', `\n${by}`);
  const bullets = reasons
    .filter((reason) => reason !== message)
    .map((reason) => `  - ${indent(reason, '    ')}`);
  return message ? [`  ${indent(message, '  ')}`, ...bullets] : bullets;
}

function factsOf({
  tests,
  usage,
  repo,
  branch,
  commit,
  pullRequest,
}: RunStatus): [string, string][] {
  const facts: [string, string][] = [];
  if (tests) facts.push(['Tests', formatTests(tests)]);
  facts.push(['Usage', formatUsage(usage)], ['Repository', repo]);
  if (branch) facts.push(['Branch', commit ? `${branch} at ${commit.slice(0, 7)}` : branch]);
  if (pullRequest) facts.push(['Pull request', pullRequest]);
  return facts;
}
