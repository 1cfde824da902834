import { condition, defineSignal, patched, setHandler } from '@temporalio/workflow';
import { fitsInHistory, maxReplyLength } from '../core/replies.ts';
import type { Pause, PersonReply } from '../core/run.ts';
import type { AfterResult, RetryRequest } from './contract.ts';

// The signals that a run takes. Anyone may type their data into the Web UI, so it is checked here.

/** What the signals change in their run. */
interface Listener {
  readonly told: string[];
  onRetry(request: RetryRequest): void;
  onTell(text: string): void;
  publishRequests(): void;
}

interface PendingPause {
  pause: Pause;
  /** Null once a retry has come. */
  reply?: PersonReply | null;
}

/** A run's open pauses, and the signals that end them. A signal that fits no pause is ignored. */
export class Signals {
  private readonly waiting = new Set<PendingPause>();
  private afterResult: AfterResult | undefined;

  constructor(
    private readonly listener: Listener,
    /** The user has asked for a pause, and has not continued the run since. */
    public isPausing: boolean,
  ) {}

  /** Sets the handlers, which at once get the signals that came before. */
  listen(): void {
    const { listener } = this;
    const on = (name: string, handler: (first: unknown, second: unknown) => void): void =>
      setHandler(defineSignal<[unknown, unknown]>(name), handler);

    on('retry', (request) => this.retry(request));
    on('approve', (id) => this.reply('approval', id, { kind: 'approve' }));
    on('reject', (data, id) => {
      const text = readReply(data ?? 'Rejected.');
      if (text !== undefined) this.reply('approval', id, { kind: 'reject', text });
    });
    on('answer', (data, id) => {
      const text = readReply(data ?? '');
      if (text !== undefined) this.reply('question', id, { kind: 'answer', text });
    });
    on('tell', (text) => {
      if (isText(text) && fitsInHistory([...listener.told, text])) listener.onTell(text);
    });
    on('pause', () => this.setPausing(true));
    on('resume', () => {
      this.setPausing(false);
      for (const waiting of this.open) if (waiting.pause.kind === 'requested') waiting.reply = null;
    });
    on('after', (result) => {
      const { base, error } = (result ?? {}) as Record<string, unknown>;
      if (isText(error)) this.afterResult = { error };
      if (isText(base) && /^[0-9a-f]+$/.test(base)) this.afterResult = { base };
    });
  }

  get pauses(): Pause[] {
    return this.open.map(({ pause }) => pause);
  }

  /** Waits for the reply to a pause. `onListed` is called once the pause is in `pauses`. */
  async wait(pause: Pause, onListed: () => void): Promise<PersonReply | null> {
    const waiting: PendingPause = { pause };
    this.waiting.add(waiting);
    onListed();
    try {
      await condition(() => waiting.reply !== undefined);
      return waiting.reply ?? null;
    } finally {
      this.waiting.delete(waiting);
    }
  }

  /** Waits to hear how the run that this one comes after has ended, or for a request to pause. */
  async waitForEarlierRun(): Promise<AfterResult | undefined> {
    await condition(() => this.afterResult !== undefined || this.isPausing);
    const result = this.afterResult;
    this.afterResult = undefined;
    return result;
  }

  private get open(): PendingPause[] {
    return [...this.waiting].filter(({ reply }) => reply === undefined);
  }

  private retry(request: unknown): void {
    const failures = this.open.filter(
      ({ pause }) => pause.kind !== 'approval' && pause.kind !== 'question',
    );
    if (failures.length === 0 || (!isRetryRequest(request) && patched('check-signals'))) return;
    this.listener.onRetry(request ?? {});
    this.afterResult = undefined;
    this.setPausing(false);
    for (const failure of failures) failure.reply = null;
  }

  /**
   * A reply that names its pause counts for no other. Of those that gathered while no worker was
   * there to act on them, the last one counts.
   */
  private reply(kind: Pause['kind'], id: unknown, reply: PersonReply): void {
    const fitting = [...this.waiting].filter(
      ({ pause }) => pause.kind === kind && (typeof id !== 'number' || pause.id === id),
    );
    const waiting = fitting.find((each) => each.reply === undefined) ?? fitting[0];
    if (!waiting) return;
    waiting.reply = reply;
    this.setPausing(false);
  }

  private setPausing(isPausing: boolean): void {
    if (this.isPausing === isPausing) return;
    this.isPausing = isPausing;
    this.listener.publishRequests();
  }
}

function isText(data: unknown): data is string {
  return typeof data === 'string' && data.trim() !== '' && data.length <= maxReplyLength;
}

/** Undefined for anything but a text. Histories of 0.1.0, which took anything, still replay. */
function readReply(data: unknown): string | undefined {
  return isText(data) || !patched('check-signals') ? String(data) : undefined;
}

function isRetryRequest(data: unknown): boolean {
  const { settings, failing } = (data ?? {}) as RetryRequest;
  const sections = settings && [settings.llm, settings.pipeline, settings.budget, settings.tests];
  return (
    [undefined, null, 'fix', 'allow'].includes(failing) &&
    (settings === undefined || (Array.isArray(sections) && sections.every(Boolean)))
  );
}
