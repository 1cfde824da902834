import { formatDuration, formatTests, formatUsage } from '../../core/figures.ts';
import { toPrintableLine } from '../../core/printable.ts';
import type { Execution, RunStatus } from '../../core/run.ts';
import type { ProgressEvent } from '../../engine/progress.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import { getExecutionId, getMaxRounds, type PlannedStage } from './run-progress.ts';
import type { RunView } from './run-view.ts';

/** Prints one line for each event, for pipes and logs. */
export function openPlainView(
  stream: NodeJS.WritableStream,
  planned: PlannedStage[],
  uiUrl: string | undefined,
): RunView {
  const openedAt = Date.now();
  let shown: RunStatus | undefined;
  /** Events that arrived before their stage's status. They are printed after its start line. */
  let pending: ProgressEvent[] = [];
  let hasTestEvents = false;

  function print(line: string): void {
    stream.write(`${toPrintableLine(line)}\n`);
  }

  function printEvent(event: ProgressEvent): void {
    const text = describeEvent(event);
    if (text) print(`[${event.key.replace(/_\d+$/, '')}] ${text}`);
  }

  function flushPending(key?: string): void {
    const due = pending.filter((event) => key === undefined || event.key === key);
    pending = pending.filter((event) => !due.includes(event));
    due.forEach(printEvent);
  }

  function printChange(execution: Execution, before: Execution | undefined): void {
    if (before?.status === execution.status) return;
    const label = `[${execution.name}]${describeRound(execution.iteration, getMaxRounds(execution.key, planned))}`;
    const isFromBefore = !shown?.stages.length && (execution.endedAt ?? Infinity) < openedAt;
    if (!isFromBefore) {
      if (before?.status !== 'running' && execution.status !== 'skipped') print(`${label} started`);
      flushPending(execution.key);
    }
    if (execution.status !== 'running') print(`${label} ${describeEnd(execution, isFromBefore)}`);
  }

  return {
    status(status) {
      if (!shown) print(`Run ${status.id}: ${status.title}`);
      if (!shown && uiUrl) print(`Web UI: ${uiUrl}`);
      const before = new Map(
        shown?.stages.map((execution) => [getExecutionId(execution), execution]),
      );
      for (const execution of status.stages)
        printChange(execution, before.get(getExecutionId(execution)));
      flushPending();
      const tests = status.tests && formatTests(status.tests);
      if (tests && !hasTestEvents && tests !== (shown?.tests && formatTests(shown.tests)))
        print(`Tests: ${tests}`);
      shown = status;
    },
    progress(event) {
      hasTestEvents ||= event.kind === 'tests';
      if (isAheadOf(shown, event)) pending.push(event);
      else printEvent(event);
    },
    pause: () => flushPending(),
    close: () => flushPending(),
  };
}

function isAheadOf(status: RunStatus | undefined, event: ProgressEvent): boolean {
  if (event.key === 'start') return false;
  const running = status?.stages.filter((execution) => execution.status === 'running') ?? [];
  return event.key === 'finish'
    ? running.length > 0
    : !running.some((execution) => execution.key === event.key);
}

/** Describes a loop's round. Avoids `2/3`, which in a log would look like a test count. */
function describeRound(round: number, maxRounds: number | undefined): string {
  if (maxRounds !== undefined) return ` round ${round} of ${maxRounds}`;
  return round > 1 ? ` round ${round}` : '';
}

function describeEvent(event: ProgressEvent): string | undefined {
  if (event.kind === 'notice') return event.text;
  if (event.kind === 'tests') return `tests: ${formatTests(event.counts)}`;
  // A stage's only agent is `main`, and the stage's own line reports its end.
  if (event.kind === 'task' && event.state === 'finished' && event.task !== 'main')
    return `${event.task} finished`;
  return undefined;
}

function describeEnd(execution: Execution, isFromBefore: boolean): string {
  const { status, note, startedAt, endedAt, usage } = execution;
  const time =
    status === 'skipped' ? '' : ` in ${formatDuration((endedAt ?? startedAt) - startedAt)}`;
  const spent = usage.calls > 0 ? ` (${formatUsage(usage)})` : '';
  const result = [formatVerdict(execution), note].filter(Boolean).join(', ');
  return `${status}${isFromBefore ? ' earlier' : time}${spent}${result && `: ${result}`}`;
}
