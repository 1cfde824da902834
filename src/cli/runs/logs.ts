import type { RecordedEntry } from '../../agents/journal.ts';
import { toPrintable, toPrintableLine } from '../../core/printable.ts';
import { getFirstLine } from '../../core/text.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import { type LogItem, type LogOptions, readLogs } from '../../runs/logs.ts';
import { isWorkflowFailure } from '../../runs/workflow-failure.ts';
import { exit, exitCodes } from '../output.ts';
import { describeEnding } from '../view/describe.ts';
import { describeEntry } from '../view/journal-entry.ts';
import { openRun } from './open-run.ts';

const maxSummaryLength = 160;

export async function showLogs(
  name: string | undefined,
  { stage, follow, full }: LogOptions & { full?: boolean },
): Promise<void> {
  const { session, run } = await openRun(name);
  for await (const item of readLogs(session, run, { stage, follow })) {
    if (item.kind === 'outcome' && follow && isWorkflowFailure(item.overview.status)) {
      console.error(describeEnding(item.overview.status, process.stderr));
      return exit(exitCodes.paused);
    }
    if (item.kind === 'outcome' && stage !== undefined) break;
    for (const line of formatItem(item, full || stage !== undefined))
      console.log(toPrintable(line));
  }
  await exit();
}

function formatItem(item: LogItem, isFull: boolean): string[] {
  switch (item.kind) {
    case 'stage-started': {
      const { key, iteration } = item.execution;
      return [`== ${key}${iteration > 1 ? `, round ${iteration}` : ''}`];
    }
    case 'entry':
      return formatEntry(item.entry, isFull);
    case 'stage-ended': {
      const { key, status, note } = item.execution;
      const result = [formatVerdict(item.execution), note].filter(Boolean).join(', ');
      return [`== ${key} ${status}${result && `: ${result}`}\n`];
    }
    case 'outcome': {
      const { status, isInterrupted } = item.overview;
      return [`== ${isInterrupted ? 'interrupted' : status.outcome}`, ...status.reasons];
    }
  }
}

function formatEntry(entry: RecordedEntry, isFull: boolean): string[] {
  const label = `${new Date(entry.at).toTimeString().slice(0, 8)} [${entry.task}]`;
  return describeEntry(entry).map(
    ([title, body]) => `${label} ${title}${body && `:${formatBody(body, isFull)}`}`,
  );
}

function formatBody(body: string, isFull: boolean): string {
  if (!isFull) return ` ${getFirstLine(toPrintableLine(body), maxSummaryLength)}`;
  return body.includes('\n') ? `\n${body.trimEnd().replaceAll(/^/gm, '    ')}` : ` ${body}`;
}
