import cliTruncate from 'cli-truncate';
import { toPrintableLine } from '../../core/printable.ts';
import type { RunStatus } from '../../core/run.ts';
import type { TestCounts } from '../../core/test-report.ts';
import { formatDuration, formatTests, formatUsage } from './figures.ts';
import { maxRoundsAt, type Place, placesAhead } from './places.ts';
import { type Inside, type Scene, usageSoFar } from './scene.ts';
import { labelWidthOf, stageLine, type TableLook } from './stage-table.ts';
import type { Paint } from './terminal.ts';

export interface FrameOptions {
  places: Place[];
  uiUrl: string | undefined;
  paint: Paint;
  now: number;
  columns: number;
  /** The most lines that the frame may take. */
  rows: number;
}

interface Body {
  past: string[];
  present: string[];
  future: string[];
}

const spinnerFrames = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
export const frameMilliseconds = 100;
const barWidth = 24;
const rowsForMargins = 16;
const rowsForLink = 12;
const maxLinkRows = 3;
/** A notice older than this says how old it is. */
const freshNoticeMilliseconds = 10_000;

/** One picture of the run, as lines that fit the terminal. Only the link is left to wrap, since a cut one is of no use. */
export function drawFrame(
  scene: Scene,
  options: FrameOptions,
): { lines: string[]; height: number } {
  const { paint, columns, rows, uiUrl } = options;
  const { status } = scene;
  const margin = rows >= rowsForMargins ? [''] : [];
  const head = status
    ? [`${paint('bold', status.id)}  ${paint('dim', toPrintableLine(status.title))}`, ...margin]
    : [];
  const foot = status
    ? [...margin, ...testsLine(scene.tests, options), totalsLine(scene, status, options)]
    : [];
  // The space keeps the link's last character out of the last column, where erasing the rest of the line would take it.
  const link =
    uiUrl && rows >= rowsForLink && uiUrl.length < maxLinkRows * columns ? `${uiUrl} ` : '';
  const linkHeight = Math.ceil(link.length / columns);
  const room = rows - head.length - foot.length - linkHeight;

  const lines = [
    ...head,
    ...fit(drawBody(scene, options), Math.max(1, room), paint),
    ...foot,
  ].slice(-rows);
  const cut = lines.map((line) => cliTruncate(line, columns - 1));
  return { lines: link ? [...cut, paint('dim', link)] : cut, height: lines.length + linkHeight };
}

function drawBody(scene: Scene, { places, paint, now, columns }: FrameOptions): Body {
  const executions = scene.status?.stages ?? [];
  const outcome = scene.status?.outcome ?? 'running';
  const rows = executions.map((execution) => ({
    label: execution.name,
    execution,
    maxRounds: maxRoundsAt(execution.key, places),
    usage: scene.usageOf(execution),
    scores: scene.inside(execution).scores,
  }));
  const ahead =
    outcome === 'running' || outcome === 'paused'
      ? placesAhead(places, executions).map((place) => place.name)
      : [];
  const spinner =
    outcome === 'running'
      ? spinnerFrames.charAt(Math.floor(now / frameMilliseconds) % spinnerFrames.length)
      : '•';
  const look = { paint, now, columns, spinner, labelWidth: labelWidthOf(rows, ahead) };

  const blocks = rows.map((row) => {
    const isAtWork = row.execution.status === 'running' && outcome === 'running';
    return [
      stageLine(row, look),
      ...(isAtWork ? insideLines(scene.at(row.execution.key), look) : []),
    ];
  });
  const firstRunning = executions.findIndex((execution) => execution.status === 'running');
  const pastCount = firstRunning < 0 ? blocks.length : firstRunning;
  const present = blocks.slice(pastCount).flat();
  if (outcome === 'running') {
    const isFinishing = executions.length > 0 && present.length + ahead.length === 0;
    if (isFinishing)
      present.push(stepLine('checking the result', look), ...insideLines(scene.at('finish'), look));
    if (executions.length === 0) present.push(stepLine('getting ready', look));
    // The command's own notices come under this key too, at any time, and stand until the run moves on.
    present.push(...insideLines(scene.at('start'), look));
  }
  return {
    past: blocks.slice(0, pastCount).flat(),
    present,
    future: ahead.map((name) => paint('dim', `○ ${name}`)),
  };
}

/** The work before the first stage and after the last. */
function stepLine(text: string, { paint, spinner }: TableLook): string {
  return `${paint('cyan', spinner)} ${paint('bold', text)}`;
}

function insideLines({ tasks, notices }: Inside, { paint, spinner, now }: TableLook): string[] {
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

/** Gives the room to what is at work, and shares the rest between the latest stages and the next. */
function fit({ past, present, future }: Body, room: number, paint: Paint): string[] {
  const more = (count: number, what: string): string => paint('dim', `… ${count} ${what}`);
  if (present.length > room && room === 1) return present.slice(0, 1);
  if (present.length > room)
    return [...present.slice(0, room - 1), more(present.length - room + 1, 'more')];

  const spare = room - present.length;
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

function testsLine(counts: TestCounts | undefined, { paint, columns }: FrameOptions): string[] {
  if (!counts || counts.passed + counts.failed === 0) return [];
  const width = Math.min(barWidth, Math.floor(columns / 3));
  const passed = Math.floor((width * counts.passed) / (counts.passed + counts.failed));
  return [
    `Tests ${paint('green', '━'.repeat(passed))}${paint('red', '─'.repeat(width - passed))} ${formatTests(counts)}`,
  ];
}

function totalsLine(scene: Scene, status: RunStatus, { paint, now }: FrameOptions): string {
  const startedAt = status.stages[0]?.startedAt ?? now;
  const isOver = status.outcome !== 'running' && status.outcome !== 'paused';
  const until = isOver
    ? Math.max(startedAt, ...status.stages.map((execution) => execution.endedAt ?? 0))
    : now;
  const dot = paint('dim', ' · ');
  return `${formatDuration(until - startedAt)}${dot}${formatUsage(usageSoFar(scene, status), dot)}`;
}
