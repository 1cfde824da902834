import { setTimeout as sleep } from 'node:timers/promises';
import { readJournal, type RecordedEntry } from '../agents/journal.ts';
import { UserError } from '../core/errors.ts';
import type { Execution } from '../core/run.ts';
import type { Store } from '../git/store.ts';
import { openRunStore } from './documents.ts';
import { isExecutionOfStep, listStepIds } from './memo.ts';
import { type DescribedRun, findRun, type RunRecord } from './records.ts';
import type { Session } from './session.ts';
import { type RunOverview, toOverview } from './status.ts';

export interface LogOptions {
  /** Only this step, or the steps of this stage. */
  stage?: string;
  /** Keep reading until the run ends or pauses. */
  follow?: boolean;
}

export type LogItem =
  | { kind: 'stage-started' | 'stage-ended'; execution: Execution }
  | { kind: 'entry'; execution: Execution; entry: RecordedEntry }
  /** The last item. */
  | { kind: 'outcome'; overview: RunOverview };

const pollMilliseconds = 500;

/** Reads what a run's agents were told, said and ran, in order. */
export async function* readLogs(
  session: Session,
  first: DescribedRun,
  { stage, follow }: LogOptions = {},
): AsyncGenerator<LogItem> {
  const { id, stages } = first.status;
  const isWanted = (execution: Execution): boolean =>
    stage === undefined || isExecutionOfStep(stage, execution);
  if (stage !== undefined && !follow && !stages.some(isWanted))
    throw new UserError(
      `${id} has not run '${stage}'. It has run: ${listStepIds(stages).join(', ')}.`,
    );

  const reader = new LogReader(await openRunStore(session.machine, first), isWanted);
  for (let run = first; ; run = await findRun(session.access.client, id)) {
    yield* reader.readNew(run);
    const overview = await toOverview(session, run, run.status);
    if (!follow || overview.status.outcome !== 'running') {
      yield { kind: 'outcome', overview };
      return;
    }
    await sleep(pollMilliseconds);
  }
}

/** Reads a run's journals, and remembers how far it has come in each. */
export class LogReader {
  private readonly positions = new Map<string, { tip: string; entries: number }>();
  /** The numbers of the executions whose start, and whose end, have been reported. */
  private readonly started = new Set<number>();
  private readonly ended = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly isWanted: (execution: Execution) => boolean,
  ) {}

  async *readNew({ status, summary }: RunRecord): AsyncGenerator<LogItem> {
    await this.store.refs.fetch();
    const journals = [...(await this.store.refs.list('journals'))];
    const heldBack = new Map<string, RecordedEntry[]>();
    for (const [index, execution] of status.stages.entries()) {
      if (!this.isWanted(execution)) continue;
      const number = summary.forgotten + index;
      if (!this.started.has(number)) yield { kind: 'stage-started', execution };
      this.started.add(number);

      const own = journals.filter(([ref]) => ref.startsWith(`journals/${number}/`));
      const unread = await Promise.all(own.map(([ref, tip]) => this.readUnread(ref, tip)));
      const entries = [...(heldBack.get(execution.key) ?? []), ...unread.flat()];
      entries.sort((a, b) => a.at - b.at);
      // A retry appends to the journals of the failed execution. Its entries are held back for it.
      const retriedAt = findRetry(execution, status.stages.slice(index + 1))?.startedAt ?? Infinity;
      heldBack.set(
        execution.key,
        entries.filter(({ at }) => at >= retriedAt),
      );
      for (const entry of entries)
        if (entry.at < retriedAt) yield { kind: 'entry', execution, entry };

      if (execution.status === 'running' || this.ended.has(number)) continue;
      this.ended.add(number);
      yield { kind: 'stage-ended', execution };
    }
  }

  private async readUnread(ref: string, tip: string): Promise<RecordedEntry[]> {
    const position = this.positions.get(ref);
    if (position?.tip === tip) return [];
    const entries = await readJournal(this.store, tip);
    this.positions.set(ref, { tip, entries: entries.length });
    return entries.slice(position?.entries);
  }
}

function findRetry({ key, status }: Execution, later: Execution[]): Execution | undefined {
  return status === 'failed' ? later.find((execution) => execution.key === key) : undefined;
}
