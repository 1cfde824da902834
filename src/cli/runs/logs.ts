import { setTimeout as sleep } from 'node:timers/promises';
import { readJournal, type RecordedEntry } from '../../agents/journal.ts';
import { UserError } from '../../core/errors.ts';
import type { Execution } from '../../core/run.ts';
import { getFirstLine } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { formatVerdict } from '../../pipeline/shown-verdict.ts';
import { findRun, isAt, keysOf, type RunRecord } from '../../runs/records.ts';
import { isInterrupted } from '../../runs/takeover.ts';
import { exit } from '../exit.ts';
import { printable, printableLine } from '../view/index.ts';
import { describeEntry } from '../view/journal-entry.ts';
import { storeOf } from './documents.ts';
import { openRun } from './session.ts';

interface LogFlags {
  stage?: string;
  full?: boolean;
  follow?: boolean;
}

const pollMilliseconds = 500;
const summaryCharacters = 160;

export async function logs(
  typed: string | undefined,
  { stage, full, follow }: LogFlags,
): Promise<void> {
  const opened = await openRun(typed);
  const { session } = opened;
  let { run } = opened;
  const isWanted = (execution: Execution): boolean => stage === undefined || isAt(stage, execution);
  if (stage !== undefined && !follow && !run.status.stages.some(isWanted)) {
    throw new UserError(
      `${run.status.id} has not run '${stage}'. It has run: ${keysOf(run.status.stages).join(', ')}.`,
    );
  }

  const log = new Log(await storeOf(session, run), isWanted, full || stage !== undefined);
  await log.printNew(run);
  while (follow && run.status.outcome === 'running') {
    await sleep(pollMilliseconds);
    run = await findRun(session.access.client, run.status.id);
    await log.printNew(run);
  }
  const standing = isInterrupted(run) ? 'interrupted' : run.status.outcome;
  if (stage === undefined)
    console.log(printable([`== ${standing}`, ...run.status.reasons].join('\n')));
  await exit();
}

/** Prints a run's journals, and remembers how far it has come in each. */
class Log {
  private readonly printed = new Map<string, { tip: string; entries: number }>();
  private readonly marks = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly isWanted: (execution: Execution) => boolean,
    private readonly full: boolean,
  ) {}

  async printNew({ status, summary }: RunRecord): Promise<void> {
    await this.store.refs.fetch();
    const journals = [...(await this.store.refs.list('journals'))];
    const heldBack = new Map<string, RecordedEntry[]>();
    for (const [index, execution] of status.stages.entries()) {
      if (!this.isWanted(execution)) continue;
      const { key, iteration, note } = execution;
      this.once(`start ${index}`, `== ${key}${iteration > 1 ? `, round ${iteration}` : ''}`);
      const own = journals.filter(([ref]) =>
        ref.startsWith(`journals/${summary.forgotten + index}/`),
      );
      const unread = await Promise.all(own.map(([ref, tip]) => this.unread(ref, tip)));
      const entries = [...(heldBack.get(key) ?? []), ...unread.flat()].sort((a, b) => a.at - b.at);
      // A retry writes on in the journals of the execution that failed, so what it wrote is held back for its own heading.
      const retriedAt = retryOf(execution, status.stages.slice(index + 1))?.startedAt ?? Infinity;
      heldBack.set(
        key,
        entries.filter(({ at }) => at >= retriedAt),
      );
      for (const entry of entries.filter(({ at }) => at < retriedAt)) this.print(entry);
      const result = [formatVerdict(execution), note].filter(Boolean).join(', ');
      if (execution.status !== 'running')
        this.once(`end ${index}`, `== ${key} ${execution.status}${result && `: ${result}`}\n`);
    }
  }

  private async unread(ref: string, tip: string): Promise<RecordedEntry[]> {
    const before = this.printed.get(ref);
    if (before?.tip === tip) return [];
    const entries = await readJournal(this.store, tip);
    this.printed.set(ref, { tip, entries: entries.length });
    return entries.slice(before?.entries);
  }

  private print(entry: RecordedEntry): void {
    const label = `${new Date(entry.at).toTimeString().slice(0, 8)} [${entry.task}]`;
    for (const [title, body] of describeEntry(entry)) {
      console.log(printable(`${label} ${title}${body && `:${this.laidOut(body)}`}`));
    }
  }

  private laidOut(body: string): string {
    if (!this.full) return ` ${getFirstLine(printableLine(body), summaryCharacters)}`;
    return body.includes('\n') ? `\n${body.trimEnd().replaceAll(/^/gm, '    ')}` : ` ${body}`;
  }

  private once(mark: string, line: string): void {
    if (!this.marks.has(mark)) console.log(printable(line));
    this.marks.add(mark);
  }
}

function retryOf({ key, status }: Execution, later: Execution[]): Execution | undefined {
  return status === 'failed' ? later.find((execution) => execution.key === key) : undefined;
}
