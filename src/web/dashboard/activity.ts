import { randomUUID } from 'node:crypto';
import { jsonrepair } from 'jsonrepair';
import pLimit from 'p-limit';
import type { RecordedEntry } from '../../agents/journal.ts';
import { isObject } from '../../core/json.ts';
import { toPrintable } from '../../core/printable.ts';
import { truncate } from '../../core/text.ts';
import { type AgentDraft, readDrafts } from '../../engine/drafts.ts';
import type { Store } from '../../git/store.ts';
import { stripReasoning, type ToolCall } from '../../models/message.ts';
import { LogReader } from '../../runs/logs.ts';
import type { RunRecord } from '../../runs/records.ts';
import type { ActivityEvent, ActivityPage, AgentEvent } from './api.ts';

const maxTextLength = 30_000;

/** A run's journals as one list that only grows, so that a page asks only for what is new. */
export class ActivityFeed {
  private readonly id = randomUUID();
  private readonly events: ActivityEvent[] = [];
  private readonly reader: LogReader;
  private readonly oneAtATime = pLimit(1);
  /** The revision at which the run was last read, if it was not working then. */
  private idleRevision: number | undefined;

  constructor(store: Store) {
    this.reader = new LogReader(store, () => true);
  }

  async read(run: RunRecord, feed: string | undefined, position: number): Promise<ActivityPage> {
    const drafts = run.status.outcome === 'running' ? await readDrafts(run.status.id) : [];
    await this.oneAtATime(() => this.update(run));
    const from = feed === this.id ? position : 0;
    return {
      feed: this.id,
      from,
      events: this.events.slice(from),
      drafts: drafts.flatMap((draft) => this.toDraftEvents(run, draft)),
    };
  }

  private toDraftEvents({ status }: RunRecord, draft: AgentDraft): ActivityEvent[] {
    const { step, task, at } = draft;
    const execution = status.stages.findLast(({ key }) => key === step);
    const latest = this.events.findLast((event) => event.step === step && event.task === task);
    if (execution?.status !== 'running') return [];
    if (at < execution.startedAt || (latest && at <= latest.at)) return [];
    const calls = draft.calls.map((call, index) => ({ ...call, id: `draft ${index}` }));
    const place = { step, stepStartedAt: execution.startedAt, task, at };
    return toReplyEvents(stripReasoning(draft.text), calls).map((each) => ({ ...each, ...place }));
  }

  private async update(run: RunRecord): Promise<void> {
    const { outcome, revision } = run.status;
    if (revision === this.idleRevision) return;
    for await (const item of this.reader.readNew(run)) {
      if (item.kind !== 'entry') continue;
      const { execution, entry } = item;
      const { task, at } = entry;
      for (const event of toEvents(entry))
        this.events.push({
          ...event,
          step: execution.key,
          stepStartedAt: execution.startedAt,
          task,
          at,
        });
    }
    this.idleRevision = outcome === 'running' ? undefined : revision;
  }
}

function toEvents(entry: RecordedEntry): AgentEvent[] {
  switch (entry.kind) {
    case 'prompt':
      return [{ kind: 'prompt', text: shorten(`${entry.system}\n\n${entry.text}`) }];
    case 'reply':
      return toReplyEvents(entry.message.text, entry.message.calls);
    case 'results':
    case 'done':
      return entry.messages.map((message) =>
        message.role === 'tool'
          ? { kind: 'result', id: message.callId, text: shorten(message.text) }
          : { kind: 'feedback', text: shorten(message.text) },
      );
    case 'told':
      return [{ kind: 'told', text: shorten(entry.text) }];
    case 'gave-up':
      return [{ kind: 'gave-up', text: shorten(entry.reason) }];
    default:
      return [];
  }
}

function toReplyEvents(text: string, calls: ToolCall[]): AgentEvent[] {
  const said: AgentEvent[] = text.trim() ? [{ kind: 'text', text: shorten(text) }] : [];
  return [...said, ...calls.map(toCallEvent)];
}

function toCallEvent({ id, name, arguments: json }: ToolCall): AgentEvent {
  const args = Object.entries(parseArguments(json)).map(([key, value]) => [
    key,
    shorten(typeof value === 'string' ? value : JSON.stringify(value)),
  ]);
  return { kind: 'call', id, name, args: Object.fromEntries(args) };
}

/** Arguments that break off are closed. Those beyond repair are kept as the model wrote them. */
function parseArguments(json: string): Record<string, unknown> {
  try {
    const parsed: unknown = JSON.parse(jsonrepair(json || '{}'));
    return isObject(parsed) ? parsed : { arguments: json };
  } catch {
    return { arguments: json };
  }
}

function shorten(text: string): string {
  return toPrintable(truncate(text, maxTextLength));
}
