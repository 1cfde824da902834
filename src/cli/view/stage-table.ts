import { toPrintableLine } from '../../core/printable.ts';
import type { Execution } from '../../core/run.ts';
import type { Usage } from '../../core/usage.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import { formatCost, formatDuration, formatTokens } from './figures.ts';
import type { Paint } from './terminal.ts';

export interface StageRow {
  /** The stage's name, or its key. */
  label: string;
  maxRounds: number | undefined;
  execution: Execution;
  usage: Usage;
  /** Each test count that the stage has seen, oldest first. */
  scores: string[];
}

export interface TableLook {
  paint: Paint;
  now: number;
  columns: number;
  labelWidth: number;
  /** The mark of whatever is at work. */
  spinner: string;
}

/** Terminals narrower than these go without the column, to leave room for the verdict. */
const columnsForTokens = 80;
const columnsForCost = 60;
const shownScores = 4;

export function stageLine(row: StageRow, look: TableLook): string {
  const { execution } = row;
  const { paint, labelWidth } = look;
  const round = roundLabel(row);
  const name = toPrintableLine(row.label);
  const padding = ' '.repeat(Math.max(0, labelWidth - name.length - round.length));
  const figures = figuresOf(row, look);
  if (execution.status === 'skipped') {
    const why = ['skipped', toPrintableLine(execution.note)].filter(Boolean).join(': ');
    return paint('dim', `– ${name}${round}${padding} ${' '.repeat(figures.length)}  ${why}`);
  }
  const label = execution.status === 'running' ? paint('bold', name) : name;
  return `${markOf(execution, look)} ${label}${paint('dim', `${round}${padding} ${figures}`)}  ${resultOf(row, paint)}`.trimEnd();
}

export function labelWidthOf(rows: StageRow[], otherNames: string[]): number {
  const labels = [...rows.map((row) => row.label + roundLabel(row)), ...otherNames];
  return Math.max(0, ...labels.map((label) => label.length));
}

/** A first round goes unmarked, since most loops have no other. */
function roundLabel({ execution, maxRounds }: StageRow): string {
  return execution.iteration > 1
    ? ` round ${execution.iteration}${maxRounds ? `/${maxRounds}` : ''}`
    : '';
}

function markOf({ status, verdict }: Execution, { paint, spinner }: TableLook): string {
  if (status === 'running') return paint('cyan', spinner);
  if (status === 'failed') return paint('red', '✗');
  return verdict && verdict !== 'APPROVED' ? paint('yellow', '↻') : paint('green', '✓');
}

function figuresOf({ execution, usage }: StageRow, { now, columns }: TableLook): string {
  const figures = [formatDuration((execution.endedAt ?? now) - execution.startedAt)];
  if (columns >= columnsForTokens) figures.push(usage.calls > 0 ? formatTokens(usage) : '');
  if (columns >= columnsForCost) figures.push(usage.calls > 0 ? formatCost(usage) : '');
  return figures.map((figure) => figure.padStart(6)).join(' ');
}

function resultOf({ execution, scores }: StageRow, paint: Paint): string {
  const { status } = execution;
  const verdict = formatVerdict(execution);
  const note = toPrintableLine(execution.note);
  const trail = scores
    .filter((score, index) => score !== scores[index - 1])
    .slice(-shownScores)
    .join(' → ');
  return [
    verdict && paint(execution.verdict === 'APPROVED' ? 'green' : 'yellow', verdict),
    !note.includes(trail) && trail,
    paint(status === 'failed' ? 'red' : 'dim', note),
  ]
    .filter(Boolean)
    .join('  ');
}
