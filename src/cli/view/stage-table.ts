import { formatCost, formatDuration, formatTokens } from '../../core/figures.ts';
import { toPrintableLine } from '../../core/printable.ts';
import type { Execution } from '../../core/run.ts';
import type { Usage } from '../../core/usage.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import type { Paint } from './terminal.ts';

export interface StageRow {
  /** The stage's name, or its step id. */
  label: string;
  maxRounds: number | undefined;
  execution: Execution;
  usage: Usage;
  /** Each test count that the stage has seen, oldest first. */
  scores: string[];
}

export interface TableOptions {
  paint: Paint;
  now: number;
  columns: number;
  labelWidth: number;
  /** The mark of a running stage. */
  spinner: string;
}

/** Narrower terminals omit these columns, to leave space for the verdict. */
const minColumnsForTokens = 80;
const minColumnsForCost = 60;
const maxScores = 4;

export function formatStageLine(row: StageRow, options: TableOptions): string {
  const { execution } = row;
  const { paint, labelWidth } = options;
  const round = formatRound(row);
  const name = toPrintableLine(row.label);
  const padding = ' '.repeat(Math.max(0, labelWidth - name.length - round.length));
  const figures = formatFigures(row, options);
  if (execution.status === 'skipped') {
    const why = ['skipped', toPrintableLine(execution.note)].filter(Boolean).join(': ');
    return paint('dim', `– ${name}${round}${padding} ${' '.repeat(figures.length)}  ${why}`);
  }
  const label = execution.status === 'running' ? paint('bold', name) : name;
  return `${formatMark(execution, options)} ${label}${paint('dim', `${round}${padding} ${figures}`)}  ${formatResult(row, paint)}`.trimEnd();
}

export function getLabelWidth(rows: StageRow[], otherNames: string[]): number {
  const labels = [...rows.map((row) => row.label + formatRound(row)), ...otherNames];
  return Math.max(0, ...labels.map((label) => label.length));
}

/** Formats the round. The first is not shown, since most loops have only one. */
function formatRound({ execution, maxRounds }: StageRow): string {
  return execution.iteration > 1
    ? ` round ${execution.iteration}${maxRounds ? `/${maxRounds}` : ''}`
    : '';
}

function formatMark({ status, verdict }: Execution, { paint, spinner }: TableOptions): string {
  if (status === 'running') return paint('cyan', spinner);
  if (status === 'failed') return paint('red', '✗');
  return verdict && verdict !== 'APPROVED' ? paint('yellow', '↻') : paint('green', '✓');
}

function formatFigures({ execution, usage }: StageRow, { now, columns }: TableOptions): string {
  const figures = [formatDuration((execution.endedAt ?? now) - execution.startedAt)];
  if (columns >= minColumnsForTokens) figures.push(usage.calls > 0 ? formatTokens(usage) : '');
  if (columns >= minColumnsForCost) figures.push(usage.calls > 0 ? formatCost(usage) : '');
  return figures.map((figure) => figure.padStart(6)).join(' ');
}

function formatResult({ execution, scores }: StageRow, paint: Paint): string {
  const { status } = execution;
  const verdict = formatVerdict(execution);
  const note = toPrintableLine(execution.note);
  const trail = scores
    .filter((score, index) => score !== scores[index - 1])
    .slice(-maxScores)
    .join(' → ');
  return [
    verdict && paint(execution.verdict === 'APPROVED' ? 'green' : 'yellow', verdict),
    !note.includes(trail) && trail,
    paint(status === 'failed' ? 'red' : 'dim', note),
  ]
    .filter(Boolean)
    .join('  ');
}
