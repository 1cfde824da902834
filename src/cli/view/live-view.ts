import cliTruncate from 'cli-truncate';
import { formatDuration, formatTests, formatUsage } from '../../core/figures.ts';
import { toPrintableLine } from '../../core/printable.ts';
import type { RunStatus } from '../../core/run.ts';
import type { TestCounts } from '../../core/test-report.ts';
import {
  getMaxRounds,
  listStagesAhead,
  type PlannedStage,
  RunProgress,
  type StepProgress,
  sumUsage,
} from './run-progress.ts';
import type { RunView } from './run-view.ts';
import { formatStageLine, getLabelWidth, type TableOptions } from './stage-table.ts';
import { createPainter, type Paint } from './terminal.ts';

const eraseRest = '\x1b[K';
const eraseBelow = '\x1b[J';
const cursorUp = (lines: number): string => (lines > 0 ? `\x1b[${lines}A` : '');

/**
 * Redraws the run in place. The cursor is never hidden, so a kill leaves the terminal as it was.
 */
export function openLiveView(
  terminal: NodeJS.WriteStream,
  planned: PlannedStage[],
  uiUrl: string | undefined,
): RunView {
  const run = new RunProgress();
  const paint = createPainter(terminal);
  let timer: NodeJS.Timeout | undefined;
  let height = 0;
  let closed = false;

  /**
   * Draws one frame. A terminal with no size, as under `script` or in a container, reports 0 by 0.
   */
  function draw(rows: number = Math.max(1, (terminal.rows || 24) - 1)): void {
    const frame = drawFrame(run, {
      planned,
      uiUrl,
      paint,
      now: Date.now(),
      columns: terminal.columns || 80,
      rows,
    });
    terminal.write(
      `\r${cursorUp(height)}${frame.lines.map((line) => `${line}${eraseRest}\n`).join('')}${eraseBelow}`,
    );
    height = frame.height;
  }

  function animate(): void {
    if (!closed) timer ??= setInterval(draw, frameMilliseconds).unref();
  }

  /** Stops the animation and draws a last, complete frame, which may scroll. */
  function freeze(): void {
    if (!timer) return;
    clearInterval(timer);
    timer = undefined;
    if (run.status) draw(Infinity);
    terminal.write(run.status ? '\n' : `\r${cursorUp(height)}${eraseBelow}`);
    height = 0;
  }

  animate();
  return {
    status(status) {
      run.applyStatus(status);
      animate();
    },
    progress: (event) => run.applyEvent(event, Date.now()),
    pause: freeze,
    close() {
      closed = true;
      freeze();
    },
  };
}

export interface FrameOptions {
  planned: PlannedStage[];
  uiUrl: string | undefined;
  paint: Paint;
  now: number;
  columns: number;
  /** The maximum height of the frame. */
  rows: number;
}

interface Body {
  past: string[];
  present: string[];
  future: string[];
}

const spinnerFrames = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const frameMilliseconds = 100;
const barWidth = 24;
const minRowsForMargins = 16;
const minRowsForLink = 12;
const maxLinkRows = 3;
/** Notices older than this show their age. */
const freshNoticeMilliseconds = 10_000;

/**
 * Draws the run as lines that fit the terminal. Only the link may wrap, since a truncated link is
 * useless.
 */
export function drawFrame(
  run: RunProgress,
  options: FrameOptions,
): { lines: string[]; height: number } {
  const { paint, columns, rows, uiUrl } = options;
  const { status } = run;
  const margin = rows >= minRowsForMargins ? [''] : [];
  const head = status
    ? [`${paint('bold', status.id)}  ${paint('dim', toPrintableLine(status.title))}`, ...margin]
    : [];
  const foot = status
    ? [...margin, ...drawTestsLine(run.tests, options), drawTotalsLine(run, status, options)]
    : [];
  // The space keeps the link's last character out of the last column, where erasing the rest of the
  // line would take it.
  const link =
    uiUrl && rows >= minRowsForLink && uiUrl.length < maxLinkRows * columns ? `${uiUrl} ` : '';
  const linkHeight = Math.ceil(link.length / columns);
  const maxLines = rows - head.length - foot.length - linkHeight;

  const lines = [
    ...head,
    ...fitBody(drawBody(run, options), Math.max(1, maxLines), paint),
    ...foot,
  ].slice(-rows);
  const truncated = lines.map((line) => cliTruncate(line, columns - 1));
  return {
    lines: link ? [...truncated, paint('dim', link)] : truncated,
    height: lines.length + linkHeight,
  };
}

function drawBody(run: RunProgress, { planned, paint, now, columns }: FrameOptions): Body {
  const executions = run.status?.stages ?? [];
  const outcome = run.status?.outcome ?? 'running';
  const rows = executions.map((execution) => ({
    label: execution.name,
    execution,
    maxRounds: getMaxRounds(execution.key, planned),
    usage: run.getUsage(execution),
    scores: run.progress(execution).scores,
  }));
  const ahead =
    outcome === 'running' || outcome === 'paused'
      ? listStagesAhead(planned, executions).map((stage) => stage.name)
      : [];
  const spinner =
    outcome === 'running'
      ? spinnerFrames.charAt(Math.floor(now / frameMilliseconds) % spinnerFrames.length)
      : '•';
  const table = { paint, now, columns, spinner, labelWidth: getLabelWidth(rows, ahead) };

  const blocks = rows.map((row) => {
    const isRunning = row.execution.status === 'running' && outcome === 'running';
    return [
      formatStageLine(row, table),
      ...(isRunning ? drawProgressLines(run.getStepProgress(row.execution.key), table) : []),
    ];
  });
  const firstRunning = executions.findIndex((execution) => execution.status === 'running');
  const pastCount = firstRunning < 0 ? blocks.length : firstRunning;
  const present = blocks.slice(pastCount).flat();
  if (outcome === 'running') {
    const isFinishing = executions.length > 0 && present.length + ahead.length === 0;
    if (isFinishing)
      present.push(
        drawStepLine('checking the result', table),
        ...drawProgressLines(run.getStepProgress('finish'), table),
      );
    if (executions.length === 0) present.push(drawStepLine('getting ready', table));
    // The CLI's own notices also use this key, and stay until the next status.
    present.push(...drawProgressLines(run.getStepProgress('start'), table));
  }
  return {
    past: blocks.slice(0, pastCount).flat(),
    present,
    future: ahead.map((name) => paint('dim', `○ ${name}`)),
  };
}

/** Draws the line for the work before the first stage or after the last. */
function drawStepLine(text: string, { paint, spinner }: TableOptions): string {
  return `${paint('cyan', spinner)} ${paint('bold', text)}`;
}

function drawProgressLines(
  { tasks, notices }: StepProgress,
  { paint, spinner, now }: TableOptions,
): string[] {
  const width = Math.max(0, ...[...tasks.keys()].map((name) => toPrintableLine(name).length));
  const taskLines = [...tasks].map(([name, { finished, doing }], index) => {
    const branch = paint('dim', index === tasks.size - 1 ? '└' : '├');
    const what = paint('dim', toPrintableLine(doing));
    if (tasks.size === 1 && name === 'main') return what && `  ${branch} ${what}`;
    return `  ${branch} ${finished ? paint('green', '✓') : paint('cyan', spinner)} ${toPrintableLine(name).padEnd(width)}  ${what}`;
  });
  const noticeLines = notices.map(({ text, at }) => {
    const age =
      now - at >= freshNoticeMilliseconds ? paint('dim', `  ${formatDuration(now - at)} ago`) : '';
    return `  ${paint('yellow', `! ${toPrintableLine(text)}`)}${age}`;
  });
  // Notices come first, so that a short terminal still says why the run waits.
  return [...noticeLines, ...taskLines.filter(Boolean)];
}

/** Fits the body into `maxLines`: running stages first, then the latest and the next ones. */
function fitBody({ past, present, future }: Body, maxLines: number, paint: Paint): string[] {
  const more = (count: number, what: string): string => paint('dim', `… ${count} ${what}`);
  if (present.length > maxLines && maxLines === 1) return present.slice(0, 1);
  if (present.length > maxLines)
    return [...present.slice(0, maxLines - 1), more(present.length - maxLines + 1, 'more')];

  const spare = maxLines - present.length;
  const forFuture = Math.min(future.length, Math.max(Math.floor(spare / 3), spare - past.length));
  const forPast = Math.min(past.length, spare - forFuture);
  const shownPast = past.slice(past.length - forPast);
  const shownFuture = future.slice(0, forFuture);
  if (forPast > 0 && forPast < past.length)
    shownPast[0] = more(past.length - forPast + 1, 'earlier');
  if (forFuture > 0 && forFuture < future.length)
    shownFuture[forFuture - 1] = more(future.length - forFuture + 1, 'to come');
  return [...shownPast, ...present, ...shownFuture];
}

function drawTestsLine(counts: TestCounts | undefined, { paint, columns }: FrameOptions): string[] {
  if (!counts || counts.passed + counts.failed === 0) return [];
  const width = Math.min(barWidth, Math.floor(columns / 3));
  const passed = Math.floor((width * counts.passed) / (counts.passed + counts.failed));
  return [
    `Tests ${paint('green', '━'.repeat(passed))}${paint('red', '─'.repeat(width - passed))} ${formatTests(counts)}`,
  ];
}

function drawTotalsLine(run: RunProgress, status: RunStatus, { paint, now }: FrameOptions): string {
  const startedAt = status.stages[0]?.startedAt ?? now;
  const isOver = status.outcome !== 'running' && status.outcome !== 'paused';
  const until = isOver
    ? Math.max(startedAt, ...status.stages.map((execution) => execution.endedAt ?? 0))
    : now;
  const dot = paint('dim', ' · ');
  return `${formatDuration(until - startedAt)}${dot}${formatUsage(sumUsage(run, status), dot)}`;
}
